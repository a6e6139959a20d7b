"""The moves open to a guided walk at each state, with the outlook after each."""

from bisect import bisect_left
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.drivers.lookahead import Lookahead, Outlook, Pending
from markov_nlp.generation.goals import Goal
from markov_nlp.index.ngrams import group

OPENING = -1
"""In place of a state: before the choice among the prompt's states."""
ENDED = -2

_MOST_KEPT = 50_000
_MOST_EXAMPLES = 200


class Move(NamedTuple):
    positions: list[int]
    pending: Pending
    state: int


class Moves(NamedTuple):
    """First each distinct step, then each crossing of a goal. The arrays cover both."""

    outlook: Outlook
    costs: NDArray[np.floating]
    """(budgets, moves)"""
    ends: NDArray[np.bool_]
    steps: list[list[int]]
    """For each step, some positions that have its token and spacing."""
    symbols: list[int]
    crossings: list[tuple[Goal, Pending, int]]


class MoveTable:
    def __init__(self, lookahead: Lookahead) -> None:
        self.lookahead, self._chain, self._corpus = lookahead, lookahead.chain, lookahead.request.indexes.corpus
        self._moves: dict[tuple[Pending, int], Moves] = {}

    def at(self, pending: Pending, state: int) -> Moves:
        if (moves := self._moves.get((pending, state))) is None:
            if len(self._moves) > _MOST_KEPT:
                self._moves.clear()
            moves = self._openings(pending) if state == OPENING else self._find(pending, state)
            self._moves[pending, state] = moves
        return moves

    def take(self, pending: Pending, state: int, choice: int, luck: float = 0) -> Move:
        """`luck`, from 0 up to 1, picks among the positions of a step."""
        if state == OPENING:
            return Move([], pending, int(self.lookahead.starts[choice]))
        moves = self.at(pending, state)
        if choice >= len(moves.steps):
            goal, rest, crossing = moves.crossings[choice - len(moves.steps)]
            return Move(goal.path(crossing), rest, ENDED if goal.last else int(goal.exit[crossing]))
        if moves.ends[choice]:
            return Move([], pending, ENDED)
        position = moves.steps[choice][int(luck * len(moves.steps[choice]))]
        return Move([position], pending, int(self._chain.state_at[position + 1]))

    def _openings(self, pending: Pending) -> Moves:
        odds, needs = self.lookahead.outlook(pending).at(self.lookahead.starts)
        outlook = Outlook(self.lookahead.start_weights * odds, needs)
        return Moves(outlook, np.zeros_like(needs), np.zeros(len(odds), bool), [], [], [])

    def _find(self, pending: Pending, state: int) -> Moves:
        lookahead, chain = self.lookahead, self._chain
        examples, odds = self._steps(state)
        steps = np.array([positions[0] for positions in examples])
        ends, costs = chain.ids[steps] == BOUNDARY, lookahead.costs(steps)
        ahead = lookahead.outlook(pending).at(chain.state_at[steps + 1])
        odds, needs = odds * np.where(ends, not pending, ahead.odds), np.where(ends, 0, costs + ahead.needs)
        crossings = []
        for goal, rest in lookahead.next_goals(pending):
            if len(here := np.flatnonzero(goal.entry == state)):
                through = lookahead.through(goal, rest).at(here)
                odds, needs = np.append(odds, through.odds), np.append(needs, through.needs, axis=1)
                costs = np.append(costs, lookahead.costs(goal.steps[here]).sum(axis=2), axis=1)
                ends = np.append(ends, np.full(len(here), goal.last))
                crossings += [(goal, rest, crossing) for crossing in here.tolist()]
        return Moves(Outlook(odds, needs), costs, ends, examples, self._corpus.symbols(steps).tolist(), crossings)

    def choice_of(self, moves: Moves, position: int) -> int:
        """The step that has the token and spacing of this position."""
        return bisect_left(moves.symbols, self._corpus.symbols(np.array(position)).item())

    def _steps(self, state: int) -> tuple[list[list[int]], NDArray[Any]]:
        """Positions for each distinct token and spacing after the state, and its odds."""
        chain, walker = self._chain, self.lookahead.walker
        rows = np.arange(chain.first_row[state], chain.first_row[state + 1])
        positions = chain.positions[rows]
        if len(rows) == 1:
            return [positions.tolist()], np.ones(1)
        order, is_first = group(self._corpus.symbols(positions))
        firsts, ordered = np.flatnonzero(is_first), positions[order]
        odds = np.add.reduceat(walker.odds(rows[order], np.full(len(rows), state)), firsts)
        spans = pairwise([*firsts.tolist(), len(rows)])
        return [ordered[first : min(stop, first + _MOST_EXAMPLES)].tolist() for first, stop in spans], odds
