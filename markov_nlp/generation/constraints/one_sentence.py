"""The text does not run on past the end of a sentence, as the chain learns to do inside quotations."""

from collections.abc import Iterator

from markov_nlp.generation.constraints.protocol import Constraint, Context, TextConstraint
from markov_nlp.generation.drafts import Draft
from markov_nlp.text.brackets import is_balanced
from markov_nlp.text.punctuation import TERMINATORS
from markov_nlp.text.sentences import count_sentences

_TERMINATORS = frozenset(TERMINATORS)


def constraints(context: Context) -> Iterator[Constraint]:
    yield OneSentence(context)


class OneSentence(TextConstraint):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        settings, self._overlaps = context.indexes.settings, context.indexes.overlaps
        self._rules = settings.lang, settings.abbreviations
        # What the caller asks for may itself span sentences.
        self._most = 1 + sum(count_sentences(text, *self._rules) - 1 for text in context.controls.asked)

    def is_spoiled(self, before: str, text: str) -> bool:
        may_have_ended = not _TERMINATORS.isdisjoint(before[-3:]) and is_balanced(text)
        return may_have_ended and count_sentences(text, *self._rules) > self._most

    def allows(self, draft: Draft) -> bool:
        # Where a pipeline set the boundaries, a training sentence may be two by our rules.
        return count_sentences(draft.text, *self._rules) <= self._most or self._overlaps.is_copy(draft.ids)
