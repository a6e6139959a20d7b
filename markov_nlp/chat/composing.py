"""New sentences around a word of the message, from a word chain over the bot's own turns."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from random import Random

from markov_nlp.chat.answers import Step
from markov_nlp.chat.dialogues import Dialogue, fold, key_of
from markov_nlp.chat.words import content_words
from markov_nlp.corpus import Corpus
from markov_nlp.errors import EmptyCorpusError, NoSentenceError
from markov_nlp.model import Model
from markov_nlp.sentences import split_sentences
from markov_nlp.training import Analyzer

_SAMPLE_CHARS = 60_000
_JAPANESE_SAMPLE_CHARS = 6_000
_LONGEST = 500
"""Characters. A longer turn is taken a sentence at a time, and a longer message by its beginning."""
_MOST_WORDS_TRIED = 6


class Composer:
    """Tokenizing every turn would take Janome many seconds, so each word gets a small chain of its own.

    That chain holds turns with the word, and one sample of all turns which gives the sentence other ways to go.
    """

    def __init__(self, dialogues: Sequence[Dialogue], analyzer: Analyzer, order: int) -> None:
        self._dialogues = dialogues
        self._analyzer = analyzer
        self._order = order
        self._settings = analyzer.settings
        self._model_for = lru_cache(maxsize=32)(self._build_model)

    def around_word(self, message: str, temperature: float, random: Random) -> Step | None:
        """A sentence around the most telling known word of the message, if there is one."""
        for base, stem in self._telling_words(message)[:_MOST_WORDS_TRIED]:
            model, forms = self._model_for(base, stem)
            for form in random.sample(forms, len(forms)):
                if text := _generate(model, [form], message, temperature, random):
                    return Step(text, "composed", word=form)
        return None

    def freely(self, message: str, temperature: float, random: Random) -> Step | None:
        text = _generate(self._model_for("", "")[0], [], message, temperature, random)
        return Step(text, "composed") if text else None

    def _telling_words(self, message: str) -> list[tuple[str, str]]:
        """Nouns before verbs and adjectives, and rare words before common ones."""
        words = dict.fromkeys(content_words(message[:_LONGEST], self._settings))
        counts = {word: count for word in words if (count := len(_word_start(word.stem).findall(self._all_text)))}
        ranked = sorted(counts, key=lambda word: (not word.is_noun, counts[word], -len(word.base)))
        return list(dict.fromkeys((word.base, word.stem) for word in ranked))

    def _build_model(self, base: str, stem: str) -> tuple[Model | None, list[str]]:
        """The chain for a word, and the forms that the word takes in it."""
        holders: list[str] = []
        forms: dict[str, None] = {}
        if base:
            holds = _word_start(stem).search
            likely = [turn for turn, folded in self._turns.items() if stem in folded and holds(folded)]
            for turn in _take(likely, self._sample_chars // 4):
                if found := [word.surface for word in content_words(turn, self._settings) if word.base == base]:
                    holders.append(turn)
                    forms |= dict.fromkeys(found)
            if not forms:
                return None, []
        sampled, sample = self._sample
        added = self._analyzer.encode([turn for turn in holders if turn not in sampled], workers=1)
        with suppress(EmptyCorpusError):
            return Model(Corpus.concatenate([sample, added]), self._analyzer, self._order), list(forms)
        return None, []

    @cached_property
    def _turns(self) -> dict[str, str]:
        """The bot's own turns and their folded text, shuffled once so that any first few are a fair sample."""
        own = (turn for dialogue in self._dialogues for turn, own in zip(*dialogue, strict=True) if own)
        pieces = (piece for turn in own for piece in ([turn] if len(turn) <= _LONGEST else split_sentences(turn)))
        turns = list(dict.fromkeys(piece for piece in pieces if len(piece) <= _LONGEST))
        Random(0).shuffle(turns)
        return {turn: fold(turn) for turn in turns}

    @cached_property
    def _all_text(self) -> str:
        return "\n".join(self._turns.values())

    @cached_property
    def _sample(self) -> tuple[set[str], Corpus]:
        turns = list(_take(list(self._turns), self._sample_chars))
        return set(turns), self._analyzer.encode(turns, workers=1)

    @property
    def _sample_chars(self) -> int:
        return _JAPANESE_SAMPLE_CHARS if self._settings.lang == "ja" else _SAMPLE_CHARS


def _word_start(stem: str) -> re.Pattern[str]:
    """Finds `ant` in `ants` but not in `want`. The look-behind comes last so that the search can skip ahead."""
    return re.compile(rf"{re.escape(stem)}(?<![a-z]{re.escape(stem)})" if stem.isascii() else re.escape(stem))


def _take(turns: list[str], chars: int) -> Iterator[str]:
    for turn in turns:
        yield turn
        if (chars := chars - len(turn)) <= 0:
            return


def _generate(model: Model | None, words: list[str], message: str, temperature: float, random: Random) -> str | None:
    """A sentence with the words that does not just repeat the message."""
    if model is not None:
        with suppress(NoSentenceError):
            texts = model.generate_many(2, contains=words, temperature=temperature, seed=random.getrandbits(32))
            return next((text for text in texts if key_of(text) != key_of(message)), None)
    return None
