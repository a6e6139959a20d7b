"""`exclude`."""

from collections.abc import Iterator

import numpy as np

from markov_nlp.generation import failures
from markov_nlp.generation.bans import ban_list
from markov_nlp.generation.constraints.protocol import Budget, Constraint, Context, TextConstraint
from markov_nlp.text.scripts import fold_letters


def constraints(context: Context) -> Iterator[Constraint]:
    if context.controls.exclude:
        yield Exclusion(context)


class Exclusion(TextConstraint):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        lexicon = context.indexes.lexicon
        self._bans = ban_list(context.controls.exclude, lexicon.of_letters)
        for text in filter(self._bans.found_in, context.controls.asked):
            raise failures.excluded(text)
        alike, is_barred = lexicon.alike(fold_letters), np.zeros(len(lexicon.corpus.words), bool)
        is_barred[[word for phrase in self._bans.phrases for word in alike.get(phrase, ())]] = True
        self.budget = Budget(lambda positions: is_barred[lexicon.corpus.ids[positions]], 0, 0)

    def is_spoiled(self, before: str, text: str) -> bool:
        # The last word may yet grow into another.
        return self._bans.found_in(text if self._bans.of_letters else text + "x")

    def may_end(self, state: str) -> bool:
        return not self._bans.found_in(state)
