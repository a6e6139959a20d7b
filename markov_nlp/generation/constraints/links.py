"""No link or mention forms from harmless pieces, as it easily would where tokens are characters."""

from collections.abc import Iterator

from markov_nlp.generation.constraints.protocol import Constraint, Context
from markov_nlp.generation.drafts import Draft
from markov_nlp.text.links import count_links


def constraints(context: Context) -> Iterator[Constraint]:
    if not context.indexes.settings.keep_links:
        yield NoNewLinks(context)


class NoNewLinks(Constraint):
    def __init__(self, context: Context) -> None:
        self._most = sum(map(count_links, context.controls.asked))

    def allows(self, draft: Draft) -> bool:
        return count_links(draft.text) <= self._most

    def keep(self, drafts: list[Draft]) -> list[Draft]:
        is_clear = len(drafts) > 1 and not count_links("\n".join([draft.text for draft in drafts]))  # in one scan
        return drafts if is_clear else super().keep(drafts)
