"""What predicting and scoring return."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple


class Prediction(NamedTuple):
    token: str
    probability: float


class Suggestion(NamedTuple):
    token: str
    probability: float
    """Given all that was typed, a half-typed word included."""
    append: str
    """What to add to the typed text: the rest of a half-typed word, or a new token with the space before it."""


class Surprisal(NamedTuple):
    token: str
    """Empty for a sentence end."""
    bits: float
    known: bool

    @property
    def is_end(self) -> bool:
        return not self.token


@dataclass(frozen=True)
class Score:
    """How well a model predicts a text. Each sentence's end counts as one token."""

    perplexity: float
    log_probability: float
    """The natural logarithm of the whole text's probability."""
    tokens: int
    unknown: int
    surfaces: list[str] = field(repr=False)
    """(tokens,) the empty string stands for a sentence end."""
    bits: list[float] = field(repr=False)
    """(tokens,) minus the base-2 logarithm of each token's probability."""
    known: list[bool] = field(repr=False)
    """(tokens,) whether each token is in the vocabulary."""

    @property
    def surprisals(self) -> list[Surprisal]:
        return list(map(Surprisal, self.surfaces, self.bits, self.known))

    @property
    def known_perplexity(self) -> float:
        """The perplexity with unknown tokens left out."""
        total = math.fsum(bits for bits, known in zip(self.bits, self.known, strict=True) if known)
        return 2 ** (total / (self.tokens - self.unknown))
