"""Turns and dialogues: how they are cleaned, compared and joined."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import groupby
from typing import NamedTuple

from markov_nlp.chat.answers import Answer
from markov_nlp.errors import InputError
from markov_nlp.reading import Summary, clean_text
from markov_nlp.reading.summary import tally
from markov_nlp.text.scripts import fold
from markov_nlp.text.spans import remove_links

MACHINERY = ("system", "developer", "tool", "function")
"""Roles whose messages are not turns."""

Lists = Iterable[Iterable[str | Answer]]
"""Dialogues as callers give them."""

_OPENING = " \"'“「『¿¡"
_CLOSING = " .,!?;:。、・~〜‽؟।\"'”」』"


class Turn(NamedTuple):
    text: str
    speaker: str | None = None


class Dialogue(NamedTuple):
    """Two or more clean turns."""

    turns: tuple[str, ...]
    sayable: tuple[bool, ...]
    """Which of them the bot may say."""


def key_of(turn: str) -> str:
    """What is compared when a turn is looked up. One that is all punctuation keeps it."""
    folded = fold(turn)
    return folded.lstrip(_OPENING).rstrip(_CLOSING) or folded


def _is_unspaced(char: str) -> bool:
    """Kana, kanji and full-width forms; not Hangul or emoji, which are as wide but stand between spaces."""
    return "\u3000" <= char <= "\u9fff" or "\uff00" <= char <= "\uffef"


def join_texts(texts: Iterable[str]) -> str:
    """Run texts together, with a space between them except beside Japanese."""
    parts: list[str] = []
    for text in filter(None, texts):
        parts.append(" " + text if parts and not any(map(_is_unspaced, parts[-1][-1] + text[0])) else text)
    return "".join(parts)


def clean_turn(text: str, keep_links: bool, summary: Summary | None = None) -> str:
    text = clean_text(text, "none")
    if not keep_links:
        text, links = remove_links(text)
        tally(summary, "links and mentions", links)
    return "\n".join(map(str.rstrip, text.replace("\t", " ").strip().splitlines()))


def clean_dialogues(
    scripts: Iterable[Iterable[tuple[str, bool]]], keep_links: bool, summary: Summary | None = None
) -> Iterator[Dialogue]:
    """Each turn comes with whether the bot may say it. One left with no text cuts its script, so as to pair nothing."""
    for script in scripts:
        turns = ((clean_turn(text, keep_links, summary), sayable) for text, sayable in script)
        for has_text, run in groupby(turns, lambda turn: bool(turn[0])):
            dialogue = Dialogue(*zip(*run, strict=True))
            if has_text and len(dialogue.turns) > 1:
                yield dialogue


def from_lists(dialogues: Lists, keep_links: bool, *, one_side: bool = False) -> list[Dialogue]:
    """`one_side` is for a bot that plays one speaker."""
    return list(clean_dialogues((_listed_turns(dialogue, one_side) for dialogue in dialogues), keep_links))


def _listed_turns(dialogue: Iterable[str | Answer], one_side: bool) -> Iterator[tuple[str, bool]]:
    if isinstance(dialogue, str | bytes | Mapping | Set | Answer) or not isinstance(dialogue, Iterable):
        raise TypeError(f"each dialogue must be a list of turns, as in [['Hi', 'Hello']], not {dialogue!r:.60}")
    turns = list(dialogue)
    bot_took_part = any(isinstance(turn, Answer) for turn in turns)
    for at, turn in enumerate(turns):
        if isinstance(turn, Answer):
            # Learning its own guesses would turn them into facts.
            yield from ((step.text, False) for step in turn.steps)
        else:
            yield check_text("each turn", turn), not one_side or (at % 2 == 1 and not bot_took_part)


def without(dialogues: Sequence[Dialogue], unwanted: Sequence[Dialogue]) -> list[Dialogue]:
    """Drop the latest copy of each unwanted dialogue."""
    if not unwanted:
        raise InputError("there is no dialogue to forget in that: one needs two turns or more")
    copies, kept = Counter(dialogue.turns for dialogue in unwanted), []
    for dialogue in reversed(dialogues):
        if copies[dialogue.turns]:
            copies[dialogue.turns] -= 1
        else:
            kept.append(dialogue)
    for turns in +copies:
        raise InputError(
            f"cannot forget the dialogue that begins {turns[0][:60]!r}: it was never learned, or fewer times "
            "than that; nothing was changed: give whole dialogues, as they were learned"
        )
    return kept[::-1]


def without_machinery(script: list[Turn]) -> list[Turn]:
    """Beside an assistant, `System` gives it instructions. In other transcripts `System` is the bot itself."""
    names = [fold(turn.speaker or "") for turn in script]
    if "assistant" not in names:
        return script
    return [turn for turn, name in zip(script, names, strict=True) if name not in MACHINERY]


def check_text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {text!r:.60}")
    return text
