"""A corpus at one moment, with all that derives from it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markov_nlp.corpus import Corpus
from markov_nlp.generation import Generator
from markov_nlp.index.lazy import Indexes, Lazy
from markov_nlp.index.trace import Run, trace
from markov_nlp.training import Settings

if TYPE_CHECKING:
    from markov_nlp.chain import Chain
    from markov_nlp.prediction import Predictor


class Derived(Lazy):
    """Never changes, as far as a reader can tell: learning makes a new one, so readers need no lock of their own."""

    def __init__(self, corpus: Corpus, settings: Settings, order: int, earlier: Derived | None = None) -> None:
        super().__init__(earlier)
        self.corpus, self.settings, self.order = corpus, settings, order
        # Apart from self, which no part may refer to: a cycle would keep outdated tables in memory.
        self.indexes: Indexes = Indexes(corpus, settings, order, earlier.indexes if earlier else None)

    @property
    def chain(self) -> Chain:
        return self.part(_chain, self.indexes)

    @property
    def generator(self) -> Generator:
        return self.part(Generator, self.indexes)

    @property
    def predictor(self) -> Predictor:
        from markov_nlp.prediction import Predictor

        return self.part(Predictor, self.corpus, self.order, growth=(self.corpus,))

    def trace(self, text: str) -> list[Run]:
        return trace(text, self.indexes)


def _chain(indexes: Indexes) -> Chain:
    from markov_nlp.chain import Chain

    return Chain(indexes.occurrences, indexes.corpus.words, marked=True)
