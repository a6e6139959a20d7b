"""The moves open to a guided walk at each state, with the outlook after each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.guide import Guide, Outlook, Pending
from markov_nlp.generation.spelling import Goal

OPENING = -1
"""In place of a state: before the choice among the opening's states."""
ENDED = -2


class Move(NamedTuple):
    positions: list[int]
    pending: Pending
    state: int


class Moves(NamedTuple):
    """First each distinct step, then each crossing of a goal. `outlook` and `ends` cover both."""

    outlook: Outlook
    ends: NDArray[np.bool_]
    steps: NDArray[np.int32]
    crossings: list[tuple[Goal, Pending, int]]


class MoveTable:
    def __init__(self, guide: Guide) -> None:
        self._guide, self._plan, self._chain = guide, guide.plan, guide.plan.walker.occurrences
        self._moves: dict[tuple[Pending, int], Moves] = {}

    def at(self, pending: Pending, state: int) -> Moves:
        if (pending, state) not in self._moves:
            self._moves[pending, state] = self._openings(pending) if state == OPENING else self._find(pending, state)
        return self._moves[pending, state]

    def take(self, pending: Pending, state: int, choice: int) -> Move:
        if state == OPENING:
            return Move([], pending, int(self._plan.opening.states[choice]))
        moves = self._moves[pending, state]
        if choice >= len(moves.steps):
            goal, rest, crossing = moves.crossings[choice - len(moves.steps)]
            return Move(goal.steps(crossing), rest, ENDED if goal.phrase.last else int(goal.exit[crossing]))
        if moves.ends[choice]:
            return Move([], pending, ENDED)
        position = int(moves.steps[choice])
        return Move([position], pending, int(self._chain.state_at[position + 1]))

    def _openings(self, pending: Pending) -> Moves:
        opening, (odds, tokens, chars) = self._plan.opening, self._guide.outlook(pending)
        outlook = Outlook(opening.weights * odds[opening.states], tokens[opening.states], chars[opening.states])
        return Moves(outlook, np.zeros(len(opening.states), bool), np.empty(0, np.int32), [])

    def _find(self, pending: Pending, state: int) -> Moves:
        guide, chain, ahead = self._guide, self._chain, self._guide.outlook(pending)
        steps, odds = self._steps(state)
        ends, targets = chain.ids[steps] == BOUNDARY, chain.state_at[steps + 1]
        outlook = Outlook(
            odds * np.where(ends, not pending, ahead.odds[targets]),
            np.where(ends, 0, guide.token_costs[steps] + ahead.tokens[targets]),
            np.where(ends, 0, guide.char_costs[steps] + ahead.chars[targets]),
        )
        crossings = []
        for goal, rest in guide.next_goals(pending):
            if len(here := np.flatnonzero(goal.entry == state)):
                pairs = zip(outlook, guide.through(goal, rest), strict=True)
                outlook = Outlook(*(np.append(known, added[here]) for known, added in pairs))
                ends = np.append(ends, np.full(len(here), goal.phrase.last))
                crossings += [(goal, rest, crossing) for crossing in here.tolist()]
        return Moves(outlook, ends, steps, crossings)

    def _steps(self, state: int) -> tuple[NDArray[np.int32], NDArray[np.number]]:
        """A position for each distinct token and spacing after the state, and its odds."""
        chain = self._chain
        rows = np.arange(chain.first_row[state], chain.first_row[state + 1])
        positions = chain.positions[rows]
        if len(rows) == 1:
            return positions, np.ones(1)
        _, examples, step_of_row = np.unique(self._plan.corpus.symbols(positions), True, True)
        return positions[examples], np.bincount(step_of_row, self._plan.walker.odds(rows, np.full(len(rows), state)))
