"""A reply, with how it was found."""

from __future__ import annotations

from random import Random
from typing import Literal, NamedTuple


class Candidate(NamedTuple):
    follow: str
    probability: float


class Step(NamedTuple):
    """How one turn of a reply was found."""

    text: str
    method: Literal["known", "nearest", "composed", "random"]
    key: tuple[str, ...] = ()
    """For "known": the turns that matched, oldest first, as they were learned."""
    neighbours: tuple[tuple[str, float], ...] = ()
    """For "nearest": each key that lent its follows and its similarity from 0 to 1, nearest first."""
    word: str | None = None
    """For "composed": the word that the sentence was built around, if any was known."""
    candidates: tuple[Candidate, ...] = ()
    """For "known" and "nearest": best first."""

    def sampled(self, temperature: float, random: Random) -> Step:
        if not temperature:
            return self
        best = self.candidates[0].probability
        weights = [min(1.0, candidate.probability / best) ** (1 / temperature) for candidate in self.candidates]
        return self._replace(text=random.choices(self.candidates, weights)[0].follow)


class Answer(NamedTuple):
    text: str
    steps: tuple[Step, ...]
    """One for each turn in `text`."""
