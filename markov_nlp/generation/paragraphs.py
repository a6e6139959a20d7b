"""Several sentences under one set of controls."""

from collections.abc import Callable, Collection, Iterator

from markov_nlp.errors import NoSentenceError
from markov_nlp.generation import failures
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.phrases import Exclusion
from markov_nlp.generation.plan import Sentence
from markov_nlp.generation.walker import Random

_FREE_ATTEMPTS, _SHARED_ATTEMPTS = 20, 5
_MOST_FAILED_SEARCHES = 5
_TRIES_FOR_AN_UNSEEN = 5
_NEEDS_NO_SPACE = "。．！？」』）】"


class Paragraphs:
    """`start` goes to the first sentence, `end` to the last, and each phrase of `contains` to any.

    The limits are for the whole. Where sentences drawn freely miss them, the room is shared out.
    """

    def __init__(
        self, controls: Controls, sentences_for: Callable[[Controls], Iterator[Sentence]], random: Random, order: int
    ) -> None:
        self._controls, self._sentences_for, self._random, self._order = controls, sentences_for, random, order
        self._exclusion = Exclusion(controls.exclude)
        self._may_repeat = controls.novelty == "off"
        self._streams: dict[Controls, Iterator[Sentence]] = {}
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
                    text = list(made)[int(self._random() * len(made))]
                if self._may_repeat or text not in made:
                    break
            made[text] = None
            yield text

    def _write(self) -> str:
        controls, most_failed = self._controls, len(self._failed) + _MOST_FAILED_SEARCHES
        has_drawn = False
        for attempt in range(_FREE_ATTEMPTS + _SHARED_ATTEMPTS):
            is_free = attempt < _FREE_ATTEMPTS
            if len(self._failed) >= most_failed or not (is_free or has_drawn):
                break
            parts = self._deal(spare_edges=attempt % 2 == 0)
            if sentences := self._draw_freely(parts) if is_free else self._share_room(parts):
                has_drawn, (text, tokens) = True, _join(sentences)
                fits = controls.min_chars <= len(text) <= (controls.max_chars or len(text))
                if fits and controls.min_tokens <= tokens <= controls.max_tokens and not self._exclusion.found_in(text):
                    return text
        # If even free sentences failed, their own error names the cause.
        raise failures.unmet(controls, self._order) if has_drawn else next(iter(self._failed.values()))

    def _deal(self, spare_edges: bool) -> list[Controls]:
        """Each sentence's controls, without the limits on length. `spare_edges` deals last to a `start` or `end`."""
        controls, count = self._controls, self._controls.sentences
        plain = controls._replace(start="", end="", min_chars=0, max_chars=None, min_tokens=0, sentences=1)
        parts = [plain._replace(start=controls.start), *[plain] * (count - 2), plain._replace(end=controls.end)]
        places = sorted(range(count), key=lambda place: (spare_edges and parts[place] != plain, self._random()))
        for turn, place in enumerate(places):
            parts[place] = parts[place]._replace(contains=controls.contains[turn::count])
        return parts

    def _draw_freely(self, parts: list[Controls]) -> list[Sentence]:
        """Empty if a part cannot be met."""
        drawn: list[Sentence] = []
        for part in parts:
            if not (sentence := self._draw(part, drawn)):
                return []
            drawn.append(sentence)
        return drawn

    def _share_room(self, parts: list[Controls]) -> list[Sentence]:
        """Give each sentence an even share of what is left, or all of it if it needs that. Empty if that fails."""
        controls = self._controls
        drawn: dict[int, Sentence] = {}
        hardest_first = sorted(enumerate(parts), key=lambda one: not (one[1].start or one[1].end or one[1].contains))
        chars = tokens = 0
        for place, part in hardest_first:
            left = len(parts) - len(drawn)
            for ways in (left, 1):
                share = part._replace(
                    min_chars=max(0, controls.min_chars - chars) // left,
                    min_tokens=max(0, controls.min_tokens - tokens) // left,
                    max_chars=controls.max_chars and max(1, (controls.max_chars - chars) // ways),
                    max_tokens=max(1, (controls.max_tokens - tokens) // ways),
                )
                if sentence := self._draw(share, drawn.values()):
                    break
            else:
                return []
            drawn[place] = sentence
            chars += len(sentence.text) + len(_gap_after(sentence.text))
            tokens += sentence.tokens
        return [drawn[place] for place in sorted(drawn)]

    def _draw(self, part: Controls, others: Collection[Sentence]) -> Sentence | None:
        """A sentence unlike the others if there is one; None if the part cannot be met."""
        if part in self._failed:
            return None
        try:
            if part not in self._streams:
                self._streams[part] = self._sentences_for(part)
            for _ in range(_TRIES_FOR_AN_UNSEEN):
                sentence = next(self._streams[part])
                if self._may_repeat or sentence not in others:
                    break
        except NoSentenceError as error:
            self._failed[part] = error
            return None
        return sentence


def _join(sentences: list[Sentence]) -> Sentence:
    pieces = [piece for sentence in sentences for piece in (sentence.text, _gap_after(sentence.text))]
    return Sentence("".join(pieces[:-1]), sum(sentence.tokens for sentence in sentences))


def _gap_after(text: str) -> str:
    return "" if text[-1] in _NEEDS_NO_SPACE or text[-1].isspace() else " "
