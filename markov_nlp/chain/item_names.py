"""From items to ids and back."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from markov_nlp.corpus import BOUNDARY
from markov_nlp.index.occurrences import Occurrences
from markov_nlp.views.labels import BEGIN, END


def dead_end(state: Any, detail: str) -> ValueError:
    return ValueError(f"the state {state!r} is a dead end, which nothing ever followed; {detail}")


class Names:
    """The items that the ids and states of one index stand for."""

    def __init__(self, occurrences: Occurrences, items: Sequence[Any], *, marked: bool) -> None:
        self.occurrences = occurrences
        self.items = items
        self.order = occurrences.order
        self.marked = marked

    def follow(self, ids: Sequence[int]) -> list[Any]:
        """The items that come next, where a BOUNDARY is END."""
        return [self.items[i] if i else END for i in ids]

    def key(self, context: Sequence[int]) -> list[Any]:
        """The items of a context, which is latest first, in reading order. A BOUNDARY is BEGIN, or else unseen."""
        return [self.items[i] if i else BEGIN for i in reversed(context) if i or self.marked]

    def state(self, number: int) -> Any:
        """A state as users write it."""
        key = self.key(self.occurrences.context(number))
        return key[0] if self.order == 1 else tuple(key)

    def states(self, state: Any) -> range:
        """The states that end in the last `order` items of `state`: several, if it has fewer."""
        context = self.context(self.run(state)[-self.order :])
        if not context or not (states := self.occurrences.states_after(context)):
            raise self.unknown(state)
        return states

    def run(self, state: Any) -> list[Any]:
        """A state as a list of items. A tuple is one item if the chain has such an item, such as (pitch, length)."""
        if isinstance(state, list):
            return list(state)
        if not isinstance(state, tuple):
            return [state]
        is_whole_state = len(state) == self.order and all(item in self._index for item in state)
        return [state] if state in self._index and not is_whole_state else list(state)

    def context(self, run: Sequence[Any]) -> list[int]:
        """The ids of a run, latest first; none if it cannot have occurred."""
        context = [self._index.get(item, -1) for item in reversed(run)]
        while context[-2:] == [BOUNDARY, BOUNDARY]:
            context.pop()
        return [] if -1 in context or BOUNDARY in context[:-1] else context

    def unknown(self, state: Any) -> ValueError:
        run = self.run(state)
        strangers = [item for item in run if item not in self._index]
        if self.marked and END in run:
            remedy = "END is no state: a new sentence starts from BEGIN"
        elif not strangers:
            remedy = "it has those items, but never in that order" if run else "give at least one item"
        elif isinstance(strangers[0], str) and len(strangers[0].split()) > 1:
            remedy = f"give several words one by one, as in {tuple(strangers[0].split())!r}"
        else:
            known = ", ".join(map(repr, self.items[1:6]))
            remedy = f"{strangers[0]!r} is not among its items ({known}{', ...' if len(self.items) > 6 else ''})"
        return ValueError(f"the chain never saw the state {state!r}; {remedy}")

    @cached_property
    def _index(self) -> Mapping[Any, int]:
        index = dict(zip(self.items[1:], range(1, len(self.items)), strict=True))
        return index | {BEGIN: BOUNDARY} if self.marked else index
