"""What lies ahead of each state: messages passed backward from the end, as in Pachet and Roy's Markov constraints."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.goals import Goal, renumbered
from markov_nlp.generation.request import Request
from markov_nlp.index.ngrams import Numbers, distinct, ranges
from markov_nlp.index.occurrences import START
from markov_nlp.index.walker import Walker

Pending = tuple[Goal, ...]
"""The goals that a sentence has yet to cross."""

TINY = 1e-150
_ROW_VISITS = 150_000_000
"""Bounds the passes over the chain, and the number of tables."""
_FEWEST_PASSES, _MOST_PASSES = 30, 1_000
_PASSES_OVER_A_PART = 16


class Outlook(NamedTuple):
    """For finishing a sentence through the pending goals, from each of some states."""

    odds: NDArray[np.floating]
    """(states,)"""
    needs: NDArray[np.floating]
    """(budgets, states) the least of each that it takes; infinite where it cannot be done."""

    def at(self, states: Numbers) -> "Outlook":
        return Outlook(self.odds[states], self.needs[:, states])


class Lookahead:
    def __init__(self, request: Request, sentences: Numbers | None = None) -> None:
        """Given `sentences`, it looks at their chain alone."""
        self.request, self.walker = request, request.walker
        self.goals, self.starts, self.start_weights = (
            tuple(request.goals),
            request.prompt.states,
            request.prompt.weights,
        )
        if sentences is not None:
            corpus = request.indexes.corpus
            part, states = self.walker.occurrences.within(ranges(corpus.starts[sentences], corpus.ends[sentences] + 1))
            self.walker, self.goals = Walker(part, self.walker.temperature), tuple(g.within(states) for g in self.goals)
            starts = renumbered(self.starts, states)
            self.starts, self.start_weights = starts[starts >= 0], self.start_weights[starts >= 0]
        self.chain = chain = self.walker.occurrences
        # A budget of nothing only bars tokens, and needs no table of its own.
        self.budgets = [budget for budget in request.budgets if budget.most > 0 or budget.counts_every_token]
        passes = min(_MOST_PASSES, max(_FEWEST_PASSES, _ROW_VISITS // len(chain.positions)))
        self._passes = passes if sentences is None else _PASSES_OVER_A_PART
        # Each order in which the goals can come needs tables of its own.
        self._any_order = 2 ** len(self.goals) <= min(64, max(4, _ROW_VISITS / _FEWEST_PASSES / len(chain.positions)))
        self._arrival_costs = self.costs(chain.positions - 1)
        self._outlooks: dict[Pending, Outlook] = {}
        self._crossings: dict[tuple[Goal, Pending], Outlook] = {}

    def costs(self, positions: Numbers) -> NDArray[np.float32]:
        """(budgets, *positions) infinite for a token that is over some budget by itself."""
        costs = np.array([budget.cost(positions) for budget in self.budgets], np.float32)
        for cost, _, most, counts_every_token in self.request.budgets:
            if not counts_every_token:
                costs[:, cost(positions) > most] = np.inf
        return costs

    def next_goals(self, pending: Pending) -> list[tuple[Goal, Pending]]:
        """The goals that may be crossed next, each with those that it leaves."""
        free = [goal for goal in pending if not goal.last] or list(pending)
        choices = free if self._any_order else free[:1]
        return [(goal, tuple(other for other in pending if other is not goal)) for goal in choices]

    def outlook(self, pending: Pending) -> Outlook:
        if pending not in self._outlooks:
            odds, needs = self._exits(pending)
            for least, costs, budget in zip(needs, self._arrival_costs, self.budgets, strict=True):
                self._spread_costs(least, costs, budget.most)
            # Left alone, every sentence ends sooner or later.
            odds = self._spread_odds(odds) if pending or np.isinf(self._arrival_costs[0]).any() else np.ones_like(odds)
            self._outlooks[pending] = Outlook(np.maximum(odds, TINY), needs)
        return self._outlooks[pending]

    def through(self, goal: Goal, rest: Pending) -> Outlook:
        """The outlook at the entry of each of a goal's crossings, for going on by that crossing."""
        if (goal, rest) not in self._crossings:
            odds, needs = goal.odds, self.costs(goal.steps).sum(axis=2)
            if not goal.last:
                after = self.outlook(rest).at(goal.exit)
                odds, needs = odds * after.odds, needs + after.needs
            self._crossings[goal, rest] = Outlook(odds, needs)
        return self._crossings[goal, rest]

    def _exits(self, pending: Pending) -> Outlook:
        """The outlook for crossing a goal, or else ending, with no step before."""
        chain, count = self.chain, self.chain.state_count
        exits = Outlook(np.zeros(count), np.full((len(self.budgets), count), np.inf, np.float32))
        for goal, rest in self.next_goals(pending):
            through = self.through(goal, rest)
            np.add.at(exits.odds, goal.entry, through.odds)
            for least, needs in zip(exits.needs, through.needs, strict=True):
                np.minimum.at(least, goal.entry, needs)
        if not pending:
            rows = np.flatnonzero(chain.ids[chain.positions] == BOUNDARY)
            states = chain.state_at[chain.positions[rows]]
            np.add.at(exits.odds, states, self.walker.odds(rows, states))
            exits.needs[:, states] = 0
        return exits

    def _spread_costs(self, least: NDArray[np.floating], costs: NDArray[np.floating], limit: float) -> None:
        """Shortest paths to the exits, up to `limit`: relax the steps into each state that has improved."""
        chain = self.chain
        improved: Numbers = np.flatnonzero(np.isfinite(least) & (least <= limit))
        while len(improved := improved[improved != START]):
            rows, owners = chain.rows_of(improved)
            totals, sources = least[improved][owners] + costs[rows], self._arrivals_from[rows]
            better = (totals < least[sources]) & (totals <= limit)
            np.minimum.at(least, sources[better], totals[better])
            improved = distinct(sources[better])

    def _spread_odds(self, exits: NDArray[np.floating]) -> NDArray[np.floating]:
        """The odds of reaching an exit after any number of steps, summed until more adds little."""
        odds, message = exits.copy(), exits
        for _ in range(self._passes):
            message = self._steps @ message
            odds += message
            if (message <= 1e-3 * odds).all():
                break
        return odds

    @cached_property
    def _arrivals_from(self) -> Numbers:
        """(rows,) the state one step earlier."""
        return self.chain.state_at[self.chain.positions - 1]

    @cached_property
    def _steps(self) -> Any:
        """(states, states) sparse: the odds of each step that neither ends the sentence nor is barred."""
        from scipy.sparse import csr_array

        chain = self.chain
        states = np.repeat(np.arange(chain.state_count), np.diff(chain.first_row))
        is_open = np.isfinite(self.costs(chain.positions)[0]) & (chain.ids[chain.positions] != BOUNDARY)
        odds = self.walker.odds(np.arange(len(states)), states) * is_open
        return csr_array((odds, chain.state_at[chain.positions + 1], chain.first_row), shape=(chain.state_count,) * 2)
