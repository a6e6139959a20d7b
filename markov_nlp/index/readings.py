"""How each word of a vocabulary sounds, as columns for verse. What is not known for sure is never guessed."""

import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from markov_nlp.corpus import Corpus
from markov_nlp.errors import InputError
from markov_nlp.index import kana, phones
from markov_nlp.index.joints import joined_words
from markov_nlp.text.brackets import PAIRS
from markov_nlp.text.scripts import fold
from markov_nlp.training import Settings

UNKNOWN = -1

_SPOKEN_MARKS = frozenset("#%&@/§‰")
_NEVER_FIRST = tuple("ァィゥェォャュョヮッンー")
RHYMING_MORAE = 2
_LEAN_FORWARD = frozenset({"a", "an", "the", "my", "your", "our", "their", "its", "and", "or", "nor", "of"})
"""No reader would end a line on these."""
_MISREAD = (("一", "人"), ("二", "人"))
"""IPADIC reads these part by part, which gives イチニン for ひとり."""

Joined = dict[tuple[int, int], tuple[int, str]]


class _Word(NamedTuple):
    beats: int = UNKNOWN
    can_open: bool = False
    can_close: bool = False
    initial: str = ""
    rhyme: str = ""
    sound: str = ""


class Readings:
    """All arrays are (vocabulary,). An empty string means that a word has none, or that it is not known."""

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        if settings.lang not in ("ja", "en"):
            raise InputError(f"readings are known for Japanese and English only, and this model is {settings.lang!r}")
        if settings.tokenizer == "char":
            raise InputError(
                "readings belong to words, and this model is of characters; train it with another tokenizer"
            )
        words, joined = _japanese(corpus, settings) if settings.lang == "ja" else _english(corpus)
        beats, can_open, can_close, initials, rhymes, sounds = zip(*words, strict=True)
        self.beats = np.array(beats, np.int32)
        """Morae or syllables: 0 for punctuation, and UNKNOWN with no reading or with several that differ in count."""
        self.can_open = np.array(can_open)
        """Whether a line may begin with it."""
        self.can_close = np.array(can_close)
        """Whether a line may end after it."""
        self.initials = np.array(initials, "U1")
        """The first katakana, or the first letter in lower case."""
        self.rhymes = np.array(rhymes, object)
        """The vowels of the last two morae, or the phones from the last stressed vowel on."""
        self.sounds = np.array(sounds, object)
        """The reading in katakana, or the phones."""
        self.joined = joined
        """For two ids that are written as one word: the beats that the second adds, or UNKNOWN, and their rhyme."""


def _mark(text: str) -> _Word | None:
    """What silent punctuation is, and BOUNDARY too; None for anything else."""
    is_silent = all(unicodedata.category(char)[0] == "P" for char in text) and _SPOKEN_MARKS.isdisjoint(fold(text))
    return _Word(0, can_close=text not in PAIRS or PAIRS[text] == text) if is_silent else None


def _agreed(values: Iterable[str]) -> str:
    return distinct.pop() if len(distinct := set(values)) == 1 else ""


def _japanese(corpus: Corpus, settings: Settings) -> tuple[list[_Word], Joined]:
    marks = [None if word.isalnum() else _mark(word) for word in corpus.words]
    uses = kana.sample_uses(corpus, settings, np.array([mark is None for mark in marks]))
    words = [mark or _japanese_word(corpus.words[word], uses.get(word, [])) for word, mark in enumerate(marks)]
    index = corpus.index
    return words, {(index[a], index[b]): (UNKNOWN, "") for a, b in _MISREAD if a in index and b in index}


def _japanese_word(text: str, uses: list[kana.Use]) -> _Word:
    readings = {use.reading for use in uses} or {kana.as_reading(text)}
    counts = set(map(kana.count_morae, readings))
    if "" in readings or len(counts) > 1 or text.isdigit():  # IPADIC would read １０ digit by digit
        return _Word()
    leans_back = any(use.leans_back for use in uses) or any(each.startswith(_NEVER_FIRST) for each in readings)
    return _Word(
        counts.pop(),
        can_open=bool(uses) and not leans_back,
        can_close=not any(use.is_prefix for use in uses),
        initial=_agreed(reading[0] for reading in readings),
        rhyme=_agreed(kana.vowels(reading)[-RHYMING_MORAE:] for reading in readings),
        sound=_agreed(readings),
    )


def _english(corpus: Corpus) -> tuple[list[_Word], Joined]:
    words = [_mark(text) or _english_word(text, phones.pronunciations(text)) for text in corpus.words]
    joined = {}
    for first, second in {pair for ids in joined_words(corpus) for pair in pairwise(ids)}:
        stem, ending = corpus.words[first], corpus.words[second]
        whole = _english_word(stem + ending, phones.joined_pronunciations(stem, ending))
        is_known = whole.beats >= words[first].beats > 0
        joined[first, second] = (whole.beats - words[first].beats, whole.rhyme) if is_known else (UNKNOWN, "")
    return words, joined


def _english_word(text: str, pronunciations: list[str]) -> _Word:
    counts = set(map(phones.count_syllables, pronunciations))
    # The dictionary has 's and 'm as if they stood alone, but what they add depends on the word before.
    if len(counts) != 1 or fold(text) in ("'s", "'m") or not (syllables := counts.pop()):
        return _Word()
    initial = next(filter(str.isalnum, fold(text)), "")
    return _Word(
        syllables, True, fold(text) not in _LEAN_FORWARD, initial, phones.rhyme(pronunciations), _agreed(pronunciations)
    )
