"""The moves open to a guided walk at each state, with the outlook after each."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.drivers.lookahead import Lookahead, Outlook, Pending
from markov_nlp.generation.goals import Goal

OPENING = -1
"""In place of a state: before the choice among the prompt's states."""
ENDED = -2

_MOST_KEPT = 50_000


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
    steps: list[int]
    crossings: list[tuple[Goal, Pending, int]]


class MoveTable:
    def __init__(self, lookahead: Lookahead) -> None:
        self.lookahead, self._chain = lookahead, lookahead.chain
        self._moves: dict[tuple[Pending, int], Moves] = {}

    def at(self, pending: Pending, state: int) -> Moves:
        if (moves := self._moves.get((pending, state))) is None:
            if len(self._moves) > _MOST_KEPT:
                self._moves.clear()
            moves = self._openings(pending) if state == OPENING else self._find(pending, state)
            self._moves[pending, state] = moves
        return moves

    def take(self, pending: Pending, state: int, choice: int) -> Move:
        if state == OPENING:
            return Move([], pending, int(self.lookahead.starts[choice]))
        moves = self.at(pending, state)
        if choice >= len(moves.steps):
            goal, rest, crossing = moves.crossings[choice - len(moves.steps)]
            return Move(goal.path(crossing), rest, ENDED if goal.last else int(goal.exit[crossing]))
        if moves.ends[choice]:
            return Move([], pending, ENDED)
        position = moves.steps[choice]
        return Move([position], pending, int(self._chain.state_at[position + 1]))

    def _openings(self, pending: Pending) -> Moves:
        odds, needs = self.lookahead.outlook(pending).at(self.lookahead.starts)
        outlook = Outlook(self.lookahead.start_weights * odds, needs)
        return Moves(outlook, np.zeros_like(needs), np.zeros(len(odds), bool), [], [])

    def _find(self, pending: Pending, state: int) -> Moves:
        lookahead, chain = self.lookahead, self._chain
        steps, odds = self._steps(state)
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
        return Moves(Outlook(odds, needs), costs, ends, steps.tolist(), crossings)

    def _steps(self, state: int) -> tuple[NDArray[np.int32], NDArray[Any]]:
        """A position for each distinct token and spacing after the state, and its odds."""
        chain, walker = self._chain, self.lookahead.walker
        rows = np.arange(chain.first_row[state], chain.first_row[state + 1])
        positions = chain.positions[rows]
        if len(rows) == 1:
            return positions, np.ones(1)
        symbols = self.lookahead.request.indexes.corpus.symbols(positions)
        _, examples, step_of_row = np.unique(symbols, True, True)
        return positions[examples], np.bincount(step_of_row, walker.odds(rows, np.full(len(rows), state)))
