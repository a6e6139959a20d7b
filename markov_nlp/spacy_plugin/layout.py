"""Where the words and sentences of Docs lie, read from their arrays: a Token object costs more than scoring it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, ORTH, SENT_START, SPACY
from spacy.tokens import Doc, Span

from markov_nlp.corpus import GAPS
from markov_nlp.training import Settings
from markov_nlp.training.batches import sentences_of

_STARTS, _UNSET, _CONTINUES = 1, 0, -1

_SPLIT: WeakKeyDictionary[Doc, tuple[str, object, list[str]]] = WeakKeyDictionary()
"""A Doc's text, and its sentences under some rules. A Doc is learned just after it passes through the pipeline."""


class Layout:
    """Docs or Spans in a row, so that NumPy handles them all at once. A word is a token that is not white space.

    Places are counted in letters, the characters that are not white space, which splitting sentences leaves alone.
    """

    def __init__(self, sources: Sequence[Doc | Span], settings: Settings) -> None:
        self._token_edges = list(accumulate(map(len, sources), initial=0))  # (sources + 1,)
        offsets, given = np.concatenate(list(map(token_table, sources))).T  # (tokens,)
        self.texts, self.sentences = zip(*_split(sources, settings), strict=True)
        """Each text, and its sentences as training finds them."""
        self._text = "".join(self.texts)
        self._chars = np.frombuffer(f"{self._text} ".encode("utf-32-le"), "<U1")
        self._letters = np.flatnonzero(~np.strings.isspace(self._chars))  # (letters,) into the text

        bases = np.repeat(list(accumulate(map(len, self.texts[:-1]), initial=0)), np.diff(self._token_edges))
        before = np.append(self._letters.searchsorted(offsets + bases), len(self._letters))  # (tokens + 1,) in letters
        word_tokens = np.flatnonzero(np.diff(before))
        self._before = np.append(before[word_tokens], before[-1])  # (words + 1,) in letters
        self.offsets = self._letters[self._before[:-1]] - bases[word_tokens]
        """(words,) where each starts in its own text."""
        self.word_edges: list[int] = word_tokens.searchsorted(self._token_edges).tolist()
        """(sources + 1,) the first word of each."""

        cuts = np.cumsum([0, *map(_count_letters, chain.from_iterable(self.sentences))])
        openers = self._before.searchsorted(cuts)  # (sentences + 1,) into words
        first_tokens = [start for start, stop in pairwise(self._token_edges) if start < stop]
        ours = np.full(len(given), _CONTINUES)
        ours[word_tokens[openers[~np.isin(openers, self.word_edges, kind="table")]]] = _STARTS
        self._sent_starts = np.where(given == _UNSET, ours, given)
        self._sent_starts[first_tokens] = ours[first_tokens] = _STARTS
        self.opens = _opens(word_tokens, self._sent_starts)
        """(words,) whether each starts a sentence."""
        self.has_own_edges = self._holding(np.flatnonzero(self.opens != _opens(word_tokens, ours)))
        """The sources in which an earlier component or the user put the boundaries elsewhere than training would."""
        self.has_cut_word = self._holding(openers[self._before[openers] != cuts] - 1)
        """The sources in which training ends a sentence inside a word."""

    def set_sentence_starts(self, docs: Sequence[Doc]) -> None:
        for doc, (start, stop) in zip(docs, pairwise(self._token_edges), strict=True):
            doc.from_array([SENT_START], self._sent_starts[start:stop].view(np.uint64))  # type: ignore[arg-type]

    def words(self) -> tuple[list[str], bytes]:
        """(words,) the surfaces, and the spacing before each as an index into GAPS."""
        text, starts, stops = self._text, self._letters[self._before[:-1]], self._letters[self._before[1:] - 1] + 1
        words = [text[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]
        for merged in np.flatnonzero(stops - starts != np.diff(self._before)).tolist():
            words[merged] = " ".join(words[merged].split())
        following = self._chars[np.roll(stops, 1)]  # (words,) the character after the word before
        gaps = np.strings.isspace(following).astype(np.uint8)
        for code, gap in enumerate(GAPS[2:], 2):
            if gap in text:
                gaps[following == gap] = code
        return words, gaps.tobytes()

    def _holding(self, words: NDArray[np.intp]) -> set[int]:
        return set((np.searchsorted(self.word_edges, words, "right") - 1).tolist()) if len(words) else set()


def token_table(source: Doc | Span) -> NDArray[np.int64]:
    """(tokens, 2) each token's offset in the source's text, and its SENT_START."""
    table = source.to_array([IDX, SENT_START]).view(np.int64)  # type: ignore[union-attr]
    if isinstance(source, Span):
        table[:, 0] -= source.start_char
    if "sents" in source.doc.user_hooks:
        starts = {sentence.start for sentence in source.doc.sents}
        table[:, 1] = [_STARTS if token.i in starts else _CONTINUES for token in source]
    return table


def _split(sources: Sequence[Doc | Span], settings: Settings) -> Iterator[tuple[str, list[str]]]:
    rules = settings.lang, settings.line_breaks, settings.abbreviations
    known = [_SPLIT.get(source) if isinstance(source, Doc) else None for source in sources]
    texts = _texts([source for source, found in zip(sources, known, strict=True) if not found])
    for source, found in zip(sources, known, strict=True):
        text = found[0] if found else next(texts)
        sentences = found[2] if found and found[1] == rules else sentences_of(text, settings)
        if isinstance(source, Doc):
            _SPLIT[source] = text, rules, sentences
        yield text, sentences


def _texts(sources: Sequence[Doc | Span]) -> Iterator[str]:
    """What `text_with_ws` gives, several times faster."""
    orths, spaces = np.concatenate([source.to_array([ORTH, SPACY]) for source in sources]).T  # type: ignore[union-attr]
    distinct, kinds = np.unique(orths, return_inverse=True)
    # Docs may come with different vocabularies, so each string is asked of one that uses it.
    owners = np.empty(len(distinct), np.intp)
    owners[kinds] = np.repeat(np.arange(len(sources)), list(map(len, sources)))
    strings = [
        sources[owner].vocab.strings[orth] for owner, orth in zip(owners.tolist(), distinct.tolist(), strict=True)
    ]
    strings += [string + " " for string in strings]
    pieces = np.array(strings, object)[kinds + len(distinct) * (spaces > 0)].tolist()
    for start, stop in pairwise(accumulate(map(len, sources), initial=0)):
        yield "".join(pieces[start:stop])


def _opens(word_tokens: NDArray[np.intp], sent_starts: NDArray[np.int64]) -> NDArray[np.bool_]:
    """(words,) whether each starts a sentence, or follows white space that does."""
    opens = np.zeros(len(word_tokens) + 1, bool)
    opens[word_tokens.searchsorted(np.flatnonzero(sent_starts == _STARTS))] = True
    return opens[:-1]


def _count_letters(text: str) -> int:
    return len(text) - text.count(" ") if text.isprintable() else len("".join(text.split()))
