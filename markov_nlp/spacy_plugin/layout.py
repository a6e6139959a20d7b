"""A Doc's text, words and sentence boundaries, read from its arrays: a Token object costs more than scoring it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX, ORTH, SENT_START, SPACY
from spacy.tokens import Doc, Span

from markov_nlp.text.sentences import paragraphs, split_paragraphs
from markov_nlp.training import Settings

_STARTS, _UNSET, _CONTINUES = 1, 0, -1


class Layout(NamedTuple):
    """A word is a token that is not white space."""

    text: str
    words: list[str]
    offsets: list[int]
    """(words,) where each starts in the text."""
    edges: list[int]
    """(sentences + 1,) the word that starts each sentence, and then the number of words."""
    own_edges: bool
    """Whether an earlier component or the user put the boundaries elsewhere than `split_sentences` does."""
    disturbed: bool
    """Whether `split_sentences` cuts a word in two, or joins lines of Japanese, which may be wrapped inside one."""
    sent_starts: np.ndarray
    """(tokens,) the Doc's SENT_START, with what was unset filled in."""

    def sentence_spans(self) -> Iterable[tuple[int, int]]:
        """Where each sentence starts and ends in the text, with the white space after it."""
        return pairwise([0, *[self.offsets[word] for word in self.edges[1:-1]], len(self.text)])


def lay_out(sources: Sequence[Doc | Span], settings: Settings) -> Iterator[Layout]:
    """The layout of each Doc or Span. None is changed."""
    row = _Row(sources)
    ours, disturbed = row.split(settings)
    sent_starts = np.where(row.given == _UNSET, ours, row.given)
    sent_starts[row.first_tokens] = _STARTS
    opens = row.opens_sentence(sent_starts)
    moved = np.flatnonzero(opens != row.opens_sentence(ours)).searchsorted(row.word_edges).tolist()
    openers = np.flatnonzero(opens)
    sentence_edges, opening_words = openers.searchsorted(row.word_edges).tolist(), openers.tolist()
    for at, (first, last) in enumerate(pairwise(row.word_edges)):
        yield Layout(
            row.texts[at],
            row.words[first:last].tolist(),
            row.offsets[first:last].tolist(),
            [word - first for word in (*opening_words[sentence_edges[at] : sentence_edges[at + 1]], last)],
            moved[at] < moved[at + 1],
            disturbed[at],
            sent_starts[row.token_edges[at] : row.token_edges[at + 1]],
        )


def set_sentence_starts(doc: Doc, layout: Layout) -> None:
    doc.from_array([SENT_START], layout.sent_starts.view(np.uint64))  # type: ignore[arg-type]


def token_table(source: Doc | Span) -> np.ndarray:
    """(tokens, 4) each token's string id, trailing space, offset in the source's text and SENT_START."""
    table = source.to_array([ORTH, SPACY, IDX, SENT_START]).view(np.int64)  # type: ignore[union-attr]
    if isinstance(source, Span):
        table[:, 2] -= source.start_char
    if "sents" in source.doc.user_hooks:
        starts = {sentence.start for sentence in source.doc.sents}
        table[:, 3] = [_STARTS if token.i in starts else _CONTINUES for token in source]
    return table


class _Row:
    """The tokens of many Docs or Spans, one after another, so that NumPy handles them all at once."""

    def __init__(self, sources: Sequence[Doc | Span]) -> None:
        tables = list(map(token_table, sources))
        self.token_edges = list(accumulate(map(len, tables), initial=0))  # (sources + 1,)
        self.first_tokens = [start for start, stop in pairwise(self.token_edges) if start < stop]
        orths, spaces, offsets, self.given = np.concatenate(tables).T  # (tokens,)
        strings, kinds = self._strings(sources, orths)

        pieces = np.array(strings + [string + " " for string in strings], object)[kinds + len(strings) * spaces]
        self.texts = ["".join(pieces[start:stop].tolist()) for start, stop in pairwise(self.token_edges)]

        words = [string if string.isalpha() else " ".join(string.split()) for string in strings]
        sizes = np.array([len(word) - word.count(" ") for word in words], np.intp)[kinds]
        self.places = np.flatnonzero(sizes)  # (words,) into tokens
        self.word_edges: list[int] = self.places.searchsorted(self.token_edges).tolist()  # (sources + 1,)
        self.words, self.offsets = np.array(words, object)[kinds[self.places]], offsets[self.places]
        self.chars_before = np.append(0, sizes[self.places].cumsum())  # (words + 1,) white space apart

    def split(self, settings: Settings) -> tuple[np.ndarray, list[bool]]:
        """(tokens,) SENT_START as `split_sentences` has it, and (sources,) whether that disturbs the words."""
        chars_before, openers, disturbed = self.chars_before.data, [], []
        for text, (first, last) in zip(self.texts, pairwise(self.word_edges), strict=True):
            found = paragraphs(text, settings.line_breaks)
            disturbed.append(settings.lang == "ja" and len(found) != len(paragraphs(text, "split")))
            chars = chars_before[first]
            for sentence in split_paragraphs(found, settings.lang)[:-1]:
                chars += _size(sentence)
                word = bisect_left(chars_before, chars, first, last)
                disturbed[-1] |= chars_before[word] != chars
                if word < last:
                    openers.append(word)
        sent_starts = np.full(len(self.given), _CONTINUES)
        sent_starts[self.first_tokens] = sent_starts[self.places[openers]] = _STARTS
        return sent_starts, disturbed

    def opens_sentence(self, sent_starts: np.ndarray) -> np.ndarray:
        """(words,) whether each starts a sentence, or follows white space that does."""
        opens = np.zeros(len(self.places) + 1, bool)
        opens[self.places.searchsorted(np.flatnonzero(sent_starts == _STARTS))] = True
        return opens[:-1]

    def _strings(self, sources: Sequence[Doc | Span], orths: np.ndarray) -> tuple[list[str], np.ndarray]:
        """The distinct texts of the tokens, and (tokens,) which one each has."""
        distinct, kinds = np.unique(orths.view(np.uint64), return_inverse=True)
        # Docs may come with different vocabularies, so each string is asked of one that uses it.
        owners = np.empty(len(distinct), np.intp)
        owners[kinds] = np.repeat(np.arange(len(sources)), np.diff(self.token_edges))
        stores = [source.vocab.strings for source in sources]
        return [stores[owner][orth] for owner, orth in zip(owners.tolist(), distinct.tolist(), strict=True)], kinds


def _size(text: str) -> int:
    """The number of characters that are not white space: what unwrapping and splitting leave as it is."""
    return len(text) - text.count(" ") if text.isprintable() else len("".join(text.split()))
