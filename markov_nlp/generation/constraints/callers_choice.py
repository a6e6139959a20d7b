"""`avoid` and `where`. They can change between calls, so they are made for each call and never kept."""

from collections.abc import Callable
from math import inf

from markov_nlp.generation.constraints.protocol import Constraint
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.drafts import Draft


class CallersChoice(Constraint):
    def __init__(self, controls: Controls, shown: Callable[[Draft], str]) -> None:
        """`shown` gives the text as the caller gets it, which for a poem is in lines."""
        self._controls, self._shown = controls, shown

    def allows(self, draft: Draft) -> bool:
        controls, text = self._controls, self._shown(draft)
        if text is not draft.text and (controls.is_avoided(draft.text) or len(text) > (controls.max_chars or inf)):
            return False
        return controls.is_chosen(text)
