"""The indexes of one corpus, each built when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

from markov_nlp.corpus import Corpus
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.occurrences import Occurrences
from markov_nlp.index.overlaps import Overlaps
from markov_nlp.training import Settings

if TYPE_CHECKING:
    from markov_nlp.index.readings import Readings

T = TypeVar("T")


class Lazy:
    """Parts that are built once, whichever thread asks first. A part that has `extended` outlives its owner."""

    def __init__(self, earlier: Lazy | None = None) -> None:
        self._built: dict[Any, Any] = {}
        self._outdated: dict[Any, Any] = {}
        self._lock = RLock()
        if earlier:
            with earlier._lock:
                parts = earlier._outdated | earlier._built
            self._outdated = {key: part for key, part in parts.items() if hasattr(part, "extended")}

    def part(self, build: Callable[..., T], *arguments: Any, growth: tuple[Any, ...] = ()) -> T:
        """`build(*arguments)`, or else the earlier owner's part, `extended(*growth)`."""
        if build not in self._built:
            with self._lock:
                if build not in self._built:
                    old = self._outdated.pop(build, None)
                    self._built[build] = build(*arguments) if old is None else old.extended(*growth)
        return self._built[build]


class Indexes(Lazy):
    def __init__(self, corpus: Corpus, settings: Settings, order: int, earlier: Indexes | None = None) -> None:
        """`earlier` belongs to a corpus that this one begins with."""
        super().__init__(earlier)
        self.corpus, self.settings, self.order = corpus, settings, order

    @property
    def occurrences(self) -> Occurrences:
        ids, weights = self.corpus.ids, self.corpus.position_weights
        return self.part(Occurrences, ids, self.order, weights, growth=(ids, weights))

    @property
    def overlaps(self) -> Overlaps:
        return self.part(Overlaps, self.corpus, growth=(self.corpus,))

    @property
    def lexicon(self) -> Lexicon:
        return self.part(Lexicon, self.corpus, self.settings.tokenizer == "char")

    @property
    def readings(self) -> Readings:
        from markov_nlp.index.readings import Readings

        return self.part(Readings, self.corpus, self.settings)
