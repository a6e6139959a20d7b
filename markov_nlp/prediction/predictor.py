"""The language model on tokens: what comes next, and how likely a text is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, repeat, takewhile
from math import prod

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, Corpus
from markov_nlp.errors import BadTypeError, Option, check_count
from markov_nlp.prediction.counts import CLASSES, NAME, TOTAL, Counts, Floats, whole_counts
from markov_nlp.prediction.discounts import discounted, fit_discounts, interpolate
from markov_nlp.prediction.results import Prediction, Score, scored
from markov_nlp.prediction.table import Rows
from markov_nlp.prediction.word_list import WordList
from markov_nlp.training import Settings

Ids = NDArray[np.int64]

_ROWS_AT_ONCE = 200_000
_MOST_REMEMBERED = 4096
_LONGEST_REMEMBERED = 32
_LEAST_ODDS = 1e-100


class Predictor:
    """Interpolated modified Kneser-Ney over a corpus. Its answers never change, so threads share it freely."""

    def __init__(self, corpus: Corpus, order: int, earlier: Predictor | None = None) -> None:
        self.corpus = corpus
        self.order = check_count("order", order)
        weights = corpus.position_weights
        is_alike = earlier is not None and (earlier.corpus.weights is None) == (weights is None)
        counts = earlier.counts if earlier and is_alike else Counts.empty(order, weights is not None)
        added = slice(counts.size, None)
        self.counts: Counts = counts.plus(corpus.ids[added], None if weights is None else weights[added])
        self._unknown = len(corpus.words)
        # Below the unigrams, every word, the sentence end and the unknown word are equally likely.
        self.base = 1 / (len(corpus.words) + 1)
        self.discounts = fit_discounts(corpus, self.counts, self.base)
        """(order + 1, 4) for each length of context, what is taken from a count of 0, 1, 2, and 3 or more."""
        self._word_list: WordList | None = earlier._word_list if earlier else None
        self._remembered: dict[tuple[int, ...], list[Prediction]] = {}

    def extended(self, corpus: Corpus) -> Predictor:
        """The predictor of a corpus that begins with this one."""
        return Predictor(corpus, self.order, self)

    def word_list(self, settings: Settings) -> WordList:
        """The vocabulary as it is typed, indexed on first use."""
        word_list = self._word_list
        if word_list is None or word_list.corpus is not self.corpus:
            word_list = self._word_list = WordList(self.corpus, settings, word_list)
        return word_list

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

    def top_among(self, context: Sequence[str], ids: Ids, k: int) -> tuple[list[Prediction], float]:
        """The `k` likeliest of these words after `context`, and the probability of them all. Ids may repeat."""
        matches = np.sort(ids)
        matches = matches[np.append(True, matches[1:] != matches[:-1])]
        followers, seen_probabilities, backoff = self._distribution(self._state(context))
        probabilities = backoff * self._unigrams[matches]
        places, seen = _find(followers, matches)
        probabilities[seen] = seen_probabilities[places[seen]]
        return self._best(matches, probabilities, k), float(probabilities.sum())

    def chances(self, context: Sequence[str], continuations: Sequence[Sequence[str]]) -> list[float]:
        """The probability that each run of tokens comes next."""
        if not any(continuations):
            return [1.0] * len(continuations)
        state, ids = self._state(context), [BOUNDARY]
        for tokens in continuations:
            ids += [*state, *self._ids(tokens)]
        probabilities = self._probabilities(np.array(ids)).tolist()
        ends = accumulate(len(state) + len(tokens) for tokens in continuations)
        return [prod(probabilities[end - len(tokens) : end]) for end, tokens in zip(ends, continuations, strict=True)]

    def odds(self, beginnings: list[list[str]]) -> list[float]:
        """How likely each beginning of a sentence is, beside the likeliest."""
        shared = [each[0] for each in takewhile(lambda each: len(set(each)) == 1, zip(*beginnings, strict=False))]
        chances = self.chances(shared, [tokens[len(shared) :] for tokens in beginnings])
        return [max(chance, _LEAST_ODDS) / max(*chances, _LEAST_ODDS) for chance in chances]

    def score(self, sentences: Iterable[Sequence[str]], *, fragment: bool = False) -> Score:
        """How well the model predicts these sentences of tokens. A fragment lacks the first start and the last end."""
        surfaces: list[str] = []
        for sentence in sentences:
            if isinstance(sentence, str):
                raise TypeError("each sentence must be a list of tokens, not a str")
            if sentence:
                surfaces += sentence
                surfaces.append("")
        ids = np.fromiter(self._ids(surfaces), np.int64, len(surfaces))
        return scored(next(self._scores(surfaces, ids, [len(ids)], fragment)))

    def score_parts(self, text: Corpus, sentences: Ids, *, fragment: bool = False) -> Iterator[Score | None]:
        """The score of each part of a text, given how many sentences each has; None for a part with none."""
        ids = np.fromiter(self._ids(text.words), np.int64, len(text.words))[text.ids]
        stops = np.append(0, text.ends + 1)[sentences.cumsum()].tolist()
        return self._scores(np.array(text.words, object)[text.ids].tolist(), ids, stops, fragment)

    def first_uses(self, context: Sequence[str], token: str) -> list[int]:
        """Where in the corpus a known token first stood: at all, after the last token of `context`, the last two..."""
        names = self.counts.look_up(np.array([*self._state(context), self.corpus.index[token]]))[1:, -1, NAME]
        return [int(name) - 1 for name in names.tolist() if name]

    def _ids(self, tokens: Iterable[str]) -> Iterable[int]:
        return map(self.corpus.index.get, tokens, repeat(self._unknown))

    def _state(self, context: Sequence[str]) -> list[int]:
        if isinstance(context, str):
            raise BadTypeError(Option("context"), " must be a list of tokens, not a str")
        return [BOUNDARY, *self._ids(context[-self.order :])][-self.order :]

    def _scores(self, surfaces: list[str], ids: Ids, stops: list[int], fragment: bool) -> Iterator[Score | None]:
        led = np.concatenate([[BOUNDARY], ids])
        if fragment:
            led[[0, *stops]] = self._unknown  # after an unknown word, the model has no context at all
        bits = (-np.log2(self._probabilities(led))).tolist() if surfaces else []
        known = (ids != self._unknown).tolist()
        for start, stop in pairwise([0, *stops]):
            part = slice(start, stop - fragment)
            yield Score.of(surfaces[part], bits[part], known[part]) if start < stop else None

    def _probabilities(self, ids: Ids) -> Floats:
        """Of each id but the first, given those before it."""
        pieces, step = [], _ROWS_AT_ONCE // (self.order + 1)
        for start in range(1, len(ids), step):
            lead = min(start, self.order)
            rows = self.counts.look_up(ids[start - lead : start + step])
            pieces.append(interpolate(rows[1:, lead:], rows[:-1, lead - 1 : -1], self.discounts, self.base))
        return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)

    def _distribution(self, state: list[int]) -> tuple[Ids, Floats, float]:
        """The ids seen after the state's last token, their probabilities, and the factor on any other's unigram."""
        followers, probabilities, backoff = np.empty(0, np.int64), np.empty(0), 1.0
        contexts = self.counts.look_up(np.array(state), len(state))[1:, -1]
        for level, context in enumerate(contexts, 1):
            if not context[TOTAL]:
                break
            seen, grams = self.counts.followers(level, int(context[NAME]))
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
        discounts, total = self.discounts[level], float(context[TOTAL])
        kept = discounted(grams, discounts.take(whole_counts(grams), mode="clip"))
        return kept / total, float(discounts[1:] @ context[CLASSES]) / total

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
        seen, grams = self.counts.followers(0, 0)
        own, weight = self._discounted(0, grams, self.counts.root[0])
        unigrams = np.full(len(self.corpus.words), weight * self.base)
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
