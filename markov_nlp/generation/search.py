"""Guided walks for controls that free walks seldom meet.

Each step is weighed by the odds of still meeting the controls, and ruled out if the limits leave too little room. A
rejected draft's weight is taken out of a tree of choices, so it never returns and a small chain is searched whole.
"""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.guide import TINY, Guide, Pending
from markov_nlp.generation.moves import ENDED, OPENING, MoveTable
from markov_nlp.generation.proposals import Proposals
from markov_nlp.generation.walker import Random
from markov_nlp.text.brackets import BRACKETS, can_be_balanced, is_balanced
from markov_nlp.text.sentences.words import TERMINATORS

STEP_EFFORT = 30
"""A guided step costs about this many free ones."""
_MOST_DEAD_ENDS = 100
_GREEDY_PENALTY = 0.8
"""At temperature 0, each retry lowers the choices of the last, so that its closest call goes the other way."""
_BRACKETS, _TERMINATORS = frozenset(BRACKETS), frozenset(TERMINATORS)


@dataclass
class Branch:
    """A choice made before, the share of its weight that is left, and the choices made after it."""

    share: float = 1.0
    choices: dict[int, Branch] = field(default_factory=dict)


@dataclass
class Fork:
    """A place on the current walk."""

    pending: Pending
    state: int
    path: list[int]
    """The positions of the move that led here."""
    tokens: int
    text: str
    branch: Branch
    weights: NDArray[np.floating] = field(init=False)
    total: float = field(init=False)
    """The sum of the weights before limits and rejections took any away."""
    choice: int = -1


class Search:
    def __init__(self, guide: Guide, random: Random) -> None:
        self._guide, self._plan, self._random = guide, guide.plan, random
        self._greedy = guide.plan.controls.temperature == 0
        self._moves = MoveTable(guide)
        self._tree = Branch()
        self._taken: set[tuple[Pending, int, int]] = set()

    def proposals(self) -> Proposals:
        """Drafts until none is left."""
        plan = self._plan
        while self._tree.share:
            forks, effort = self._descend()
            if forks[-1].state != ENDED:
                yield None, effort
            else:
                draft = plan.draft([position for fork in forks for position in fork.path], plan.opening)
                yield draft, effort
                if plan.controls.novelty == "off" and plan.text_if_met(draft):
                    continue
                self._back_out(forks)
            while forks:
                fork = forks[-1]
                self._back_out(forks, fork.weights.sum() / fork.total * (_GREEDY_PENALTY if self._greedy else 1))

    def _descend(self) -> tuple[list[Fork], int]:
        """Walk to the end of a sentence, backing out of dead ends, unless one stretch has too many."""
        plan = self._plan
        root = Fork(tuple(plan.goals), OPENING, [], len(plan.opening.ids), plan.opening.text.rstrip(), self._tree)
        forks, steps, deepest, dead_ends = [self._weigh(root)], 0, 0, 0
        self._taken.clear()
        while forks[-1].state != ENDED and dead_ends < _MOST_DEAD_ENDS:
            steps += 1
            if self._choose(forks[-1]):
                forks.append(self._follow(forks[-1]))
                if not self._is_spoiled(*forks[-2:]):
                    if forks[-1].state != ENDED:
                        self._weigh(forks[-1])
                    if len(forks) > deepest:
                        deepest, dead_ends = len(forks), 0
                    continue
            elif len(forks) == 1:
                break
            self._back_out(forks)
            dead_ends += 1
        return forks, steps * STEP_EFFORT

    def _back_out(self, forks: list[Fork], share: float = 0) -> None:
        """Leave the last fork, recording the share of its weight that is left."""
        branch = forks.pop().branch
        share = max(share, TINY) if share else 0
        if forks:
            parent = forks[-1]
            parent.weights[parent.choice] *= share / branch.share
            parent.branch.choices[parent.choice] = branch
        branch.share = share

    def _choose(self, fork: Fork) -> bool:
        totals = fork.weights.cumsum()
        if not len(totals) or not totals[-1]:
            return False
        if not self._greedy:
            fork.choice = int((totals / totals[-1]).searchsorted(self._random(), "right"))
            return True
        # The likeliest step would circle for ever, so a step is repeated only when there is no other.
        ranked = np.argsort(-fork.weights, kind="stable")[: np.count_nonzero(fork.weights)]
        fresh = (choice for choice in map(int, ranked) if (fork.pending, fork.state, choice) not in self._taken)
        fork.choice = next(fresh, int(ranked[0]))
        self._taken.add((fork.pending, fork.state, fork.choice))
        return True

    def _follow(self, fork: Fork) -> Fork:
        plan = self._plan
        move = self._moves.take(fork.pending, fork.state, fork.choice)
        text = fork.text + "".join(plan.pieces(move.positions))
        branch = fork.branch.choices.get(fork.choice) or Branch()
        return Fork(move.pending, move.state, move.positions, fork.tokens + len(move.positions), text, branch)

    def _is_spoiled(self, fork: Fork, after: Fork) -> bool:
        """Whether no way of going on can mend the text. What a mark or a word is depends on what comes after it."""
        if after.state == ENDED:
            return not is_balanced(after.text)
        if not _TERMINATORS.isdisjoint(fork.text[-3:]) and is_balanced(after.text) and self._plan.runs_on(after.text):
            return True
        # Single excluded words are barred already; this finds phrases.
        if self._plan.exclusion.found_in(after.text + "x"):
            return True
        has_settled_bracket = not _BRACKETS.isdisjoint(after.text[max(0, len(fork.text) - 1) : -1])
        return has_settled_bracket and not can_be_balanced(after.text.rstrip("\"'"))

    def _weigh(self, fork: Fork) -> Fork:
        plan, moves = self._plan, self._moves.at(fork.pending, fork.state)
        odds, tokens, chars = moves.outlook
        fits = (tokens <= plan.controls.max_tokens - fork.tokens) & (chars <= plan.max_chars - len(fork.text))
        if fork.tokens < plan.controls.min_tokens or len(fork.text) < plan.controls.min_chars:
            is_short = (tokens < plan.controls.min_tokens - fork.tokens) | (
                chars < plan.controls.min_chars - len(fork.text)
            )
            fits &= ~(moves.ends & is_short)
        fork.weights, fork.total = odds * fits, odds.sum() or 1
        for choice, branch in fork.branch.choices.items():
            fork.weights[choice] *= branch.share
        return fork
