"""`contains` and `end`."""

from collections.abc import Iterator
from itertools import accumulate

from markov_nlp.generation import failures
from markov_nlp.generation.constraints.protocol import Constraint, Context
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.goals import Goal
from markov_nlp.generation.phrases import Phrase
from markov_nlp.generation.spelling import goal_for
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.text.scripts import fold_in_place, plain_apostrophes


def constraints(context: Context) -> Iterator[Constraint]:
    controls, lexicon = context.controls, context.indexes.lexicon
    fold, strict = fold_in_place if controls.ignore_case else plain_apostrophes, context.strict
    phrases = [Phrase(controls.end, strict, True, fold)] if controls.end else []
    phrases += [Phrase(text, strict, False, fold) for text in sorted(controls.contains, key=len, reverse=True)]
    for number, phrase in enumerate(phrases):
        loose = phrase._replace(strict=False)
        # What the prompt or a longer phrase supplies is no goal of its own.
        supplied = [other.text for other in phrases[:number]] + [context.prompt.text] * (not phrase.last)
        if any(loose.count_in(text, range(len(text)) if lexicon.of_letters else ()) for text in supplied):
            yield Keyword(loose, None, lexicon)
            continue
        for form in dict.fromkeys([loose if lexicon.of_letters else phrase, loose]):
            if goal := goal_for(form, lexicon, context.walker):
                yield Keyword(form, goal, lexicon)
                break
        else:
            raise failures.unknown_phrase("end" if phrase.last else "contains", phrase.text, context.indexes)


class Keyword(Constraint):
    def __init__(self, phrase: Phrase, goal: Goal | None, lexicon: Lexicon) -> None:
        self._phrase, self.goal, self._lexicon = phrase, goal, lexicon
        self._folded = phrase.fold(phrase.text)

    def allows(self, draft: Draft) -> bool:
        return self._folded in self._phrase.fold(draft.text) and self.crossings(draft) > 0

    def crossings(self, draft: Draft) -> int:
        sizes = map(len, reversed(self._lexicon.pieces(draft.path)))
        cuts = {len(draft.text) - size for size in accumulate(sizes)}
        return self._phrase.count_in(draft.text, range(len(draft.text)) if self._lexicon.of_letters else cuts)
