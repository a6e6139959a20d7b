"""The language model on tokens: what comes next, and how likely a text is."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, Corpus
from markov_nlp.errors import InputError, check_count
from markov_nlp.prediction.counts import CLASSES, NAME, TOTAL, Counts, Floats
from markov_nlp.prediction.discounts import discounted, fit_discounts, interpolate
from markov_nlp.prediction.prefixes import Prefixes
from markov_nlp.prediction.results import Prediction, Score
from markov_nlp.prediction.table import Rows

Ids = NDArray[np.int64]

_ROWS_AT_ONCE = 50_000
_MOST_REMEMBERED = 4096
_LONGEST_REMEMBERED = 32


class Predictor:
    """Interpolated modified Kneser-Ney over a corpus. Its answers never change, so threads share it freely."""

    def __init__(self, corpus: Corpus, order: int, earlier: Predictor | None = None) -> None:
        self.corpus = corpus
        self.order = check_count("order", order)
        weights = corpus.position_weights
        is_alike = earlier is not None and (earlier.corpus.weights is None) == (weights is None)
        counts = earlier._counts if earlier and is_alike else Counts.empty(order, weights is not None)
        added = slice(counts.size, None)
        self._counts: Counts = counts.plus(corpus.ids[added], None if weights is None else weights[added])
        self._unknown = len(corpus.words)
        # Below the unigrams, every word, the sentence end and the unknown word are equally likely.
        self._base = 1 / (len(corpus.words) + 1)
        self.discounts = fit_discounts(corpus, self._counts, self._base)
        """(order + 1, 4) for each length of context, what is taken from a count of 0, 1, 2, and 3 or more."""
        self.prefixes: Prefixes = Prefixes(corpus.words, earlier.prefixes if earlier else None)
        self._remembered: dict[tuple[int, ...], list[Prediction]] = {}

    def extended(self, corpus: Corpus) -> Predictor:
        """The predictor of a corpus that begins with this one."""
        return Predictor(corpus, self.order, self)

    def top(self, context: Sequence[str], k: int = 3) -> list[Prediction]:
        """The `k` likeliest tokens after `context`, the sentence so far. Of equals, the first learned comes first."""
        k = check_count("k", k)
        state = self._state(context)
        best = self._remembered.get((k, *state))
        if best is None:
            followers, probabilities, backoff = self._distribution(state)
            # A word never seen here ranks by its unigram alone, so only the commonest can reach the top.
            common = self._commonest[:k]
            common = common[~_find(followers, common)[1]]
            skip = int(len(followers) > 0 and followers[0] == BOUNDARY)
            best = self._best(
                np.concatenate([followers[skip:], common]),
                np.concatenate([probabilities[skip:], backoff * self._unigrams[common]]),
                k,
            )
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            if k <= _LONGEST_REMEMBERED:
                self._remembered[k, *state] = best
        return best.copy()

    def starting_with(self, context: Sequence[str], prefix: str, k: int) -> tuple[list[Prediction], float]:
        """The `k` likeliest tokens after `context` that start with `prefix`, and the probability of all that do."""
        matches = np.sort(self.prefixes.matches(prefix))
        followers, seen_probabilities, backoff = self._distribution(self._state(context))
        probabilities = backoff * self._unigrams[matches]
        places, seen = _find(followers, matches)
        probabilities[seen] = seen_probabilities[places[seen]]
        return self._best(matches, probabilities, k), float(probabilities.sum())

    def score(self, sentences: Iterable[Sequence[str]]) -> Score:
        """How well the model predicts these sentences of tokens, and the end of each."""
        surfaces: list[str] = []
        for sentence in sentences:
            if isinstance(sentence, str):
                raise TypeError("each sentence must be a list of tokens, not a str")
            if sentence:
                surfaces += sentence
                surfaces.append("")
        return self._score(surfaces, np.fromiter(self._ids(surfaces), np.int64, len(surfaces)))

    def score_corpus(self, text: Corpus) -> Score:
        """`score` for sentences that are already numbered."""
        ids = np.fromiter(self._ids(text.words), np.int64, len(text.words))
        return self._score(np.array(text.words, object)[text.ids].tolist(), ids[text.ids])

    def first_uses(self, context: Sequence[str], token: str) -> list[int]:
        """Where in the corpus a known token first stood: at all, after the last token of `context`, the last two..."""
        names = self._counts.look_up(np.array([*self._state(context), self.corpus.index[token]]))[1:, -1, NAME]
        return [int(name) - 1 for name in names.tolist() if name]

    def _ids(self, tokens: Iterable[str]) -> Iterable[int]:
        return map(self.corpus.index.get, tokens, repeat(self._unknown))

    def _state(self, context: Sequence[str]) -> list[int]:
        if isinstance(context, str):
            raise TypeError("context must be a list of tokens, not a str")
        return [BOUNDARY, *self._ids(context[-self.order :])][-self.order :]

    def _score(self, surfaces: list[str], ids: Ids) -> Score:
        if not surfaces:
            raise InputError("there is nothing to score: the text has no tokens")
        bits = -np.log2(self._probabilities(np.concatenate([[BOUNDARY], ids])))
        known, total = ids != self._unknown, float(bits.sum())
        perplexity, log_probability = 2 ** (total / len(bits)), -total * math.log(2)
        unknown = len(known) - int(np.count_nonzero(known))
        return Score(perplexity, log_probability, len(bits), unknown, surfaces, bits.tolist(), known.tolist())

    def _probabilities(self, ids: Ids) -> Floats:
        """Of each id but the first, given those before it."""
        pieces, step = [], _ROWS_AT_ONCE // (self.order + 1)
        for start in range(1, len(ids), step):
            lead = min(start, self.order)
            rows = self._counts.look_up(ids[start - lead : start + step])
            pieces.append(interpolate(rows[1:, lead:], rows[:-1, lead - 1 : -1], self.discounts, self._base))
        return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)

    def _distribution(self, state: list[int]) -> tuple[Ids, Floats, float]:
        """The ids seen after the state's last token, their probabilities, and the factor on any other's unigram."""
        followers, probabilities, backoff = np.empty(0, np.int64), np.empty(0), 1.0
        contexts = self._counts.look_up(np.array(state), len(state))[1:, -1]
        for level, context in enumerate(contexts, 1):
            if not context[TOTAL]:
                break
            seen, grams = self._counts.followers(level, int(context[NAME]))
            own, weight = self._discounted(level, grams, context)
            if level == 1:
                followers, probabilities = seen, own + weight * self._unigrams.take(seen)
            else:
                # Whatever follows a long context follows its shorter ones too.
                probabilities *= weight
                probabilities[followers.searchsorted(seen)] += own
            backoff *= weight
        return followers, probabilities, backoff

    def _discounted(self, level: int, grams: Rows, context: Rows) -> tuple[Floats, float]:
        """The probability that each follower of a context keeps, and what is left for the level below."""
        reserved, total = float(self.discounts[level, 1:] @ context[CLASSES]), float(context[TOTAL])
        return discounted(grams, self.discounts, level) / total, reserved / total

    def _best(self, ids: Ids, probabilities: Floats, k: int) -> list[Prediction]:
        if len(ids) > 8 * k:
            contenders = (probabilities >= np.partition(probabilities, -k)[-k]).nonzero()[0]
            ids, probabilities = ids[contenders], probabilities[contenders]
        best = np.lexsort((ids, -probabilities))[:k]
        words = map(self.corpus.words.__getitem__, ids[best].tolist())
        return list(map(Prediction, words, probabilities[best].tolist()))

    @cached_property
    def _unigrams(self) -> Floats:
        """(vocabulary,) the probabilities with no context."""
        seen, grams = self._counts.followers(0, 0)
        own, weight = self._discounted(0, grams, self._counts.root[0])
        unigrams = np.full(len(self.corpus.words), weight * self._base)
        unigrams[seen] += own
        return unigrams

    @cached_property
    def _commonest(self) -> Ids:
        """Every id but BOUNDARY, by falling unigram probability."""
        return np.argsort(-self._unigrams[1:], kind="stable") + 1


def _find(among: Ids, wanted: Ids) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Where each wanted id would stand among sorted ones, and whether it does."""
    places = among.searchsorted(wanted)
    return places, among.searchsorted(wanted, "right") > places
