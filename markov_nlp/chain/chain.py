"""A chain as users see it: items in place of ids."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.chain.analysis import forecast, stationary, walk
from markov_nlp.chain.item_names import Names, dead_end
from markov_nlp.chain.matrix import Matrix, matrix_occurrences, transition_matrix
from markov_nlp.chain.network import Network
from markov_nlp.corpus import BOUNDARY
from markov_nlp.errors import BadValueError, EmptyCorpusError, MissingExtraError, Option, check_count
from markov_nlp.index.occurrences import MAX_ORDER, Occurrences, check_order
from markov_nlp.index.runs import Runs, count_runs
from markov_nlp.seeding import Seed, random_source

if TYPE_CHECKING:
    from markov_nlp.chain.drawing import Drawing

DEFAULT_DRAWN = 40
DEFAULT_AROUND = 24
MAX_DRAWN = 200
MAX_WALK = 10_000_000
MAX_FORECAST = 10**18


class Chain:
    """What follows what, for the words of a model or for any other items.

    A state is a tuple of items, or one bare item. In a chain of text, the first word of a new sentence follows END.
    """

    def __init__(self, occurrences: Occurrences, items: Sequence[Any], *, marked: bool) -> None:
        self.occurrences = occurrences
        self.items = items
        """By id. The first is a placeholder for BOUNDARY."""
        self.marked = marked
        """Whether the edges of a sequence count as BEGIN and END."""
        self.names = Names(occurrences, items, marked=marked)
        self._is_from_matrix = False

    @classmethod
    def from_sequences(cls, sequences: Iterable[Iterable[Hashable]], order: int = 1) -> Chain:
        """Count the steps within each sequence of hashable items."""
        order = check_order(order)
        example = "pass a list of sequences, such as [['sun', 'rain']]"
        if isinstance(sequences, str):
            raise TypeError(f"sequences is one string; {example}, or use Model.train for text")
        index: dict[Hashable, int] = {object(): BOUNDARY}
        ids: list[int] = []
        for sequence in sequences:
            if not isinstance(sequence, Iterable):
                raise TypeError(f"{sequence!r} is not a sequence; {example}")
            if encoded := [index.setdefault(item, len(index)) for item in sequence]:
                ids += [*encoded, BOUNDARY]
        if not ids:
            raise EmptyCorpusError(f"the sequences hold no item; {example}")
        return cls(Occurrences(np.array(ids, np.int32), order), list(index), marked=False)

    @classmethod
    def from_matrix(cls, matrix: Any, states: Iterable[Hashable]) -> Chain:
        """A chain of order 1. Row i of the matrix, dense or sparse, is the distribution of what follows state i."""
        states = list(states)
        chain = cls(matrix_occurrences(matrix, states), [None, *states], marked=False)
        chain._is_from_matrix = True
        return chain

    @property
    def order(self) -> int:
        return self.occurrences.order

    def counts(self, state: Any, follow: int = 1) -> dict[Any, float]:
        """How often each item, or each run of `follow` items, came after `state`; the commonest first."""
        runs = self.runs_after(state, follow)
        order, ids = np.lexsort((runs.position, -runs.weight)), self.occurrences.ids.data
        spans = zip(runs.position[order].tolist(), runs.length[order].tolist(), strict=True)
        named = (self.names.follow(ids[at : at + length]) for at, length in spans)
        follows = (tuple(run) if follow > 1 else run[0] for run in named)
        return dict(zip(follows, runs.weight[order].tolist(), strict=True))

    def probabilities(self, state: Any, follow: int = 1) -> dict[Any, float]:
        """The same as `counts`, summing to 1."""
        counts = self.counts(state, follow)
        if not counts and self.counts(state):
            raise BadValueError(f"no run of {follow} items ever followed the state {state!r}; lower ", Option("follow"))
        if not counts:
            raise dead_end(state, "it has no probabilities")
        total = sum(counts.values())
        return {item: count / total for item, count in counts.items()}

    def matrix(self) -> Matrix:
        """The sparse transition matrix: a row for each state but a dead end, and a column for each item."""
        return transition_matrix(self._network, self.names)

    def walk(self, start: Any, steps: int, seed: Seed = None) -> list[Any]:
        """The items of `start`, then `steps` more at random."""
        steps = check_count("steps", steps, 0, MAX_WALK)
        random = random_source(seed)
        return walk(self._network, self.names, start, steps, random)

    def forecast(self, start: Any, steps: int) -> dict[Any, float]:
        """The probability of each item that can come `steps` steps after `start`; the likeliest first."""
        return forecast(self._network, self.names, start, check_count("steps", steps, 0, MAX_FORECAST))

    def stationary(self) -> dict[Any, float]:
        """The share of each item in the long run, the largest first. Items that the chain leaves for good have none."""
        return stationary(self._network, self.names)

    def draw(
        self,
        path: str | PathLike[str] | None = None,
        label: str = "probability",
        top: int | None = None,
        around: Any = None,
    ) -> Drawing:
        """Draw at most `top` transitions, the heaviest or those `around` a state, to a .svg, .png, .dot or .html file.

        The result says what was left out, and shows as a picture in a notebook.
        """
        from markov_nlp.chain.drawing import Drawing, Excerpt

        if top is None:
            top = DEFAULT_DRAWN if around is None else DEFAULT_AROUND
        drawing = Drawing(Excerpt(self._network, self.names, check_count("top", top, 1, MAX_DRAWN), around), label)
        if path is not None:
            drawing.save(path)
        return drawing

    def locate(self, state: Any) -> NDArray[np.int32]:
        """The positions that follow `state`, which is one item or a tuple of any length. Empty if it is unknown."""
        context = self.names.context(self.names.run(state))
        return self.occurrences.positions_after(context) if context else np.empty(0, np.int32)

    def runs_after(self, state: Any, follow: int) -> Runs:
        """What `counts` tells, as positions in place of items."""
        self.check_lengths(len(self.names.run(state)) or 1, follow)
        positions = np.sort(self.locate(state))
        if not len(positions):
            raise self.names.unknown(state)
        return count_runs(self.occurrences, positions, np.zeros_like(positions), follow, marked=self.marked)

    def check_lengths(self, key_length: int, follow: int) -> None:
        """Refuse lengths of key and follow that this chain cannot count."""
        check_count("key_length", key_length)
        check_count("follow", follow, 1, MAX_ORDER)
        if self._is_from_matrix and key_length + follow > 2:
            raise ValueError("a chain from a matrix knows one item after one item; use forecast() to look further")

    def __repr__(self) -> str:
        return f"<Chain order={self.order}: {len(self.items) - 1:,} items>"

    def _repr_svg_(self) -> str | None:
        """A notebook shows the plain `repr` where this gives None."""
        try:
            return self.draw().svg
        except (MissingExtraError, ValueError):
            return None

    @cached_property
    def _network(self) -> Network:
        return Network(self.occurrences, marked=self.marked)
