"""A chain as users see it: items in place of ids."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.chain.occurrences import Occurrences, check_order
from markov_nlp.corpus import BOUNDARY
from markov_nlp.errors import EmptyCorpusError, check_count


class Marker(Enum):
    """The edges of a sentence, which no text can spell."""

    BEGIN = "BEGIN"
    END = "END"

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


BEGIN, END = Marker.BEGIN, Marker.END


class Chain:
    """What follows what, for the words of a model or for any other items."""

    def __init__(self, occurrences: Occurrences, items: Sequence[Any], *, marked: bool) -> None:
        self.occurrences = occurrences
        self.items = items
        """By id. The first is a placeholder for BOUNDARY."""
        self.marked = marked
        """Whether the edges of a sequence count as BEGIN and END."""

    @classmethod
    def from_sequences(cls, sequences: Iterable[Iterable[Hashable]], order: int = 1) -> Chain:
        """Count the steps within each sequence of hashable items."""
        order = check_order(order)
        index: dict[Hashable, int] = {object(): BOUNDARY}
        ids: list[int] = []
        for sequence in sequences:
            if encoded := [index.setdefault(item, len(index)) for item in sequence]:
                ids += [*encoded, BOUNDARY]
        if not ids:
            raise EmptyCorpusError("the sequences hold no item; pass a list of sequences, such as [['sun', 'rain']]")
        return cls(Occurrences(np.array(ids, np.int32), order), list(index), marked=False)

    @property
    def order(self) -> int:
        return self.occurrences.order

    def counts(self, state: Any, follow: int = 1) -> dict[Any, float]:
        """How often each item, or each run of `follow` items, came after `state`; the commonest first."""
        follow = check_count("follow", follow)
        positions = self.locate(state)
        if not len(positions):
            raise ValueError(f"the chain never saw the state {state!r}")
        ids, weights = self.occurrences.ids.data, self.occurrences.weights
        tally: Counter[tuple[int, ...]] = Counter()
        for at in np.sort(positions).tolist():
            run = ids[at : at + follow].tolist()
            if BOUNDARY in run:
                if not self.marked:
                    continue
                del run[run.index(BOUNDARY) + 1 :]
            tally[tuple(run)] += 1 if weights is None else weights[at].item()
        named = ((tuple(self.items[i] if i else END for i in run), count) for run, count in tally.most_common())
        return {run if follow > 1 else run[0]: count for run, count in named}

    def probabilities(self, state: Any, follow: int = 1) -> dict[Any, float]:
        """The same as `counts`, summing to 1."""
        counts = self.counts(state, follow)
        if not counts:
            raise ValueError(f"the state {state!r} is a dead end: nothing ever followed it")
        total = sum(counts.values())
        return {item: count / total for item, count in counts.items()}

    def locate(self, state: Any) -> NDArray[np.int32]:
        """The positions that follow `state`, which is one item or a tuple of any length. None if it is unknown."""
        key = list(state) if self._is_run(state) else [state]
        while key[:2] == [BEGIN, BEGIN]:
            del key[0]
        context = [self._index.get(item, -1) for item in reversed(key)]
        if not context or -1 in context or BOUNDARY in context[:-1]:
            return np.empty(0, np.int32)
        return self.occurrences.positions_after(context)

    def _is_run(self, state: Any) -> bool:
        """Tell a tuple of items from an item that is a tuple, such as a note's (pitch, length)."""
        if not isinstance(state, tuple):
            return isinstance(state, list)
        return state not in self._index or (len(state) == self.order and all(item in self._index for item in state))

    @cached_property
    def _index(self) -> Mapping[Any, int]:
        index = dict(zip(self.items[1:], range(1, len(self.items)), strict=True))
        return index | {BEGIN: BOUNDARY} if self.marked else index
