"""Cutting a stream of documents into pieces of work."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeVar

from markov_nlp.text.sentences import paragraphs, split_paragraphs
from markov_nlp.tokenizers import BACKENDS
from markov_nlp.tokenizers.routing import is_japanese, is_japanese_throughout
from markov_nlp.training.settings import Settings

Item = TypeVar("Item")

JOB_SECONDS = 0.08
"""About how long a batch should take: long enough to be worth sending, short enough to share out evenly."""

_CUSTOM_CHARS_PER_SECOND = 200_000


class Batch(NamedTuple):
    """Whole documents, or some paragraphs or sentences of a long one."""

    kind: Literal["documents", "paragraphs", "sentences"]
    texts: list[str]
    first: int
    """The number of its first document."""
    japanese: bool = False
    """For a part of a document, whether the whole is Japanese throughout."""

    def documents(self, settings: Settings) -> tuple[list[list[str]], list[bool]]:
        """Each document's sentences, and whether each is Japanese throughout."""
        if self.kind == "documents":
            return [sentences_of(text, settings) for text in self.texts], list(map(is_japanese_throughout, self.texts))
        return [self.texts if self.kind == "sentences" else _split(self.texts, settings)], [self.japanese]


def sentences_of(document: str, settings: Settings) -> list[str]:
    is_one_line = document.isprintable()  # as most posts are
    return _split([document] if is_one_line else paragraphs(document, settings.line_breaks), settings)


def chars_per_second(backend: str) -> int:
    return BACKENDS[backend].chars_per_second if backend in BACKENDS else _CUSTOM_CHARS_PER_SECOND


def make_batches(documents: Iterable[str], settings: Settings) -> Iterator[Batch]:
    """Batches of about JOB_SECONDS. Their sentences do not depend on their size."""
    sizes = [JOB_SECONDS * chars_per_second(name) for name in (settings.routes.other, settings.routes.japanese)]
    short: list[str] = []
    first, filled = 0, 0.0
    for at, text in enumerate(documents):
        size = sizes[not text.isascii() and is_japanese(text[len(text) // 2 : len(text) // 2 + 100])]
        is_long = len(text) > 2 * size
        if not is_long:
            short.append(text)
            filled += len(text) / size
        if is_long or filled >= 1:
            if short:
                yield Batch("documents", short, first)
            short, first, filled = [], at + 1, 0
        if is_long:
            yield from _parts(text, at, settings, size)
    if short:
        yield Batch("documents", short, first)


def _parts(document: str, number: int, settings: Settings, size: float) -> Iterator[Batch]:
    japanese = is_japanese_throughout(document)
    for group in _groups(paragraphs(document, settings.line_breaks), size):
        if len(group[-1]) > 3 * size:
            yield from (Batch("sentences", each, number, japanese) for each in _groups(_split(group, settings), size))
        else:
            yield Batch("paragraphs", group, number, japanese)


def _groups(texts: list[str], size: float) -> Iterator[list[str]]:
    start = chars = 0
    for stop, text in enumerate(texts, 1):
        chars += len(text)
        if chars >= size or stop == len(texts):
            yield texts[start:stop]
            start, chars = stop, 0


def _split(found: list[str], settings: Settings) -> list[str]:
    # The script around each mark picks the Japanese rules, so the language is that of the other text.
    return split_paragraphs(found, "en" if settings.lang == "ja" else settings.lang, settings.abbreviations)


def put_back(head: list[Item], rest: Iterator[Item]) -> Iterator[Item]:
    """What was peeked at and then the rest, letting go of each item once it is read."""
    head.reverse()
    while head:
        yield head.pop()
    yield from rest
