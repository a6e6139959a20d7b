"""`min_chars`, `max_chars`, `min_tokens` and `max_tokens`."""

from collections.abc import Iterator
from math import inf

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.constraints.protocol import Budget, Constraint, Context
from markov_nlp.generation.drafts import Draft
from markov_nlp.index.splices import Splices


def constraints(context: Context) -> Iterator[Constraint]:
    yield Tokens(context)
    if context.controls.min_chars or context.controls.max_chars:
        yield Characters(context)


class Tokens(Constraint):
    def __init__(self, context: Context) -> None:
        ids, used = context.indexes.corpus.ids, len(context.prompt.ids)
        self._least, self._most = context.controls.min_tokens, context.controls.max_tokens
        self.budget = Budget(lambda positions: ids[positions] != BOUNDARY, self._least - used, self._most - used, True)

    def allows(self, draft: Draft) -> bool:
        return self._least <= len(draft.ids) <= self._most

    def sift(self, splices: Splices) -> Splices:
        return splices.where((self._least <= splices.tokens) & (splices.tokens <= self._most))


class Characters(Constraint):
    def __init__(self, context: Context) -> None:
        corpus, used = context.indexes.corpus, len(context.prompt.text.rstrip())
        self._least, self._most = context.controls.min_chars, context.controls.max_chars or inf
        self.budget = Budget(
            lambda positions: corpus.word_lengths[corpus.ids[positions]] + (corpus.gaps[positions] > 0),
            self._least - used,
            self._most - used,
            True,
        )

    def allows(self, draft: Draft) -> bool:
        return self._least <= len(draft.text) <= self._most
