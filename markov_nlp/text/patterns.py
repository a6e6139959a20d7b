"""Finding rare stretches of text quickly.

Patterns start with a literal, which the engine finds fastest. So what comes before it is tested afterwards, by a
look-behind that includes the literal: `#(?<!a.)` is a # that does not follow an a. `++` and `*+` never backtrack.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

compiled = cache(re.compile)
"""Compiles a pattern on first use, and finds it again faster than `re` does."""

_LONGEST_LEAD = 64


class SpanKind(NamedTuple):
    """A kind of span. It is found from a rare character within it, which is far faster than trying every position."""

    clues: Iterable[str]  # text that holds none of these holds no such span
    pattern: str  # from the rare character to the end
    lead: str = ""  # what comes before the rare character
    accepts: Callable[[str, re.Match[str]], bool] | None = None  # a last test of the lead and the match


def find_spans(text: str, kinds: Iterable[SpanKind]) -> list[tuple[int, int]]:
    found: list[tuple[int, int, int]] = []
    for kind in kinds:
        for clue in kind.clues:
            if clue in text:
                found += _matches(text, kind)
                break
    spans = []
    reached = 0
    for start, anchor, end in sorted(found):
        if anchor >= reached:
            spans.append((max(start, reached), end))
            reached = end
        elif end > reached and text[anchor] in "@＠":  # no tail of a mention may stay outside
            spans[-1] = (spans[-1][0], end)
            reached = end
    return spans


def outside(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """The text before, between and after the spans."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _matches(text: str, kind: SpanKind) -> Iterator[tuple[int, int, int]]:
    """Where each span starts, where its rare character is, and where it ends."""
    end = 0
    for match in compiled(kind.pattern).finditer(text):
        anchor = match.start()
        lead = compiled(rf"(?:{kind.lead})\Z").search(text, max(end, anchor - _LONGEST_LEAD), anchor)
        end = match.end()
        if lead and (not kind.accepts or kind.accepts(lead[0], match)):
            yield lead.start(), anchor, end
