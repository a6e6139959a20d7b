"""Several sentences under one set of controls."""

from collections.abc import Callable

from markov_nlp.errors import NoSentenceError
from markov_nlp.generation import failures
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.phrases import Exclusion
from markov_nlp.generation.plan import Sentence
from markov_nlp.generation.walker import Random

Draw = Callable[[Controls], Sentence]

_FREE_ATTEMPTS = 20
_SHARED_ATTEMPTS = 5
_NEEDS_NO_SPACE = "。．！？」』）】"


def write_paragraph(controls: Controls, draw: Draw, random: Random, order: int) -> str:
    """`start` goes to the first sentence, `end` to the last, and each phrase of `contains` to any.

    The limits are for the whole. Where sentences drawn freely miss them, the room is shared out.
    """
    exclusion = Exclusion(controls.exclude)
    for attempt in range(_FREE_ATTEMPTS + _SHARED_ATTEMPTS):
        parts = _parts(controls, random)
        sentences = [draw(part) for part in parts] if attempt < _FREE_ATTEMPTS else _share_room(controls, parts, draw)
        if not sentences:
            continue
        text, tokens = _join(sentences)
        fits = controls.min_chars <= len(text) <= (controls.max_chars or len(text))
        if fits and controls.min_tokens <= tokens <= controls.max_tokens and not exclusion.found_in(text):
            return text
    raise failures.unmet(controls, order)


def _parts(controls: Controls, random: Random) -> list[Controls]:
    """Each sentence's controls, without the limits on length."""
    count, unlimited = controls.sentences, Controls()
    plain = controls._replace(
        start="", end="", min_chars=0, max_chars=None, min_tokens=0, max_tokens=unlimited.max_tokens, sentences=1
    )
    turns = sorted(range(count), key=lambda _: random())
    parts = [plain._replace(contains=controls.contains[turn::count]) for turn in turns]
    parts[0] = parts[0]._replace(start=controls.start)
    parts[-1] = parts[-1]._replace(end=controls.end)
    return parts


def _share_room(controls: Controls, parts: list[Controls], draw: Draw) -> list[Sentence]:
    """Give each sentence an even share of what is left, or all of it if it needs that. Empty if that fails."""
    drawn: dict[int, Sentence] = {}
    hardest_first = sorted(enumerate(parts), key=lambda one: not (one[1].start or one[1].end or one[1].contains))
    for place, part in hardest_first:
        text, tokens = _join([drawn[earlier] for earlier in sorted(drawn)])
        chars = len(text) + len(_gap_after(text))
        for ways in dict.fromkeys([len(parts) - len(drawn), 1]):
            shared = part._replace(
                min_chars=max(0, controls.min_chars - chars) // (len(parts) - len(drawn)),
                min_tokens=max(0, controls.min_tokens - tokens) // (len(parts) - len(drawn)),
                max_chars=controls.max_chars and max(1, (controls.max_chars - chars) // ways),
                max_tokens=min(part.max_tokens, max(1, (controls.max_tokens - tokens) // ways)),
            )
            try:
                drawn[place] = draw(shared)
                break
            except NoSentenceError:
                continue
        else:
            return []
    return [drawn[place] for place in sorted(drawn)]


def _join(sentences: list[Sentence]) -> Sentence:
    pieces = [piece for sentence in sentences for piece in (sentence.text, _gap_after(sentence.text))]
    return Sentence("".join(pieces[:-1]), sum(sentence.tokens for sentence in sentences))


def _gap_after(text: str) -> str:
    return "" if not text or text[-1] in _NEEDS_NO_SPACE else " "
