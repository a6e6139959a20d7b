"""`start`."""

from collections.abc import Iterator

from markov_nlp.generation.constraints.protocol import Constraint, Context
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.phrases import is_word_edge
from markov_nlp.text.scripts import is_spaced_letter

_CHARS_PER_EFFORT = 3


def constraints(context: Context) -> Iterator[Constraint]:
    if context.controls.start:
        yield Beginning(context)


class Beginning(Constraint):
    def __init__(self, context: Context) -> None:
        self._text = text = context.controls.start
        self.effort = len(text) // _CHARS_PER_EFFORT  # every constraint reads the prompt again
        self._gaps = context.indexes.corpus.gaps
        self._is_whole_word = context.strict and not context.indexes.lexicon.of_letters
        # After "I am ", a comma would stand apart from its word.
        self._wants_gap = text[-1].isspace() and is_spaced_letter(text.rstrip()[-1])

    def allows(self, draft: Draft) -> bool:
        if not draft.text.startswith(self._text):
            return False
        if self._is_whole_word and not is_word_edge(draft.text, len(self._text)):
            return False
        return not (self._wants_gap and draft.prompt.text and draft.path and not self._gaps[draft.path[0]])
