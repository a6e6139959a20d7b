"""Suggestions for an input box: whole words that finish, correct or follow what was typed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.errors import check_count
from markov_nlp.prediction.predictor import Predictor
from markov_nlp.prediction.results import Prediction, Suggestion
from markov_nlp.prediction.spacing import space_after
from markov_nlp.prediction.typed import Cut, Typed
from markov_nlp.prediction.word_list import WordList, folded
from markov_nlp.text.scripts import APOSTROPHES, is_spaced_letter

if TYPE_CHECKING:
    from markov_nlp.training import Analyzer

_SPARE = 5
"""Extra tokens to fetch, since some are pieces of words, or other spellings of one."""
_SPARE_NEXT = 12
"""The same for a new word, where punctuation may be out of place too."""
_FORGIVEN_LENGTHS = range(3, 25)
"""One slip would turn a shorter beginning into almost any word."""
_LEAST_ALONE = 1e-3


class _Word(NamedTuple):
    """A token, or several that are written as one word."""

    text: str
    first_token: str
    probability: float


class _Beginning(NamedTuple):
    """A cut whose prefix begins some words."""

    cut: Cut
    ids: NDArray[np.int64]
    """Their first tokens."""
    keys: tuple[str, ...]
    """What those words begin with, when folded."""


class _Best:
    """The `k` likeliest suggestions so far that give different texts."""

    def __init__(self, k: int) -> None:
        self.k = k
        self.found: list[Suggestion] = []

    @property
    def least(self) -> float:
        """The probability to beat."""
        return self.found[-1].probability if len(self.found) == self.k else 0

    def add(self, ranked: Iterable[Suggestion], weight: float) -> None:
        weighed = [each._replace(probability=weight * each.probability) for each in islice(ranked, self.k)]
        distinct: dict[str, Suggestion] = {}
        for each in sorted(self.found + weighed, key=lambda each: -each.probability):
            distinct.setdefault(each.completed, each)
        self.found = list(distinct.values())[: self.k]


def suggest(predictor: Predictor, analyzer: Analyzer, typed: str, k: int = 3) -> list[Suggestion]:
    """The `k` likeliest ways to go on typing: by finishing a word, or by adding one."""
    k, read = check_count("k", k), Typed.read(analyzer, typed)
    return _Keyboard(predictor, predictor.word_list(analyzer.settings), read, k).suggestions()


class _Keyboard(NamedTuple):
    predictor: Predictor
    word_list: WordList
    typed: Typed
    k: int

    def suggestions(self) -> list[Suggestion]:
        beginnings = self._beginnings() if self.typed.in_word else []
        surfaces = [token.text for token in self.typed.tokens]
        # Cuts differ in their last tokens only, and the model sees no further back than its order.
        shortest = min((len(each.cut.context) for each in beginnings), default=len(surfaces))
        start = max(0, shortest - self.predictor.order - 1)
        whole = list(map(self.word_list.respelled, surfaces[start:]))
        contexts = [list(map(self.word_list.respelled, each.cut.context[start:])) for each in beginnings]
        *odds, whole_odds = self.predictor.odds([*contexts, whole])
        # Nothing after a cut is likelier than the cut itself, so most cuts need no search.
        best, total = _Best(self.k), 0.0
        for weight, beginning, context in sorted(zip(odds, beginnings, contexts, strict=True), key=lambda x: -x[0]):
            if weight > best.least:
                finished, mass = self._finish(beginning, context)
                best.add(finished, weight)
                total += weight * mass
        if not best.found:
            return list(islice(self._follow(whole), self.k))
        if self.word_list.ends_in_word(whole):
            total += whole_odds
            if whole_odds > best.least:
                best.add(self._follow(whole, best.least / whole_odds), whole_odds)
        return [each._replace(probability=each.probability / total) for each in best.found]

    def _beginnings(self) -> list[_Beginning]:
        """The ways in which the text may end in an unfinished word; with one slip, if there is no other."""
        index, found = self.word_list.by_spelling, []
        cuts = [cut for cut in self.typed.cuts(self.predictor.corpus.index) if not cut.splits_word]
        for cut in cuts:
            if len(by_kana := self.word_list.read_as(cut.prefix)):
                found.append(_Beginning(cut, np.concatenate([index.matches(cut.prefix), by_kana]), ("",)))
            elif len(ids := index.matches(key := folded(cut.prefix))):
                found.append(_Beginning(cut, ids, (key,)))
        if not found and cuts and _may_be_slip(key := folded(cuts[0].prefix)) and (keys := index.corrections(key)):
            return [_Beginning(cuts[0], np.concatenate(list(map(index.matches, keys))), tuple(keys))]
        return found

    def _finish(self, beginning: _Beginning, context: list[str]) -> tuple[list[Suggestion], float]:
        """The likeliest words that add to a beginning, and the probability of all that do."""
        prefix = beginning.cut.prefix
        before, key = self.typed.before(prefix), folded(prefix)
        if before is None:
            return [], 0
        tokens, mass = self.predictor.top_among(context, beginning.ids, self.k + _SPARE)
        words = {
            spelling: word
            for spelling, word in self._words(context, tokens).items()
            if spelling != key and spelling.startswith(beginning.keys)
        }
        found = []
        for spelling, word in islice(words.items(), self.k):
            text = self._as_typed(word.text, prefix)
            rest = text[len(prefix) :] if spelling.startswith(key) else ""
            found.append(Suggestion(text, word.probability, before + text, rest))
        unfetched = max(0, mass - sum(each.probability for each in tokens))
        return found, unfetched + sum(word.probability for word in words.values())

    def _follow(self, sentence: list[str], least: float = 0) -> Iterator[Suggestion]:
        """The next word, from the likeliest down to a probability of about `least`."""
        context = [] if self.typed.finished else sentence
        tokens = [each for each in self.predictor.top(context, self.k + _SPARE_NEXT) if each.probability > least]
        for word in self._words(context, tokens).values():
            space = space_after(self.predictor, self.typed, context, word.first_token)
            if space is not None:
                text = self._as_typed(word.text, "")
                yield Suggestion(text, word.probability, self.typed.text + space + text, space + text)

    def _words(self, context: list[str], tokens: list[Prediction]) -> dict[str, _Word]:
        """The words that begin with these tokens, likeliest first, by their folded spelling. Its forms add up."""
        longer = [pieces for token, _ in tokens for pieces in self.word_list.longer.get(token, ())]
        chances = self.predictor.chances(context, longer)
        words = [_Word("".join(pieces), pieces[0], chance) for pieces, chance in zip(longer, chances, strict=True)]
        alone = dict(tokens)
        for word in words:
            alone[word.first_token] -= word.probability
        words += [
            _Word(token, token, max(alone[token], _LEAST_ALONE * probability))
            for token, probability in tokens
            if self.word_list.stands_alone(token)
        ]
        forms = defaultdict(list)
        for word in sorted(words, key=lambda word: -word.probability):
            forms[folded(word.text)].append(word)
        totals = {spelling: sum(word.probability for word in each) for spelling, each in forms.items()}
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        return {spelling: _Word(*forms[spelling][0][:2], totals[spelling]) for spelling in ranked}

    def _as_typed(self, word: str, prefix: str) -> str:
        """The word with the capitals that it was begun with, and the kind of apostrophe that was last typed in one."""
        if prefix[:1].isupper():
            word = (
                word.upper() if sum(map(str.isupper, prefix)) > 1 and prefix.isupper() else word[0].upper() + word[1:]
            )
        inner = f"(?<=\\w)[{APOSTROPHES}]"
        if re.search(inner, word) and (used := re.findall(inner, self.typed.text)):
            word = re.sub(inner, used[-1], word)
        return word


def _may_be_slip(key: str) -> bool:
    letters = key.replace("'", "")
    return len(key) in _FORGIVEN_LENGTHS and letters.isalpha() and all(map(is_spaced_letter, letters))
