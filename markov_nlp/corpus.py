"""The one truth behind a model: a vocabulary, and arrays of token ids, spacing, weights and origins."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from markov_nlp.errors import InputError
from markov_nlp.origins import Origins, renumbered

BOUNDARY = 0
"""The id after every sentence. As a follower it is END; in a context it is BEGIN."""

GAPS = ("", " ", "\u3000", "\u00a0", "\u202f")
"""The spacing that can stand before a token. Model files store indexes into this tuple."""

MAX_TOKENS = 500_000_000

_GAP_OF = {gap: code for code, gap in enumerate(GAPS)}


def gap_code(space: str) -> int:
    """The index in GAPS for a run of white space: its first character, or else a plain space."""
    return _GAP_OF.get(space[:1], 1)


@dataclass(frozen=True, eq=False)
class Corpus:
    """Tokenized sentences. Nothing here is ever changed in place, so threads share a corpus freely."""

    words: list[str]
    """(vocabulary,) surfaces by id, in order of first use. `words[BOUNDARY]` is the empty string."""
    ids: NDArray[np.int32]
    """(positions,) every sentence's token ids, each sentence followed by BOUNDARY. No sentence is empty."""
    gaps: NDArray[np.uint8]
    """(positions,) the spacing before each token, as an index into GAPS; 0 at a sentence's edges."""
    weights: NDArray[np.float64] | None = None
    """(sentences,) or None where all weigh 1."""
    given_origins: Origins | None = None
    """None where nothing is known of them."""

    @classmethod
    def from_sentences(cls, sentences: Iterable[Iterable[tuple[str, str]]]) -> Corpus:
        """Encode sentences of (surface, white space before it) pairs."""
        index = {"": BOUNDARY}
        ids, gaps = array("i"), bytearray()
        for sentence in sentences:
            first = len(ids)
            for text, space in sentence:
                ids.append(index.setdefault(text, len(index)))
                gaps.append(gap_code(space))
            if len(ids) > first:
                gaps[first] = 0
                ids.append(BOUNDARY)
                gaps.append(0)
        return cls(list(index), np.array(ids, np.int32), np.array(gaps, np.uint8))

    @classmethod
    def concatenate(cls, parts: Iterable[Corpus]) -> Corpus:
        """Join corpora, one at a time. The first keeps its ids and positions."""
        index = {"": BOUNDARY}
        ids, gaps, weights, origins = array("i"), bytearray(), [], []
        for part in parts:
            if len(ids) + len(part.ids) > MAX_TOKENS:
                raise InputError(f"the text has over {MAX_TOKENS:,} tokens, the most for one model; train on less")
            if ids:
                new_ids = np.array([index.setdefault(word, len(index)) for word in part.words], np.int32)
                ids.frombytes(new_ids.take(part.ids).tobytes())
            else:
                index = part.index.copy()
                ids.frombytes(part.ids.tobytes())
            gaps += part.gaps.tobytes()
            weights.append(np.ones(len(part)) if part.weights is None else part.weights)
            origins.append(part.given_origins or len(part))
        arrays = np.frombuffer(ids, np.int32), np.frombuffer(gaps, np.uint8), _uneven(weights)
        joined = cls(list(index), *arrays, _joined(origins))
        joined.__dict__["index"] = index
        return joined

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.ends)

    def __reduce__(self) -> tuple[type[Corpus], tuple[object, ...]]:
        return Corpus, (self.words, self.ids, self.gaps, self.weights, self.given_origins)

    @property
    def token_count(self) -> int:
        return len(self.ids) - len(self)

    @cached_property
    def index(self) -> dict[str, int]:
        """The id of each word."""
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def ends(self) -> NDArray[np.int64]:
        """(sentences,) the position of each sentence's BOUNDARY."""
        return np.flatnonzero(self.ids == BOUNDARY)

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        """(sentences,) the position of each sentence's first token."""
        return np.append(0, self.ends + 1)[:-1]

    @cached_property
    def origins(self) -> Origins:
        return self.given_origins or Origins.of_one(len(self))

    @property
    def source_names(self) -> list[str]:
        """In order of first use. Text that was given no name has the source ""."""
        return self.origins.sources.names

    @cached_property
    def sentence_sources(self) -> NDArray[np.int32]:
        """(sentences,) into `source_names`."""
        return self.origins.per_sentence(self.origins.sources.codes)

    @cached_property
    def position_weights(self) -> NDArray[np.float64] | None:
        """(positions,) the weight of the sentence at each position."""
        return None if self.weights is None else np.repeat(self.weights, self.ends - self.starts + 1)

    @cached_property
    def word_counts(self) -> NDArray[np.int64]:
        """(vocabulary,) how often each word stands here, whatever its sentences weigh."""
        counts = np.zeros(len(self.words), np.int64)
        np.add.at(counts, self.ids, 1)  # bincount would first copy the ids to a wider type
        return counts

    @cached_property
    def word_lengths(self) -> NDArray[np.int32]:
        """(vocabulary,) in characters."""
        return np.fromiter(map(len, self.words), np.int32, len(self.words))

    @cached_property
    def word_prints(self) -> NDArray[np.uint32]:
        """(vocabulary,) a hash that adds up over characters, so a text's sum ignores how it was tokenized."""
        codes = np.frombuffer("".join(self.words).encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.uint64)
        mixed = (codes * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)
        totals = np.append(np.uint64(0), np.cumsum((mixed * mixed) >> np.uint64(32)))
        return np.diff(totals[np.cumsum(self.word_lengths)], prepend=np.uint64(0)).astype(np.uint32)

    @cached_property
    def sentence_prints(self) -> NDArray[np.uint32]:
        """(sentences,) the sum of each sentence's word prints, modulo 2 ** 32."""
        return np.add.reduceat(self.word_prints[self.ids], self.starts, dtype=np.uint32)

    def symbols(self, positions: NDArray[np.integer] | slice) -> NDArray[np.int64]:
        """The token and spacing at each position, as one number: `id * len(GAPS) + gap`."""
        return self.ids[positions].astype(np.int64) * len(GAPS) + self.gaps[positions]

    def text(self, sentence: int) -> str:
        span = slice(self.starts[sentence], self.ends[sentence])
        pairs = zip(self.gaps[span].tolist(), self.ids[span].tolist(), strict=True)
        return "".join([GAPS[gap] + self.words[word] for gap, word in pairs])

    def texts(self) -> list[str]:
        """Every sentence's text, far sooner than one at a time."""
        spelled = np.array([gap + word for word in self.words for gap in GAPS], object)
        spelled[BOUNDARY] = "\0"
        return "".join(spelled[self.symbols(slice(None))].tolist()).split("\0")[:-1]

    def frequencies(self) -> Counter[str]:
        counts = self.word_counts if self.weights is None else np.bincount(self.ids, self.position_weights)
        return Counter(dict(zip(self.words[1:], counts[1:].tolist(), strict=True)))

    def named(self, source: str) -> Corpus:
        """The same sentences, all from this source."""
        return replace(self, given_origins=Origins.of_one(len(self), source))

    def weighted(self, total: float) -> Corpus:
        """The same sentences, their weights scaled to sum to `total`."""
        weights = np.ones(len(self)) if self.weights is None else self.weights
        return replace(self, weights=weights * (total / weights.sum()))

    def select(self, kept: NDArray[np.bool_]) -> Corpus:
        """The sentences marked in `kept` (sentences,), as if no other had ever been read."""
        sentences = np.flatnonzero(kept)
        starts, lengths = self.starts[sentences], self.ends[sentences] - self.starts[sentences] + 1
        positions: NDArray
        if 4 * len(sentences) > len(self):
            positions = np.repeat(kept, self.ends - self.starts + 1)
        else:  # a small part should not cost a pass over the whole
            positions = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
        weights = None if self.weights is None else _uneven([self.weights[kept]])
        sizes = self.origins.sizes
        origins = self.origins.resized(np.diff(np.searchsorted(sentences, np.cumsum(sizes)), prepend=0))
        return Corpus(self.words, self.ids[positions], self.gaps[positions], weights, origins).compacted()

    def compacted(self) -> Corpus:
        """The same sentences with unused words dropped and the rest numbered in order of first use."""
        words, ids = renumbered(self.words, self.ids, keep=1)
        return replace(self, words=words, ids=ids)

    def latest_copies(self, others: Corpus) -> NDArray[np.bool_]:
        """(sentences,) the latest copy of each of the other corpus's sentences, which must all be here."""
        is_similar = np.isin(self.sentence_prints, others.sentence_prints)
        copies = defaultdict(list)
        for sentence, text in zip(np.flatnonzero(is_similar).tolist(), self.select(is_similar).texts(), strict=True):
            copies[text].append(sentence)
        found = np.zeros(len(self), bool)
        for text in others.texts():
            if not copies.get(text):
                how = "was learned fewer times than that" if text in copies else "was never learned"
                raise InputError(f"cannot forget {text[:80]!r}: that sentence {how}; nothing was changed")
            found[copies[text].pop()] = True
        return found


def _joined(origins: list[Origins | int]) -> Origins | None:
    """A number stands for so many sentences of unknown origin."""
    if all(isinstance(part, int) for part in origins):
        return None
    return Origins.concatenate([Origins.of_one(part) if isinstance(part, int) else part for part in origins])


def _uneven(weights: list[NDArray[np.float64]]) -> NDArray[np.float64] | None:
    """The weights joined, or None if all are 1."""
    return np.concatenate(weights) if any((part != 1).any() for part in weights) else None
