"""A Doc's text, words and sentence boundaries, read from its arrays: a Token object costs more than scoring it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX, ORTH, SENT_START, SPACY
from spacy.tokens import Doc, Span

from markov_nlp.sentences import paragraphs, split_paragraphs
from markov_nlp.training import Settings

ATTRIBUTES = [ORTH, SPACY, IDX, SENT_START]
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
    arrays = [source.to_array(ATTRIBUTES) for source in sources]  # type: ignore[union-attr]
    token_edges = list(accumulate(map(len, arrays), initial=0))
    # From here on the tokens of all the sources stand in one row.
    orths, spaces, offsets, given = np.concatenate(arrays).view(np.int64).T
    pieces, words, sizes = _strings(sources, token_edges, orths, spaces)
    places = np.flatnonzero(sizes)  # (words,) into tokens
    word_edges = places.searchsorted(token_edges).tolist()
    before = np.append(0, sizes[places].cumsum()).data  # (words + 1,) characters so far, white space apart
    words, offsets, place_of = words[places], offsets[places], places.data
    annotated = given.any()
    flags = np.full(len(given), _CONTINUES)

    for source, (start, stop), (first, last) in zip(sources, pairwise(token_edges), pairwise(word_edges), strict=True):
        text = "".join(pieces[start:stop])
        found = paragraphs(text, settings.lang, settings.line_breaks)
        disturbed = settings.lang == "ja" and len(found) != len(paragraphs(text, "ja", "split"))
        edges, chars = [0], before[first]
        for sentence in split_paragraphs(found, settings.lang)[:-1]:
            chars += _size(sentence)
            word = bisect_left(before, chars, first, last)
            disturbed |= before[word] != chars
            if first + edges[-1] < word < last:
                edges.append(word - first)
                flags[place_of[word]] = _STARTS
        sent_starts, ours = flags[start:stop], edges
        if "sents" in source.doc.user_hooks:
            given[start:stop] = _hooked_starts(source)
            annotated = True
        if annotated and (theirs := given[start:stop])[1:].any():
            np.copyto(sent_starts, theirs, where=theirs != _UNSET)
            starts = places[first:last].searchsorted(np.flatnonzero(sent_starts == _STARTS) + start)
            edges = sorted({0, *starts.tolist()} - {last - first}) or [0]
        sent_starts[:1] = _STARTS
        own_offsets = offsets[first:last] - source.start_char if isinstance(source, Span) else offsets[first:last]
        whole = [*edges, last - first] if last > first else edges
        yield Layout(
            text, words[first:last].tolist(), own_offsets.tolist(), whole, edges != ours, disturbed, sent_starts
        )


def set_sentence_starts(doc: Doc, layout: Layout) -> None:
    doc.from_array([SENT_START], layout.sent_starts.view(np.uint64))  # type: ignore[arg-type]


def _strings(
    sources: Sequence[Doc | Span], token_edges: list[int], orths: np.ndarray, spaces: np.ndarray
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """For each token: its text with its trailing space, its text as a word, and that word's size."""
    distinct, kinds = np.unique(orths.view(np.uint64), return_inverse=True)
    # Docs may come with different vocabularies, so each string is asked of one that uses it.
    owners = np.empty(len(distinct), np.intp)
    owners[kinds] = np.repeat(np.arange(len(sources)), np.diff(token_edges))
    stores = [source.vocab.strings for source in sources]
    texts = [stores[owner][orth] for owner, orth in zip(owners.tolist(), distinct.tolist(), strict=True)]
    words = [text if text.isalpha() else " ".join(text.split()) for text in texts]
    pieces = np.array(texts + [text + " " for text in texts], object)[kinds + len(texts) * spaces]
    sizes = np.array([len(word) - word.count(" ") for word in words], np.intp)
    return pieces.tolist(), np.array(words, object)[kinds], sizes[kinds]


def _size(text: str) -> int:
    """The number of characters that are not white space: what unwrapping and splitting leave as it is."""
    return len(text) - text.count(" ") if text.isprintable() else len("".join(text.split()))


def _hooked_starts(source: Doc | Span) -> list[int]:
    starts = {sentence.start for sentence in source.doc.sents}
    return [_STARTS if token.i in starts else _CONTINUES for token in source]
