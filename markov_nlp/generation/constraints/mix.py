"""`mix`."""

from collections.abc import Iterator

import numpy as np

from markov_nlp.generation import failures
from markov_nlp.generation.constraints.protocol import Constraint, Context
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.goals import Goal
from markov_nlp.index.ngrams import evenly, ranges
from markov_nlp.index.splices import Splices
from markov_nlp.index.trace import cover

_MOST_SENTENCES = 2_000


def constraints(context: Context) -> Iterator[Constraint]:
    if context.controls.mix:
        yield Mix(context)


class Mix(Constraint):
    """The text's trace names two sources. Its goal is any word from outside the largest, however few those are."""

    effort = 60

    def __init__(self, context: Context) -> None:
        self._indexes, self._corpus, chain = context.indexes, context.indexes.corpus, context.walker.occurrences
        corpus = self._corpus
        sizes = np.bincount(corpus.sentence_sources)
        if np.count_nonzero(sizes) < 2:
            raise failures.one_source()
        others = evenly(np.flatnonzero(corpus.sentence_sources != sizes.argmax()), _MOST_SENTENCES)
        positions = ranges(corpus.starts[others], corpus.ends[others])
        entry, exit = chain.state_at[positions], chain.state_at[positions + 1]
        odds = chain.weights_at(positions) / context.walker.visits(entry)
        self.goal = Goal(entry, exit, odds, positions[:, None], np.column_stack([positions, positions]))

    def allows(self, draft: Draft) -> bool:
        sentences = [match.sentence for match in cover(draft.text, self._indexes) if match.sentence is not None]
        return len(set(self._corpus.sentence_sources[sentences].tolist())) > 1

    def sift(self, splices: Splices) -> Splices:
        first, second = (self._corpus.sentence_sources[each] for each in splices.sentences)
        return splices.where(first != second)
