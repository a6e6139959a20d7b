"""Tokens, and how their spacing is recovered from the text."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from markov_nlp.text.scripts import fold_in_place, is_spaced_letter
from markov_nlp.text.spans import special_spans

Split = Callable[[str], list[str]]
"""The whole protocol of a backend: text in, surfaces out."""

_SPACE = re.compile(r"\s+")


class Token(NamedTuple):
    text: str
    space: str = ""
    """The white space before it."""


def find_tokens(text: str, split: Split) -> list[Token]:
    """The tokens of `text`. Links, hashtags and emoji stay whole; `split` gets what lies between them."""
    tokens: list[Token] = []
    done = 0
    for start, end in [*special_spans(text), (len(text), len(text))]:
        between = text[done:start]
        if stripped := between.strip():
            tokens += align(between, split(stripped))
        if start < end:
            tokens.append(Token(text[start:end], between[len(between.rstrip()) :]))
        done = end
    return tokens


def align(text: str, surfaces: Iterable[str]) -> list[Token]:
    """Give each surface the space before it in `text`. Surfaces may skip text or change its case."""
    tokens = []
    folded = ""
    done = 0
    for surface in surfaces:
        if text.startswith(surface, done):
            start, space = done, ""
        elif text.startswith(" " + surface, done):
            start, space = done + 1, " "
        else:
            folded = folded or fold_in_place(text)
            start = folded.find(fold_in_place(surface), done)
            if start < 0:
                raise ValueError(
                    f"the tokenizer returned {surface[:40]!r}, which is not in {text[done : done + 40]!r}; "
                    "it must return pieces of its input, in order, though it may drop some or change their case"
                )
            space = _space_for(text[done:start], surface)
        tokens.append(Token(surface, space))
        done = start + len(surface)
    return tokens


def _space_for(skipped: str, surface: str) -> str:
    if space := _SPACE.search(skipped):
        return space[0]
    # Where the hyphen of "well-known" is dropped, the two words must not run together.
    return " " if skipped and is_spaced_letter(surface[0]) else ""
