"""What the drivers know of a rule. A constraint fills in the parts that it has a use for."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.controls import Controls
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.goals import Goal
from markov_nlp.generation.prompts import Prompt
from markov_nlp.index.lazy import Indexes
from markov_nlp.index.rows import Row
from markov_nlp.index.splices import Splices, path_of
from markov_nlp.index.walker import Walker


class Context(NamedTuple):
    """What constraints are made from."""

    controls: Controls
    indexes: Indexes
    walker_at: Callable[[float], Walker]
    prompt: Prompt
    strict: bool
    """Whether phrases must be whole words wherever the chain knows them as such."""

    @property
    def walker(self) -> Walker:
        """Asked for late, since a fluent sentence may not need the whole chain. Temperature 0 ranks by its own odds."""
        return self.walker_at(self.controls.temperature or 1)


class Budget(NamedTuple):
    """Something that each token after the prompt uses up. From it the search knows what a state still needs."""

    cost: Callable[[NDArray[np.integer]], NDArray[Any]]
    """Of the token at each position; 0 for a BOUNDARY."""
    least: float
    most: float
    counts_every_token: bool = False
    """Whether no token is free, so that no walk need be longer than `most`."""


class Constraint:
    """`allows` is the verdict. All else only spares a driver drafts that would fail it."""

    start: Any = None
    """The state after the prompt; None if the constraint takes no steps."""
    budget: Budget | None = None
    goal: Goal | None = None
    effort = 0
    """What judging a draft costs, in steps of a walk, where that is much."""

    def step(self, state: Any, position: int) -> Any:
        """The state after the token at this corpus position; None if no sentence can go on from there."""
        return state

    def may_end(self, state: Any) -> bool:
        return True

    def allows(self, draft: Draft) -> bool:
        raise NotImplementedError

    def keep(self, drafts: list[Draft]) -> list[Draft]:
        return list(filter(self.allows, drafts))

    def crossings(self, draft: Draft) -> int:
        """How often the draft crosses the goal."""
        return 1

    def second_chances(self, draft: Draft) -> list[Row]:
        """For a walk that is not allowed: beginnings of its path from which to walk on again."""
        return []

    def sift(self, splices: Splices) -> Splices:
        """Those that are worth scoring and writing out."""
        if self.goal:
            splices = splices.where(splices.hold_any(self.goal.places))
        if self.budget:
            totals = splices.total(self.budget.cost)
            splices = splices.where((self.budget.least <= totals) & (totals <= self.budget.most))
        return splices


class PathConstraint(Constraint):
    """A rule that its steps alone define."""

    def allows(self, draft: Draft) -> bool:
        return self._follows(draft.path)

    def sift(self, splices: Splices) -> Splices:
        splices = super().sift(splices)
        return splices.where(np.array([self._follows(path_of(cuts)) for cuts in splices.in_corpus().tolist()], bool))

    def state_after(self, path: Iterable[int], state: Any = None) -> Any:
        """From `state`, or else from the start."""
        state = state or self.start
        for position in path:
            if (state := self.step(state, position)) is None:
                break
        return state

    def _follows(self, path: Iterable[int]) -> bool:
        return (state := self.state_after(path)) is not None and self.may_end(state)


class TextConstraint(Constraint):
    """A rule about the text alone. Its state is the text so far."""

    def __init__(self, context: Context) -> None:
        self.start = context.prompt.text.rstrip()
        self._pieces = context.indexes.lexicon.pieces

    def is_spoiled(self, before: str, text: str) -> bool:
        """Whether nothing can mend the text, now that it has grown by a token."""
        return False

    def step(self, state: str, position: int) -> str | None:
        text = state + self._pieces([position])[0]
        return None if self.is_spoiled(state, text) else text

    def allows(self, draft: Draft) -> bool:
        return self.may_end(draft.text)
