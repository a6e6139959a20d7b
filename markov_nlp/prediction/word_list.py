"""The vocabulary as people type it: whole words, in any letter case, and Japanese words by their kana."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus
from markov_nlp.index.joints import joined_words
from markov_nlp.prediction.prefixes import Prefixes
from markov_nlp.text.scripts import HIRAGANA, KANJI, KATAKANA, fold, fold_letters, is_unspaced
from markov_nlp.training import Settings

_LEAST_ALONE = 0.02
"""A token that stands alone in less than this share of its uses is only a piece, as `ca` and `n't` are."""
_TRUST_IN_TYPING = 20
"""Another spelling must be this many times as common to replace the one typed."""
_SAMPLING = 32
"""Sparser than for verse: a reading that is missed costs only a suggestion."""
_KANA_BEGUN_BY = {
    "k": "かきくけこっ", "g": "がぎぐげご", "s": "さしすせそっ", "z": "ざじずぜぞ", "j": "じ",
    "t": "たちつてとっ", "c": "ちっ", "d": "だぢづでど", "n": "なにぬねのん", "m": "まみむめも",
    "h": "はひふへほ", "f": "ふ", "b": "ばびぶべぼ", "p": "ぱぴぷぺぽっ",
    "y": "やゆよ", "r": "らりるれろ", "w": "わを",
}  # fmt: skip
_READING = f"([{HIRAGANA}ー]+)(?:([{''.join(_KANA_BEGUN_BY)}])[hsy]?)?"

folded = lru_cache(maxsize=16_384)(fold)
"""Each key folds dozens of common words."""


class _Extent(NamedTuple):
    """How much of a growing corpus an index has read."""

    words: int = 1
    positions: int = 0


class WordList:
    def __init__(self, corpus: Corpus, settings: Settings, earlier: WordList | None = None) -> None:
        """`earlier` is that of a corpus which this one begins with. Only the rest is read."""
        self.corpus, self._settings = corpus, settings
        self._extent = _Extent(len(corpus.words), len(corpus.ids))
        done = earlier._extent if earlier else _Extent()
        words, ids = corpus.words[done.words :], list(range(done.words, len(corpus.words)))
        # In a model of characters, every word is of several tokens, and the next character is what is wanted.
        joined = Counter() if settings.tokenizer == "char" else joined_words(corpus, done.positions)

        self._uses = np.bincount(corpus.ids[done.positions :], minlength=len(corpus.words))
        self._uses_alone = self._uses.copy()
        if earlier:
            self._uses[: done.words] += earlier._uses
            self._uses_alone[: done.words] += earlier._uses_alone
        self.longer: dict[str, tuple[tuple[str, ...], ...]] = dict(earlier.longer) if earlier else {}
        """The words of several tokens, by their first."""
        keys, heads = list(map(fold, words)), ids.copy()
        for piece_ids, uses in joined.items():
            for piece in piece_ids:
                self._uses_alone[piece] -= uses
            pieces = tuple(corpus.words[piece] for piece in piece_ids)
            if pieces not in (known := self.longer.get(pieces[0], ())):
                self.longer[pieces[0]] = (*known, pieces)
                keys.append(fold("".join(pieces)))
                heads.append(piece_ids[0])
        self._pieces = set(np.flatnonzero(self._uses_alone < _LEAST_ALONE * self._uses).tolist())

        self.exact: Prefixes = (earlier.exact if earlier else Prefixes.empty()).plus(words, ids)
        """Tokens as they are written."""
        self.by_spelling: Prefixes = (earlier.by_spelling if earlier else Prefixes.empty()).plus(keys, heads)
        """Tokens and longer words without regard to case or apostrophe. A word stands for its first token."""
        self._by_kana: tuple[Prefixes, _Extent] = earlier._by_kana if earlier else (Prefixes.empty(), _Extent())

    def stands_alone(self, token: str) -> bool:
        """Whether this is a known token, and a word by itself."""
        word = self.corpus.index.get(token)
        return word is not None and word not in self._pieces

    def ends_in_word(self, tokens: list[str]) -> bool:
        """Whether these tokens end with a known word, of one token or of several."""
        endings = (tuple(tokens[at:]) for at in range(len(tokens) - 1))
        return self.stands_alone(tokens[-1]) or any(ending in self.longer.get(ending[0], ()) for ending in endings)

    def respelled(self, token: str) -> str:
        """The token of the vocabulary that a typed one most likely means: `I` for `i`, or `n’t` for `n't`."""
        if token in self.corpus.index and (token.istitle() or is_unspaced(token[0])):
            return token
        words, key = self.corpus.words, folded(token)
        spellings = [word for word in self.by_spelling.equal(key) if folded(words[word]) == key]
        odds = {words[word]: self._uses[word] * (_TRUST_IN_TYPING if words[word] == token else 1) for word in spellings}
        return max(odds, key=odds.__getitem__, default=token)

    def read_as(self, typed: str) -> NDArray[np.int64]:
        """The ids of the words in kanji or katakana whose reading starts with `typed`, if that is hiragana.

        It may end in the consonant of one more kana, as an input method shows after every other key: `てんk`.
        """
        if typed.isascii() or not (found := re.fullmatch(_READING, normalize("NFKC", typed))):
            return np.empty(0, np.int64)
        by_kana, done = self._by_kana
        if done != self._extent:
            by_kana = by_kana.plus(*self._readings(done))
            self._by_kana = by_kana, self._extent
        if not found[2]:
            return by_kana.matches(found[1])
        beginnings = [found[1] + kana for kana in _KANA_BEGUN_BY[found[2]]]
        return np.concatenate([index.matches(each) for each in beginnings for index in (by_kana, self.by_spelling)])

    def _readings(self, done: _Extent) -> tuple[list[str], list[int]]:
        from markov_nlp.index.kana import as_reading, sample_uses

        written = re.compile(f"[{KANJI}{KATAKANA}]").search
        found, has_kanji = set(), np.zeros(len(self.corpus.words), bool)
        for word, text in enumerate(self.corpus.words[done.words :], done.words):
            if written(text):
                found.add((reading := as_reading(text), word))
                has_kanji[word] = not reading
        for word, uses in sample_uses(self.corpus, self._settings, has_kanji, done.positions, _SAMPLING).items():
            found.update((use.reading, word) for use in uses)
        readings = sorted(each for each in found if each[0])
        return [fold_letters(reading) for reading, _ in readings], [word for _, word in readings]
