"""What belongs to one call: its luck, and the effort that it may still spend."""

from markov_nlp.generation.controls import Controls
from markov_nlp.seeding import random_source

_EFFORT = 900_000
"""For one text, however many ways are tried: about a second's worth."""
_EFFORT_PER_SENTENCE, _EFFORT_TO_RHYME = 80, 1_000_000
_LONG_HISTORY = 50_000
"""More lines than there are ranked splices. If it holds the first few that are drawn, it holds them all."""


class Call:
    __slots__ = ("_allowance", "effort_left", "has_long_history", "is_seeded", "random")

    def __init__(self, seed: object, controls: Controls) -> None:
        self.random, self.is_seeded = random_source(seed).random, seed is not None
        self.has_long_history = len(controls.avoid) >= _LONG_HISTORY and not controls.where
        self._allowance = _EFFORT + _EFFORT_PER_SENTENCE * controls.sentences
        self._allowance += _EFFORT_TO_RHYME if controls.form and controls.form.rhyme else 0
        self.effort_left: float = self._allowance

    def renew(self) -> None:
        self.effort_left = self._allowance
