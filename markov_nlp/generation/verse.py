"""Poems. A short one is a sentence; a longer one is a paragraph whose sentences end where lines do."""

from collections.abc import Iterator
from itertools import accumulate, chain, islice, pairwise

from markov_nlp.generation.calls import Call
from markov_nlp.generation.constraints.protocol import PathConstraint
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.forms import FREE, Form
from markov_nlp.generation.goals import NO_STEP
from markov_nlp.generation.paragraphs import DraftsFor, Paragraphs
from markov_nlp.generation.request import Request
from markov_nlp.index.rows import row

_BEATS = 14
_RHYMING_BEATS = {"en": 6, "ja": 12}
"""The fewest in a sentence. With rhyme it is as short as a new one can be, so that it has few rhymes to meet."""
_MOST_TRIED, _MOST_SETBACKS = 400, 100


def divisions(form: Form, lang: str) -> Iterator[list[Form]]:
    """The ways to share out the lines among sentences, the likeliest to read well first."""
    least, lines = _RHYMING_BEATS[lang] if form.rhyme else _BEATS, len(form.counts)
    natural = [0]
    for line in range(1, lines):
        if min(sum(form.counts[natural[-1] : line]), sum(form.counts[line:])) >= least:
            natural.append(line)
    for cuts in dict.fromkeys([(*natural, lines), (0, lines), tuple(range(lines + 1))]):
        yield [form.part(first, stop) for first, stop in pairwise(cuts)]


class Stanzas(Paragraphs):
    """Each sentence meets its own lines, and is chosen so that the poem so far meets the whole form."""

    def __init__(
        self, controls: Controls, parts: list[Form], whole: Request, drafts_for: DraftsFor, call: Call
    ) -> None:
        super().__init__(controls._replace(sentences=len(parts)), drafts_for, call, whole.indexes)
        self._parts, self._whole = parts, whole
        self._rules = [each for each in whole.constraints if isinstance(each, PathConstraint)]
        scheme = controls.form.rhyme if controls.form else ""
        cuts = pairwise(accumulate((len(part.counts) for part in parts), initial=0))
        self._letters = [set(scheme[first:stop]) - {FREE} for first, stop in cuts]

    def _deal(self, spare_edges: bool) -> list[Controls]:
        return [each._replace(form=form) for each, form in zip(super()._deal(spare_edges), self._parts, strict=True)]

    def _draw_freely(self, parts: list[Controls]) -> list[Draft]:
        """Where nothing rhymes, it goes back to the sentence that set the rhyme."""
        drafts: list[Draft] = []
        setbacks = 0
        while (at := len(drafts)) < len(parts):
            if draft := self._draw(parts[at], {each.text for each in drafts}, drafts):
                drafts.append(draft)
            elif parts[at] in self._failed or (setbacks := setbacks + 1) > _MOST_SETBACKS:
                return []
            else:
                culprit = next((each for each in range(at) if self._letters[each] & self._letters[at]), 0)
                for part, blameless in zip(parts[culprit + 1 :], drafts[culprit + 1 :], strict=False):
                    self._hands[part].insert(0, blameless)
                del drafts[culprit:]
        return drafts

    def _next(self, part: Controls, before: list[Draft]) -> Draft | None:
        states, hand = [rule.state_after(_path(before)) for rule in self._rules], self._hands.setdefault(part, [])
        rules = list(zip(self._rules, states, strict=True))[::-1]
        for at, draft in enumerate(chain(hand.copy(), islice(self._streams[part], max(0, _MOST_TRIED - len(hand))))):
            if at == len(hand):
                hand.append(draft)
            self._call.effort_left -= len(draft.path)
            if all(rule.state_after(draft.path, state) is not None for rule, state in rules):
                return hand.pop(at)
        return None

    def _text(self, drafts: list[Draft]) -> str | None:
        poem = drafts[0]._replace(path=row(_path(drafts)))
        return self._whole.shown(poem) if all(rule.allows(poem) for rule in self._rules) else None


def _path(drafts: list[Draft]) -> list[int]:
    return [position for draft in drafts for position in (*draft.path, NO_STEP)]
