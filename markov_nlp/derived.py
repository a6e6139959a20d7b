"""A corpus at one moment, with the indexes that derive from it."""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

from markov_nlp.chain import Chain
from markov_nlp.corpus import Corpus
from markov_nlp.generation import Generator, NoveltyIndex
from markov_nlp.index.occurrences import Occurrences
from markov_nlp.training import Settings

if TYPE_CHECKING:
    from markov_nlp.prediction import Predictor

T = TypeVar("T")

_EXTENDABLE = ("occurrences", "novelty", "predictor")


class Derived:
    """Never changes, as far as a reader can tell: learning makes a new one, so readers need no lock of their own.

    Each index is built on first use. Where an earlier snapshot had built it, that one is extended instead.
    """

    def __init__(self, corpus: Corpus, settings: Settings, order: int, earlier: Derived | None = None) -> None:
        self.corpus = corpus
        self.settings = settings
        self.order = order
        self._built: dict[str, Any] = {}
        self._outdated: dict[str, Any] = {}
        self._lock = RLock()
        if earlier:
            with earlier._lock:
                indexes = earlier._outdated | earlier._built
            self._outdated = {name: indexes[name] for name in _EXTENDABLE if name in indexes}

    @property
    def occurrences(self) -> Occurrences:
        ids, weights = self.corpus.ids, self.corpus.position_weights
        return self._index(
            "occurrences", lambda old: old.extended(ids, weights) if old else Occurrences(ids, self.order, weights)
        )

    @property
    def chain(self) -> Chain:
        return self._index("chain", lambda _: Chain(self.occurrences, self.corpus.words, marked=True))

    @property
    def novelty(self) -> NoveltyIndex:
        return self._index("novelty", lambda old: old.extended(self.corpus) if old else NoveltyIndex(self.corpus))

    @property
    def generator(self) -> Generator:
        return self._index("generator", lambda _: Generator(self.corpus, self.settings, self.occurrences, self.novelty))

    @property
    def predictor(self) -> Predictor:
        def build(old: Predictor | None) -> Predictor:
            from markov_nlp.prediction import Predictor

            return old.extended(self.corpus) if old else Predictor(self.corpus, self.order)

        return self._index("predictor", build)

    def _index(self, name: str, build: Callable[[Any], T]) -> T:
        if name not in self._built:
            with self._lock:
                if name not in self._built:
                    self._built[name] = build(self._outdated.pop(name, None))
        return self._built[name]
