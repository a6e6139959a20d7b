"""Several sentences under one set of controls."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from markov_nlp.errors import NoSentenceError
from markov_nlp.generation import failures
from markov_nlp.generation.calls import Call
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.drafts import Draft
from markov_nlp.index.lazy import Indexes

_FREE_ATTEMPTS, _SHARED_ATTEMPTS, _ATTEMPTS_FOR_A_TEST = 20, 5, 2_000
_EFFORT_PER_KIND, _EFFORT_PER_DRAW = 30_000, 10
_TRIES_FOR_AN_UNSEEN = 5
_NEEDS_NO_SPACE = "。．！？」』）】"
_HAND = 60
"""A fluent paragraph chooses each sentence among so many, for one that keeps to the subject."""
_COMMON_WORDS = 200
_TOKENS_PER_CARD = 500
"""A short corpus has too few good sentences for a full hand."""


DraftsFor = Callable[[Controls], Iterator[Draft]]


class Paragraphs:
    """`start` goes to the first sentence, `end` to the last, and each phrase of `contains` to any.

    The limits are for the whole. Where sentences drawn freely miss them, the room is shared out.
    """

    def __init__(self, controls: Controls, drafts_for: DraftsFor, call: Call, indexes: Indexes) -> None:
        self._controls, self._drafts_for, self._call, self._indexes = controls, drafts_for, call, indexes
        self._may_repeat = controls.novelty == "off"
        self._streams: dict[Controls, Iterator[Draft]] = {}
        self._hands: dict[Controls, list[Draft]] = {}
        self._failed: dict[Controls, NoSentenceError] = {}

    def __iter__(self) -> Iterator[str]:
        """Paragraphs without end, or else NoSentenceError before the first."""
        made: dict[str, None] = {}
        while True:
            for _ in range(_TRIES_FOR_AN_UNSEEN):
                try:
                    text = self._write()
                except NoSentenceError:
                    if not made:
                        raise
                    text = list(made)[int(self._call.random() * len(made))]
                if self._may_repeat or text not in made:
                    break
            made[text] = None
            yield text

    def _write(self) -> str:
        controls = self._controls
        self._call.renew()
        has_drawn = not self._fits(controls.sentences, controls.sentences)
        free_attempts = _ATTEMPTS_FOR_A_TEST if controls.where else _FREE_ATTEMPTS
        for attempt in range(0 if has_drawn else free_attempts + _SHARED_ATTEMPTS):
            is_free = attempt < free_attempts
            if self._call.effort_left < 0 or not (is_free or has_drawn):
                break
            parts = self._deal(spare_edges=attempt % 2 == 0)
            drafts = self._draw_freely(parts) if is_free else self._share_room(parts)
            has_drawn = has_drawn or bool(drafts) or not self._failed
            if drafts and (text := self._text(drafts)):
                tokens = sum(len(draft.ids) for draft in drafts)
                is_long_enough = len(text) >= controls.min_chars and tokens >= controls.min_tokens
                if is_long_enough and self._fits(len(text), tokens) and controls.allows(text):
                    return text
        # If even free sentences failed, their own error names the cause.
        raise failures.unmet(controls, self._indexes.order) if has_drawn else next(iter(self._failed.values()))

    def _text(self, drafts: list[Draft]) -> str | None:
        return "".join([piece for draft in drafts for piece in (draft.text, _gap_after(draft.text))][:-1])

    def _fits(self, chars: int, tokens: int) -> bool:
        return chars <= (self._controls.max_chars or chars) and tokens <= self._controls.max_tokens

    def _deal(self, spare_edges: bool) -> list[Controls]:
        """Each sentence's controls, without the limits on length. `spare_edges` deals last to a `start` or `end`."""
        controls, count = self._controls, self._controls.sentences
        most_tokens = min(controls.max_tokens, max(Controls().max_tokens, controls.min_tokens))
        plain = controls.lasting._replace(
            start="",
            end="",
            contains=(),
            min_chars=0,
            max_chars=None,
            min_tokens=0,
            max_tokens=most_tokens,
            sentences=1,
        )
        parts = [plain._replace(start=controls.start), *[plain] * (count - 2), plain._replace(end=controls.end)]
        if controls.contains:
            places = sorted(
                range(count), key=lambda place: (spare_edges and parts[place] != plain, self._call.random())
            )
            for turn, place in enumerate(places[: len(controls.contains)]):
                parts[place] = parts[place]._replace(contains=controls.contains[turn::count])
        return parts

    def _draw_freely(self, parts: list[Controls]) -> list[Draft]:
        """Empty if a part cannot be met. It stops short once it is over a limit."""
        drawn: set[str] = set()
        drafts: list[Draft] = []
        chars = tokens = 0
        for part in parts:
            if not (draft := self._draw(part, drawn, drafts)):
                return []
            drawn.add(draft.text)
            drafts.append(draft)
            if not self._fits(chars := chars + len(draft.text), tokens := tokens + len(draft.ids)):
                break
        return drafts

    def _share_room(self, parts: list[Controls]) -> list[Draft]:
        """Give each sentence an even share of what is left, or all of it if it needs that. Empty if that fails."""
        controls = self._controls
        drawn: dict[int, Draft] = {}
        texts: set[str] = set()
        chars = tokens = 0
        for place, part in sorted(enumerate(parts), key=lambda one: not any(one[1].asked)):
            left = len(parts) - len(drawn)
            for ways in (left, 1):
                least_chars, least_tokens = controls.min_chars - chars, controls.min_tokens - tokens
                # Each new share takes work to meet, so where nothing hangs on it, shares keep to round numbers.
                rounded = _rounded_down if ways > 1 and max(least_chars, least_tokens) <= 0 else int
                share = part._replace(
                    min_chars=max(0, least_chars) // left,
                    min_tokens=max(0, least_tokens) // left,
                    max_chars=controls.max_chars and rounded(max(1, (controls.max_chars - chars) // ways)),
                    max_tokens=rounded(max(1, min((controls.max_tokens - tokens) // ways, part.max_tokens))),
                )
                if draft := self._draw(share, texts, []):
                    break
            else:
                return []
            drawn[place] = draft
            texts.add(draft.text)
            chars += len(draft.text) + len(_gap_after(draft.text))
            tokens += len(draft.ids)
        return [drawn[place] for place in sorted(drawn)]

    def _draw(self, part: Controls, others: Collection[str], before: list[Draft]) -> Draft | None:
        """A sentence unlike the others if there is one; None if the part cannot be met."""
        self._call.effort_left -= _EFFORT_PER_DRAW
        if part in self._failed or self._call.effort_left < 0:
            return None
        try:
            if part not in self._streams:
                self._call.effort_left -= _EFFORT_PER_KIND
                self._streams[part] = self._drafts_for(part)
            for _ in range(_TRIES_FOR_AN_UNSEEN):
                draft = self._next(part, before)
                if not draft or self._may_repeat or draft.text not in others:
                    break
        except NoSentenceError as error:
            self._failed[part] = error
            return None
        return draft

    def _next(self, part: Controls, before: list[Draft]) -> Draft | None:
        """If it can be had, a sentence that shares an uncommon word with the one before and is no echo of it."""
        stream, lexicon = self._streams[part], self._indexes.lexicon
        is_plain = not (any(part.asked) or part.mix or part.min_chars or part.min_tokens or part.max_chars)
        if not (before and part.is_fluent and is_plain):
            return next(stream)
        words, ranks = set(before[-1].ids), lexicon.ranks
        subject = {word for word in before[-1].ids[1:] if ranks[word] > _COMMON_WORDS and not lexicon.is_wordless[word]}
        hand = self._hands.setdefault(part, [])
        hand += islice(stream, min(_HAND, 1 + len(lexicon.ids) // _TOKENS_PER_CARD) - len(hand))
        on_subject = (
            at for at, draft in enumerate(hand) if subject.intersection(draft.ids) and not _echoes(draft, words)
        )
        return hand.pop(next(on_subject, 0))


def _echoes(draft: Draft, words: set[int]) -> bool:
    return len(words.intersection(draft.ids)) > 0.6 * min(len(words), len(set(draft.ids)))


def _rounded_down(number: int) -> int:
    spare_bits = max(0, number.bit_length() - 3)
    return number >> spare_bits << spare_bits


def _gap_after(text: str) -> str:
    return "" if text[-1] in _NEEDS_NO_SPACE or text[-1].isspace() else " "
