"""What predicting and scoring return."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

from markov_nlp.errors import InputError


class Prediction(NamedTuple):
    token: str
    probability: float


class Suggestion(NamedTuple):
    token: str
    """A whole word, as it stands in `completed`."""
    probability: float
    """Given all that was typed, a half-typed word included."""
    completed: str
    """The whole new text."""
    append: str
    """The rest of a half-typed word, or a new one with its space. Empty where a slip or kana must be replaced."""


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

    @classmethod
    def of(cls, surfaces: list[str], bits: list[float], known: list[bool]) -> Score:
        total = sum(bits)
        return cls(2 ** (total / len(bits)), -total * math.log(2), len(bits), known.count(False), surfaces, bits, known)

    @property
    def surprisals(self) -> list[Surprisal]:
        return list(map(Surprisal, self.surfaces, self.bits, self.known))

    @property
    def known_perplexity(self) -> float | None:
        """The perplexity with unknown tokens left out. A fragment that has no other has None."""
        known = self.tokens - self.unknown
        return 2 ** (math.fsum(compress(self.bits, self.known)) / known) if known else None


def scored(score: Score | None) -> Score:
    if score is None:
        raise InputError("there is nothing to score: the text has no tokens")
    return score
