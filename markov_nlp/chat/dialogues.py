"""Turns and dialogues: how they are cleaned, compared and joined."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import groupby
from typing import NamedTuple

from markov_nlp.reading import Summary, clean_text
from markov_nlp.reading.summary import tally
from markov_nlp.social import remove_links

MACHINERY = ("system", "developer", "tool", "function")
"""Roles whose messages are not turns."""

_OPENING = " \"'“「『¿¡"
_CLOSING = " .,!?;:。、・~〜‽؟।\"'”」』"


class Turn(NamedTuple):
    text: str
    speaker: str | None = None


class Dialogue(NamedTuple):
    """Two or more clean turns."""

    turns: tuple[str, ...]
    own: tuple[bool, ...]
    """Which of them the bot may say."""


def fold(text: str) -> str:
    """The text without regard to case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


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
    scripts: Iterable[Iterable[Turn]], speaker: str | None, keep_links: bool, summary: Summary | None = None
) -> Iterator[Dialogue]:
    """Cut each script where a turn is left with no text, so that its neighbours do not become a pair."""
    wanted = None if speaker is None else fold(speaker)
    for script in scripts:
        turns = (
            (clean_turn(text, keep_links, summary), wanted is None or name is None or fold(name) == wanted)
            for text, name in script
        )
        for has_text, run in groupby(turns, lambda turn: bool(turn[0])):
            dialogue = Dialogue(*zip(*run, strict=True))
            if has_text and len(dialogue.turns) > 1:
                yield dialogue


def without_machinery(script: list[Turn]) -> list[Turn]:
    """Beside an assistant, `System` gives it instructions. In other transcripts `System` is the bot itself."""
    names = [fold(turn.speaker or "") for turn in script]
    if "assistant" not in names:
        return script
    return [turn for turn, name in zip(script, names, strict=True) if name not in MACHINERY]


def scripts_from_lists(dialogues: Iterable[Iterable[str]]) -> Iterator[list[Turn]]:
    for dialogue in dialogues:
        if isinstance(dialogue, str | bytes | Mapping | Set) or not isinstance(dialogue, Iterable):
            raise TypeError(f"each dialogue must be a list of turns, as in [['Hi', 'Hello']], not {dialogue!r:.60}")
        yield [Turn(check_text("each turn", text)) for text in dialogue]


def check_text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {text!r:.60}")
    return text
