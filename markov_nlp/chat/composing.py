"""New sentences around a word of the message, from a word chain over the turns that the bot may say."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import accumulate, compress, groupby
from random import Random
from zlib import crc32

from markov_nlp.chat.answers import Step
from markov_nlp.chat.turns import Dialogue, key_of
from markov_nlp.corpus import Corpus
from markov_nlp.errors import EmptyCorpusError, NoSentenceError
from markov_nlp.generation import ControlOptions
from markov_nlp.model import Model
from markov_nlp.text.scripts import fold
from markov_nlp.text.sentences import split_sentences
from markov_nlp.training import Analyzer
from markov_nlp.training.content_words import content_words

_SAMPLE_CHARS = 60_000
_JAPANESE_SAMPLE_CHARS = 6_000
_LONGEST = 500
"""Characters. A longer turn is taken a sentence at a time, and a longer message by its beginning."""
_MOST_WORDS_TRIED = 6
_MOST_HOLDERS = 6
"""Turns with the word that are added to the sample."""
_CHOICES = 5
"""A small chain has a favourite sentence or two for each word, so a reply is any of its first few."""
_FEWEST_HOLDERS = 2
"""A word that the sample has in this many turns needs no chain of its own."""


class Composer:
    """Tokenizing every turn would take Janome many seconds, so each word gets a small chain of its own.

    That chain holds turns with the word, and one sample of all turns which gives the sentence other ways to go.
    """

    def __init__(
        self, dialogues: Sequence[Dialogue], analyzer: Analyzer, order: int, earlier: Composer | None = None
    ) -> None:
        """`earlier` lends its tokenized sample, which a few more turns seldom change."""
        self._dialogues = dialogues
        self._analyzer = analyzer
        self._order = order
        self._settings = analyzer.settings
        self._model_for = lru_cache(maxsize=8)(self._build_model)
        self._encode_sample: Callable[[tuple[str, ...]], Corpus] = (
            earlier._encode_sample if earlier else lru_cache(maxsize=1)(partial(analyzer.encode, workers=1))
        )

    def around_word(self, talk: list[str], controls: ControlOptions, random: Random) -> Step | None:
        """A sentence around the most telling known word of the last turn, if there is one."""
        for base, stem in self._telling_words(talk[-1])[:_MOST_WORDS_TRIED]:
            model, forms = self._model_for(base, stem)
            for form in random.sample(forms, len(forms)):
                if text := _generate(model, [form], talk, controls, random):
                    return Step(text, "composed", word=form)
        return None

    def freely(self, talk: list[str], controls: ControlOptions, random: Random) -> Step | None:
        text = _generate(self._sample_model, [], talk, controls, random)
        return Step(text, "composed") if text else None

    def _telling_words(self, message: str) -> list[tuple[str, str]]:
        """Nouns before verbs and adjectives, and rare words before common ones."""
        words = dict.fromkeys(content_words(message[:_LONGEST], self._settings))
        counts = {word: count for word in words if (count := len(_word_start(word.stem).findall(self._search_text[0])))}
        ranked = sorted(counts, key=lambda word: (not word.is_noun, counts[word], -len(word.base)))
        return list(dict.fromkeys((word.base, word.stem) for word in ranked))

    def _build_model(self, base: str, stem: str) -> tuple[Model | None, list[str]]:
        """The chain for a word, and the forms that the word takes in it."""
        holders, forms = self._holders(base, stem)
        added = [sentence for turn, sentences in holders.items() if turn not in self._sample for sentence in sentences]
        if not added or sum(turn in self._sample for turn in holders) >= _FEWEST_HOLDERS:
            return self._sample_model, forms
        return self._model_with(added), forms

    def _model_with(self, turns: list[str]) -> Model | None:
        corpora = [self._encode_sample(self._sample), *([self._analyzer.encode(turns, workers=1)] if turns else [])]
        with suppress(EmptyCorpusError):
            return Model(Corpus.concatenate(corpora), self._analyzer, self._order)
        return None

    @cached_property
    def _sample_model(self) -> Model | None:
        return self._model_with([])

    def _holders(self, base: str, stem: str) -> tuple[dict[str, list[str]], list[str]]:
        """A few turns that hold the word, those in the sample first, with the sentences that do; and its forms."""
        (text, ends), pattern = self._search_text, _word_start(stem)
        numbers = (bisect_right(ends, found.start()) for found in pattern.finditer(text))
        holders: dict[str, list[str]] = {}
        forms: dict[str, None] = {}
        for turn in _take((self._turns[number] for number, _ in groupby(numbers)), self._sample_chars // 4):
            for sentence in split_sentences(turn):
                # Analysis is much of a reply's time, so a form that an earlier sentence had is proof enough.
                found = [form for form in forms if form in sentence]
                if not found and pattern.search(fold(sentence)):
                    found = [word.surface for word in content_words(sentence, self._settings) if word.base == base]
                if found:
                    forms |= dict.fromkeys(found)
                    holders.setdefault(turn, []).append(sentence)
            if len(holders) == _MOST_HOLDERS:
                break
        return holders, list(forms)

    @cached_property
    def _turns(self) -> list[str]:
        """The sayable turns in order of a hash, so that any first few are a fair sample, and a steady one."""
        sayable = (turn for dialogue in self._dialogues for turn in compress(*dialogue))
        pieces = (piece for turn in sayable for piece in ([turn] if len(turn) <= _LONGEST else split_sentences(turn)))
        turns = dict.fromkeys(piece for piece in pieces if len(piece) <= _LONGEST)
        return sorted(turns, key=lambda turn: crc32(turn.encode()))

    @cached_property
    def _search_text(self) -> tuple[str, list[int]]:
        """All of `_turns`, folded and joined, and where each one ends."""
        lines = [fold(turn) + "\n" for turn in self._turns]
        return "".join(lines), list(accumulate(map(len, lines)))

    @cached_property
    def _sample(self) -> tuple[str, ...]:
        return tuple(_take(self._turns, self._sample_chars))

    @property
    def _sample_chars(self) -> int:
        return _JAPANESE_SAMPLE_CHARS if self._settings.lang == "ja" else _SAMPLE_CHARS


def _word_start(stem: str) -> re.Pattern[str]:
    """Finds `ant` in `ants` but not in `want`. The look-behind comes last so that the search can skip ahead."""
    return re.compile(rf"{re.escape(stem)}(?<![a-z]{re.escape(stem)})" if stem.isascii() else re.escape(stem))


def _take(turns: Iterable[str], chars: int) -> Iterator[str]:
    for turn in turns:
        yield turn
        if (chars := chars - len(turn)) <= 0:
            return


def _generate(
    model: Model | None, words: list[str], talk: list[str], controls: ControlOptions, random: Random
) -> str | None:
    """A sentence with the words that repeats no turn of the talk."""
    echoes, allows = set(map(key_of, talk)), controls.get("where")

    def suits(text: str) -> bool:
        return key_of(text) not in echoes and (allows is None or bool(allows(text)))

    if model is not None:
        with suppress(NoSentenceError):
            options: ControlOptions = {**controls, "contains": words, "where": suits, "seed": random.getrandbits(32)}
            return model.generate_many(random.randint(1, _CHOICES), **options)[-1]
    return None
