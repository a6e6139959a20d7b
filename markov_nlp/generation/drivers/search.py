"""Guided walks for constraints that free walks seldom meet.

Each step is weighed by the odds of still reaching the goals, and ruled out if a budget leaves too little room. A
rejected draft's weight is taken out of a tree of choices, so it never returns and a small chain is searched whole.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.drafts import Draft, write
from markov_nlp.generation.drivers import Proposals
from markov_nlp.generation.drivers.lookahead import TINY, Pending
from markov_nlp.generation.drivers.moves import ENDED, OPENING, Move, MoveTable
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.walker import Random

STEP_EFFORT = 30
"""A guided step costs about this many free ones."""
_REFUSAL_EFFORT = 8
_DEPTH_PER_EFFORT = 4
"""Constraints may look at all the text so far, so a step costs more the deeper it is."""
_MOST_DEAD_ENDS = 100
_MOST_EFFORT_PER_DESCENT = 10_000 * STEP_EFFORT
_LOYALTY = 6
"""The odds on a fluent search staying in its training sentence while it can, since each seam is a risk."""
_COMPARED = 4
_GREEDY_PENALTY = 0.8
"""At temperature 0, each retry lowers the choices of the last, so that its closest call goes the other way."""


@dataclass
class Branch:
    """A choice made before, the share of its weight that is left, and the choices made after it."""

    share: float = 1.0
    choices: dict[int, Branch] = field(default_factory=dict)


_REFUSED = Branch(0)


@dataclass
class Fork:
    """A place on the current walk."""

    move: Move
    """The one that led here."""
    room: NDArray[np.floating]
    """(budgets, 1) what is left of each."""
    states: list[Any]
    """Of the constraints that take steps."""
    branch: Branch
    weights: NDArray[np.floating] = field(init=False)
    total: float = field(init=False)
    """The sum of the weights before budgets and rejections took any away."""
    choice: int = -1
    loyal_choice: int | None = None


class Search:
    def __init__(self, moves: MoveTable, random: Random) -> None:
        self._moves, self._request, self._random = moves, moves.lookahead.request, random
        self._greedy = self._request.controls.temperature == 0
        self._is_loyal = self._request.controls.is_fluent
        self._stepping = [each for each in self._request.constraints if each.start is not None]
        budgets = moves.lookahead.budgets
        # A finite stand-in for no limit keeps an impossible need, which is infinite, above the room.
        self._room = np.array([[min(budget.most, 1e9)] for budget in budgets])
        self._slack = self._room - [[budget.least] for budget in budgets]
        """The most of each budget that may be left at the end."""
        self._has_least = any(budget.least > 0 for budget in budgets)
        self._tree = Branch()
        self._taken: set[tuple[Pending, int, int]] = set()
        self._effort = 0

    def proposals(self) -> Proposals:
        """Drafts until none is left."""
        request = self._request
        while self._tree.share:
            forks = self._descend()
            if forks[-1].move.state != ENDED:
                yield [], self._effort
            else:
                path = [position for fork in forks for position in fork.move.positions]
                drafts = [write(path, request.lexicon, request.prompt)]
                yield drafts, self._effort
                if request.controls.novelty == "off" and request.keep(drafts):
                    continue
                self._back_out(forks)
            while forks:
                fork = forks[-1]
                self._back_out(forks, fork.weights.sum() / fork.total * (_GREEDY_PENALTY if self._greedy else 1))

    def _descend(self) -> list[Fork]:
        """Walk to the end of a sentence, backing out of dead ends, unless one stretch has too many."""
        opening = Move([], self._moves.lookahead.goals, OPENING)
        root = Fork(opening, self._room, [constraint.start for constraint in self._stepping], self._tree)
        forks, deepest, dead_ends, self._effort = [self._weigh(root)], 0, 0, 0
        self._taken.clear()
        while forks[-1].move.state != ENDED and dead_ends < _MOST_DEAD_ENDS and self._effort < _MOST_EFFORT_PER_DESCENT:
            self._effort += STEP_EFFORT + (len(forks) + len(self._request.prompt.text)) // _DEPTH_PER_EFFORT
            if fork := self._follow(forks[-1]):
                forks.append(fork)
                if len(forks) > deepest:
                    deepest, dead_ends = len(forks), 0
            elif len(forks) == 1:
                break
            else:
                self._back_out(forks)
                dead_ends += 1
        return forks

    def _back_out(self, forks: list[Fork], share: float = 0) -> None:
        """Leave the last fork, recording the share of its weight that is left."""
        branch = forks.pop().branch
        share = max(share, TINY) if share else 0
        if forks:
            parent = forks[-1]
            parent.weights[parent.choice] *= share / branch.share
            parent.branch.choices[parent.choice] = branch if share else _REFUSED
        branch.share = share

    def _follow(self, fork: Fork) -> Fork | None:
        """Take a move that the constraints allow, if there is one."""
        _, pending, state = fork.move
        while self._choose(fork):
            move = self._moves.take(pending, state, fork.choice, self._random() if self._is_loyal else 0)
            if fork.choice == fork.loyal_choice and move.positions:
                move = move._replace(positions=[fork.move.positions[-1] + 1])
            if (states := self._step(fork.states, move)) is not None:
                room = fork.room - self._moves.at(pending, state).costs[:, fork.choice, None]
                after = Fork(move, room, states, fork.branch.choices.get(fork.choice) or Branch())
                return after if move.state == ENDED else self._weigh(after)
            fork.weights[fork.choice], fork.branch.choices[fork.choice] = 0, _REFUSED
            self._effort += _REFUSAL_EFFORT
        return None

    def _step(self, states: list[Any], move: Move) -> list[Any] | None:
        after = []
        for constraint, state in zip(self._stepping, states, strict=True):
            for position in move.positions:
                if (state := constraint.step(state, position)) is None:
                    return None
            if move.state == ENDED and not constraint.may_end(state):
                return None
            after.append(state)
        return after

    def _choose(self, fork: Fork) -> bool:
        totals = fork.weights.cumsum()
        if not len(totals) or not totals[-1]:
            return False
        if not self._greedy:
            fork.choice = int((totals / totals[-1]).searchsorted(self._random(), "right"))
            return True
        # The likeliest step would circle for ever, so a step is repeated only when there is no other.
        _, pending, state = fork.move
        ranked = np.argsort(-fork.weights, kind="stable")[: np.count_nonzero(fork.weights)]
        fresh = (choice for choice in map(int, ranked) if (pending, state, choice) not in self._taken)
        fork.choice = next(fresh, int(ranked[0]))
        self._taken.add((pending, state, fork.choice))
        return True

    def _weigh(self, fork: Fork) -> Fork:
        moves = self._moves.at(fork.move.pending, fork.move.state)
        odds, needs = moves.outlook
        if self._is_loyal and fork.move.positions and not fork.move.pending and len(odds) > 1:
            fork.loyal_choice, odds = self._moves.choice_of(moves, fork.move.positions[-1] + 1), odds.copy()
            odds[fork.loyal_choice] += _LOYALTY * odds.sum()
        fits = (needs <= fork.room).all(axis=0)
        if self._has_least:
            fits &= ~(moves.ends & (fork.room - needs > self._slack).any(axis=0))
        fork.weights, fork.total = odds * fits, odds.sum() or 1
        for choice, branch in fork.branch.choices.items():
            fork.weights[choice] *= branch.share
        return fork


def smoothest_first(proposals: Proposals, lexicon: Lexicon) -> Proposals:
    """The same drafts, each few in order of how many seams and marks they have."""

    def roughness(draft: Draft) -> float:
        seams = sum(after != before + 1 for before, after in pairwise(draft.path))
        return seams + lexicon.is_wordless[draft.ids].sum() / 2

    while few := list(islice(proposals, _COMPARED)):
        yield sorted((draft for drafts, _ in few for draft in drafts), key=roughness), sum(effort for _, effort in few)
