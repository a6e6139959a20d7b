"""What lies ahead of each state: messages passed backward from the end, as in Pachet and Roy's Markov constraints."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.phrases import find_all
from markov_nlp.generation.plan import Plan
from markov_nlp.generation.spelling import Goal
from markov_nlp.index.occurrences import START
from markov_nlp.text.scripts import fold_letters

Pending = tuple[Goal, ...]
"""The goals that a sentence has yet to cross."""

TINY = 1e-150
_ROW_VISITS = 150_000_000
"""Bounds the passes over the chain, and the number of tables."""


class Outlook(NamedTuple):
    """Arrays are (states,), for finishing a sentence through the pending goals."""

    odds: NDArray[np.floating]
    tokens: NDArray[np.floating]
    """The fewest needed; infinite where it cannot be done."""
    chars: NDArray[np.floating]


class Guide:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._chain = plan.walker.occurrences
        self._outlooks: dict[Pending, Outlook] = {}
        self._crossings: dict[tuple[Goal, Pending], Outlook] = {}
        corpus = plan.corpus
        barred = np.zeros(len(corpus.words), np.float32)
        barred[self._excluded_words()] = np.inf
        self.token_costs = (barred + (corpus.word_lengths > 0))[corpus.ids]
        """(positions,) 1; 0 at the end of a sentence; infinite for an excluded word."""
        self.char_costs = (barred + corpus.word_lengths.astype(np.float32))[corpus.ids] + (corpus.gaps > 0)
        # Each order in which the goals can come needs tables of its own.
        self._any_order = 2 ** len(plan.goals) <= min(64, max(4, _ROW_VISITS / 30 / len(corpus.ids)))

    def next_goals(self, pending: Pending) -> list[tuple[Goal, Pending]]:
        """The goals that may be crossed next, each with those that it leaves."""
        free = [goal for goal in pending if not goal.phrase.last] or list(pending)
        choices = free if self._any_order else free[:1]
        return [(goal, tuple(other for other in pending if other is not goal)) for goal in choices]

    def outlook(self, pending: Pending) -> Outlook:
        if pending not in self._outlooks:
            odds, tokens, chars = self._exits(pending)
            tokens = self._spread_costs(tokens, self.token_costs, self.plan.controls.max_tokens)
            if self.plan.controls.max_chars:
                chars = self._spread_costs(chars, self.char_costs, self.plan.max_chars)
            else:
                chars = np.zeros_like(chars)
            # Left alone, every sentence ends sooner or later.
            odds = self._spread_odds(odds) if pending or self.plan.controls.exclude else np.ones_like(odds)
            self._outlooks[pending] = Outlook(np.maximum(odds, TINY), tokens, chars)
        return self._outlooks[pending]

    def through(self, goal: Goal, rest: Pending) -> Outlook:
        """The outlook at the entry of each of a goal's crossings, for going on by that crossing."""
        if (goal, rest) not in self._crossings:
            odds, tokens, chars = (
                goal.odds,
                goal.total_over_steps(self.token_costs),
                goal.total_over_steps(self.char_costs),
            )
            if not goal.phrase.last:
                after = Outlook(*(values[goal.exit] for values in self.outlook(rest)))
                odds, tokens, chars = odds * after.odds, tokens + after.tokens, chars + after.chars
            self._crossings[goal, rest] = Outlook(odds, tokens, chars)
        return self._crossings[goal, rest]

    def _exits(self, pending: Pending) -> Outlook:
        """The outlook for crossing a goal, or else ending, with no step before."""
        chain, count = self._chain, self._chain.state_count
        exits = Outlook(np.zeros(count), np.full(count, np.inf, np.float32), np.full(count, np.inf, np.float32))
        for goal, rest in self.next_goals(pending):
            through = self.through(goal, rest)
            np.add.at(exits.odds, goal.entry, through.odds)
            np.minimum.at(exits.tokens, goal.entry, through.tokens)
            np.minimum.at(exits.chars, goal.entry, through.chars)
        if not pending:
            rows = np.flatnonzero(chain.ids[chain.positions] == BOUNDARY)
            states = chain.state_at[chain.positions[rows]]
            np.add.at(exits.odds, states, self.plan.walker.odds(rows, states))
            exits.tokens[states] = exits.chars[states] = 0
        return exits

    def _spread_costs(
        self, least: NDArray[np.floating], costs: NDArray[np.floating], limit: float
    ) -> NDArray[np.floating]:
        """Shortest paths to the exits, up to `limit`: relax the steps into each state that has improved."""
        chain = self._chain
        improved: NDArray[np.integer] = np.flatnonzero(least <= limit)
        while len(improved := improved[improved != START]):
            rows, owners = chain.rows_of(improved)
            arrivals = chain.positions[rows] - 1
            totals, sources = least[improved][owners] + costs[arrivals], chain.state_at[arrivals]
            better = (totals < least[sources]) & (totals <= limit)
            np.minimum.at(least, sources[better], totals[better])
            sources = np.sort(sources[better])
            improved = sources[np.diff(sources, prepend=-1) > 0]
        return least

    def _spread_odds(self, exits: NDArray[np.floating]) -> NDArray[np.floating]:
        """The odds of reaching an exit after any number of steps, summed until more adds little."""
        odds, message = exits.copy(), exits
        for _ in range(min(1_000, max(30, _ROW_VISITS // len(self._chain.ids)))):
            message = self._steps @ message
            odds += message
            if (message <= 1e-3 * odds).all():
                break
        return odds

    @cached_property
    def _steps(self) -> Any:
        """(states, states) sparse: the odds of each step that neither ends the sentence nor is excluded."""
        from scipy.sparse import csr_array

        chain = self._chain
        states = np.repeat(np.arange(chain.state_count), np.diff(chain.first_row))
        odds = self.plan.walker.odds(np.arange(len(states)), states) * (self.token_costs[chain.positions] == 1)
        return csr_array((odds, chain.state_at[chain.positions + 1], chain.first_row), shape=(chain.state_count,) * 2)

    def _excluded_words(self) -> NDArray[np.intp]:
        if not self.plan.controls.exclude:
            return np.empty(0, np.intp)
        listing = fold_letters(self.plan.lexicon.listing)
        return np.searchsorted(list(find_all(listing, "\n")), list(self.plan.exclusion.offsets(listing)))
