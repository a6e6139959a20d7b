"""Cutting a stream of documents into pieces of work."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from markov_nlp.text.sentences import paragraphs, split_paragraphs
from markov_nlp.training.settings import Settings

Item = TypeVar("Item")


class Batch(NamedTuple):
    texts: list[tuple[int, str]]
    """Paragraphs, or else the sentences of one that was too long for a batch, each with its document's number."""
    is_split: bool
    chars: int

    def sentences(self, settings: Settings) -> list[tuple[int, str]]:
        if self.is_split:
            return self.texts
        return [
            (document, sentence)
            for document, run in groupby(self.texts, itemgetter(0))
            for sentence in split_paragraphs([text for _, text in run], settings.lang)
        ]


def make_batches(documents: Iterable[str], settings: Settings, size: int) -> Iterator[Batch]:
    """Batches of about `size` characters. Their sentences do not depend on `size`."""
    found = ((at, each) for at, text in enumerate(documents) for each in paragraphs(text, settings.line_breaks))
    for batch in _group(found, size, is_split=False):
        if batch.chars > 4 * size:
            yield from _group(batch.sentences(settings), size, is_split=True)
        else:
            yield batch


def _group(texts: Iterable[tuple[int, str]], size: int, is_split: bool) -> Iterator[Batch]:
    group, chars = [], 0
    for text in texts:
        group.append(text)
        chars += len(text[1])
        if chars >= size:
            yield Batch(group, is_split, chars)
            group, chars = [], 0
    if group:
        yield Batch(group, is_split, chars)


def put_back(head: list[Item], rest: Iterator[Item]) -> Iterator[Item]:
    """What was peeked at and then the rest, letting go of each item once it is read."""
    head.reverse()
    while head:
        yield head.pop()
    yield from rest
