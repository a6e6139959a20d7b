"""How a corpus's Japanese words are read, found by analysing a few places where each one stands."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import jaconv
import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import GAPS, Corpus
from markov_nlp.index.ngrams import spread, stable_order
from markov_nlp.training import Settings
from markov_nlp.training.morphology import morphemes

_SMALL = "ャュョァィゥェォヮ"
"""These join the kana before them in one mora."""
_KATAKANA_WORD = re.compile("[ァ-ヺー]+")
_DEPENDENT = re.compile("助詞|助動詞|記号|.*(接尾|非自立|名詞,特殊)")
"""IPADIC's tags for what leans on the word before it."""
_REACHES = (1, 6)
"""Tokens of context on each side: few at first, and more for the words that were then cut otherwise."""
_SHORT_CHARS = 2
_USES_OF_SHORT, _USES_OF_LONG = 8, 2
"""Nearly all the words with several readings or parts of speech are short."""


class Use(NamedTuple):
    """A word in one place."""

    reading: str
    """In katakana; empty if unknown."""
    leans_back: bool
    """Whether it is a particle, an auxiliary, a suffix, a dependent word, する or a mark."""
    is_prefix: bool


def to_katakana(text: str) -> str:
    return jaconv.hira2kata(unicodedata.normalize("NFKC", text))


def as_reading(text: str) -> str:
    """The text in katakana if it is all kana, and else empty."""
    return katakana if _KATAKANA_WORD.fullmatch(katakana := to_katakana(text).replace("・", "")) else ""


def count_morae(reading: str) -> int:
    return sum(kana not in _SMALL for kana in reading)


def vowels(reading: str) -> str:
    """One letter for each mora: a, i, u, e or o, n for ン, and q for ッ."""
    found = ""
    for kana in reading:
        found = found[: -1 if kana in _SMALL else None] + (found[-1:] if kana == "ー" else _vowel(kana))
    return found


@cache
def _vowel(kana: str) -> str:
    return "q" if kana == "ッ" else unicodedata.name(kana)[-1].lower()


def sample_uses(
    corpus: Corpus, settings: Settings, wanted: NDArray[np.bool_], start: int = 0, step: int = 2
) -> dict[int, list[Use]]:
    """Some uses, from position `start` on, of the words marked in `wanted` (vocabulary,).

    A word that is `step` times as common gets one more.
    """
    uses: dict[int, list[Use]] = defaultdict(list)
    positions = _sample(corpus, wanted, start, step)
    for reach in _REACHES:
        for first, stop, sampled in _snippets(corpus, positions, reach):
            for word, use in _analyse(corpus, settings, first, stop, sampled):
                uses[word].append(use)
        positions = positions[~np.isin(corpus.ids[positions], list(uses))]
    return dict(uses)


def _sample(corpus: Corpus, wanted: NDArray[np.bool_], start: int, step: int) -> NDArray[np.int64]:
    """Sorted positions: a few of each word's, evenly spaced."""
    positions = np.flatnonzero(wanted[corpus.ids[start:]]) + start
    ids = corpus.ids[positions]
    counts = np.bincount(ids, minlength=len(wanted))
    most = np.where(corpus.word_lengths <= _SHORT_CHARS, _USES_OF_SHORT, _USES_OF_LONG)
    taken = np.minimum(np.ceil(np.log2(counts + 1) / np.log2(step)).astype(np.int64), most)
    nth, word = spread(np.zeros_like(taken), taken)
    rows = (counts.cumsum() - counts)[word] + nth * counts[word] // taken[word]
    return np.sort(positions[stable_order(ids)[rows]])


def _snippets(corpus: Corpus, positions: NDArray[np.int64], reach: int) -> Iterator[tuple[int, int, list[int]]]:
    """The start and stop of the stretches of sentences around these positions, and the positions in each."""
    sentences = corpus.ends.searchsorted(positions)
    firsts = np.maximum(positions - reach, corpus.starts[sentences]).tolist()
    stops = np.minimum(positions + reach + 1, corpus.ends[sentences]).tolist()
    places, begun = positions.tolist(), 0
    for at, stop in enumerate(stops, 1):
        if at == len(stops) or firsts[at] > stop:
            yield firsts[begun], stop, places[begun:at]
            begun = at


def _analyse(
    corpus: Corpus, settings: Settings, first: int, stop: int, sampled: list[int]
) -> Iterator[tuple[int, Use]]:
    """The sampled words of a snippet, unless the analyser's cuts miss a word's edges."""
    ids = corpus.ids[first:stop].tolist()
    pieces = [GAPS[gap] + corpus.words[word] for gap, word in zip(corpus.gaps[first:stop].tolist(), ids, strict=True)]
    found = morphemes("".join(pieces), settings)
    edges = list(accumulate(map(len, pieces), initial=0))
    cuts = {edge: at for at, edge in enumerate(accumulate((len(m.space + m.text) for m in found), initial=0))}
    for at in (position - first for position in sampled):
        if edges[at] in cuts and edges[at + 1] in cuts:
            parts = found[cuts[edges[at]] : cuts[edges[at + 1]]]
            readings = [as_reading(part.text) or as_reading(part.reading) for part in parts]
            # IPADIC calls the し of 勉強して independent.
            leans_back = bool(_DEPENDENT.match(parts[0].tag)) or parts[0].inflection.startswith("サ変・")
            is_prefix = parts[-1].tag.startswith("接頭詞")
            yield ids[at], Use("".join(readings) if all(readings) else "", leans_back, is_prefix)
