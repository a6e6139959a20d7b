"""Keep documents by their author, and leave them out by a pattern."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from markov_nlp.errors import BadTypeError, BadValueError, InputError, Option, check_pattern
from markov_nlp.reading.document import Document
from markov_nlp.reading.reading_options import Names, Patterns
from markov_nlp.reading.summary import Summary, tally
from markov_nlp.text.scripts import fold
from markov_nlp.text.sentences.lines import paragraphs

_MOST_LISTED = 20


class Filter:
    """A document that is left out loses its text but keeps its place, so that a dialogue is cut there."""

    def __init__(self, author: Names, skip_author: Names, skip: Patterns, summary: Summary | None) -> None:
        self._wanted = {name_key(name): name for name in _listed("author", author, str)}
        self._unwanted = set(map(name_key, _listed("skip_author", skip_author, str)))
        self._patterns = [check_pattern("skip", pattern) for pattern in _listed("skip", skip, str | re.Pattern)]
        self.is_active = bool(self._wanted or self._unwanted or self._patterns)
        self._summary = summary
        self._authors: Counter[str | None] = Counter()

    def judged(self, document: Document, is_running: bool) -> Document:
        """Running text is no single post or message."""
        if not document.text:
            return document
        self._authors[document.author] += 1
        author = name_key(document.author or "")
        if self._wanted and author not in self._wanted:
            why = "documents by other authors"
        elif author in self._unwanted:
            why = "documents by skipped authors"
        elif self._patterns and is_running:
            return replace(document, text=self._running_text(document.text))
        elif self._matches(document.text):
            why = "documents that match a skip pattern"
        else:
            return document
        tally(self._summary, why)
        return replace(document, text="")

    def check_authors(self) -> None:
        """Call it last: only the end of the text shows that a name is not in it."""
        for name in self._wanted.values():
            check_name("author", name, [author for author, _ in self._authors.most_common() if author])

    def _running_text(self, text: str) -> str:
        """Here a line is a document, as in one post a line; or a paragraph is, where lines are wrapped."""
        lines = text.splitlines(keepends=True)
        is_wrapped = len(paragraphs(text)) < 0.8 * sum(not line.isspace() for line in lines)
        units = re.split(r"(?<=\n\n)", text) if is_wrapped else lines
        kept = [unit for unit in units if not (unit.strip() and self._matches(unit.strip("\n")))]
        tally(self._summary, "documents that match a skip pattern", len(units) - len(kept))
        return "".join(kept)

    def _matches(self, text: str) -> bool:
        return any(pattern.search(text) for pattern in self._patterns)


def check_name(role: str, name: str, found: list[str]) -> None:
    """`role` is "author" or "speaker"."""
    if name_key(name) not in map(name_key, found):
        listed = ", ".join(map(repr, found[:_MOST_LISTED]))
        more = f" and {len(found) - _MOST_LISTED} more" * (len(found) > _MOST_LISTED)
        remedy = [f"choose from {listed}{more}"] if found else [f"the text names no {role}s, so omit ", Option(role)]
        raise InputError(f"there is no {role} {name!r}; ", *remedy)


def name_key(name: str) -> str:
    """Names are the same if their keys are."""
    return fold(name).removeprefix("@")


def _listed(name: str, given: object, kind: Any) -> list[Any]:
    if given is None:
        return []
    values = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(value, kind) for value in values):
        raise BadTypeError(Option(name), f" must be a str or a list of them, not {given!r:.60}")
    if "" in values:
        raise BadValueError(Option(name), " must not be empty; leave it out instead")
    return values
