"""Turns and dialogues: how they are tidied and compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import groupby
from typing import NamedTuple

from markov_nlp.chat.answers import Answer
from markov_nlp.errors import InputError
from markov_nlp.reading import Summary, clean_text
from markov_nlp.reading.summary import tally
from markov_nlp.text.links import remove_links
from markov_nlp.text.scripts import fold

Lists = Iterable[Iterable[str | Answer]]
"""Dialogues as callers give them."""

_OPENING = " \"'“「『¿¡"
_CLOSING = " .,!?;:。、・~〜‽؟।\"'”」』"


class Dialogue(NamedTuple):
    """Two or more clean turns."""

    turns: tuple[str, ...]
    sayable: tuple[bool, ...]
    """Which of them the bot may say."""


def key_of(turn: str) -> str:
    """What is compared when a turn is looked up. One that is all punctuation keeps it."""
    folded = fold(turn)
    return folded.lstrip(_OPENING).rstrip(_CLOSING) or folded


def as_turn(text: str, keep_links: bool, summary: Summary | None = None) -> str:
    """Clean text as the bot would say it."""
    if not keep_links:
        text, links = remove_links(text)
        tally(summary, "links and mentions", links)
    return "\n".join(map(str.rstrip, text.replace("\t", " ").strip().splitlines()))


def dialogues_in(
    script: Iterable[tuple[str, bool]], keep_links: bool, summary: Summary | None = None
) -> Iterator[Dialogue]:
    """Each turn comes with whether the bot may say it. One left with no text cuts the script, so as to pair nothing."""
    turns = ((as_turn(text, keep_links, summary), sayable) for text, sayable in script)
    for has_text, run in groupby(turns, lambda turn: bool(turn[0])):
        dialogue = Dialogue(*zip(*run, strict=True))
        if has_text and len(dialogue.turns) > 1:
            yield dialogue


def from_lists(dialogues: Lists, markup: str, keep_links: bool, *, one_side: bool = False) -> list[Dialogue]:
    """`one_side` is for a bot that plays one speaker."""
    scripts = (
        ((clean_text(text, markup), sayable) for text, sayable in _listed_turns(turns, one_side)) for turns in dialogues
    )
    return [dialogue for script in scripts for dialogue in dialogues_in(script, keep_links)]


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


def check_text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {text!r:.60}")
    return text
