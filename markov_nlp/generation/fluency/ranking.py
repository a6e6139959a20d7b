"""From scores to the order in which splices are offered.

The best scores alone would be short, quoted, and all made from the same few words.
"""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.fluency.vocabulary import Vocabulary
from markov_nlp.index.ngrams import Numbers, group, places_in_group
from markov_nlp.index.splices import Splices

POOL = 3_000
"""The most splices that one draw chooses among: enough for a thousand calls to repeat less than one in five."""

_SHORTLIST, _RANKED = 12 * POOL, 4 * POOL
_GOOD = 0.6
"""The score from which a splice belongs in the pool."""
_POOL_GROWTH = 1 / 4_000
_VARIED = 600
"""With so many to draw from, a hundred calls repeat about eight."""
_TOKENS_PER_SPLICE, _SMALLEST_POOL = 33, 100
"""A small corpus has a pool in proportion."""
_REUSE_PENALTY = 0.1
_LEAST_BREADTH = 0.575
_SHORTLIST_BONUS, _BONUSES = 0.6, np.geomspace(0.1, 1.6, 16).tolist()
"""For each fresh word. The pool takes the least bonus that gives it enough breadth."""
_MEAN_LENGTHS, _LONG, _LONG_SHARE = (13.5, 16), (8, 12), 0.59
"""In tokens: what counts as long, among posts and in a book."""
_DIALOGUE_LEEWAY = 0.1
_MOST_SHIFT = 3

Scores = NDArray[np.floating]


class Ranking(NamedTuple):
    cuts: Numbers
    """(splices, 6) as in `Splices`, but by corpus position, the best first."""
    pool: int
    """How many of the first are drawn from evenly."""
    share: float
    """Of the calls that it should answer. If a few splices answered all, they would be all that was ever said."""


NO_RANKING = Ranking(np.empty((0, 6), int), 0, 0)


def rank_by_merit(splices: Splices, scores: Scores, least_pool: int) -> Ranking:
    """For a request whose prompt or goals leave few to choose from."""
    best = _unique(splices, _best(scores, _RANKED))
    reuses = sum(np.log1p(places_in_group(sentences)) for sentences in splices[best].sentences)
    best = best[_best(scores[best] - _REUSE_PENALTY * reuses, _RANKED)]
    return Ranking(
        splices[best].in_corpus(), _pool(scores[best], max(least_pool, int(len(best) ** 1.5 * _POOL_GROWTH))), 1
    )


def rank_like_source(splices: Splices, scores: Scores) -> Ranking:
    """The pool keeps the source's share of dialogue and much of its vocabulary, and is mostly of a fair length."""
    pool = _pool(
        scores, min(max(_VARIED, len(splices) // 10), max(_SMALLEST_POOL, len(splices.passage) // _TOKENS_PER_SPLICE))
    )
    kinds = _Kinds(splices, scores, pool)
    best = _unique(splices, kinds.best(scores + _SHORTLIST_BONUS / 2 * Vocabulary.sizes(splices), _SHORTLIST))
    if not len(best):
        return NO_RANKING
    fresh = Vocabulary(splices[best]).freshness(_RANKED / _SHORTLIST)
    best = kinds.best(scores[best] + _SHORTLIST_BONUS * fresh, _RANKED, best)
    vocabulary = Vocabulary(splices[best])
    fresh = vocabulary.freshness(POOL / pool)
    least_breadth = _LEAST_BREADTH * (pool / POOL) ** 0.07  # plain walks reach less of a small corpus

    def merits(bonus: float) -> Scores:
        return kinds.levelled(scores[best] + bonus * fresh, pool, best)

    def is_broad(bonus: float) -> bool:
        return vocabulary.breadth((each := merits(bonus)) >= _nth_best(each, pool)) >= least_breadth

    order = best[_best(merits(_BONUSES[bisect_left(_BONUSES[:-1], True, key=is_broad)]), _RANKED)]
    return Ranking(splices[order].in_corpus(), pool, min(1, len(order) / _VARIED) ** 0.5)


class _Kinds:
    """Each splice's kind, by whether it is long and whether it quotes; and the share that each kind should have."""

    def __init__(self, splices: Splices, scores: Scores, pool: int) -> None:
        passage = splices.passage
        quotes, ends = passage.running(passage.classes.is_quote[passage.ids]), np.flatnonzero(passage.after == 0)
        in_source = np.mean(quotes[ends] > quotes[ends - passage.before[ends]])
        is_quoted = splices.summed(quotes) > 0
        at_the_top = is_quoted[scores >= _nth_best(scores, pool)].mean()
        quoted = np.clip(at_the_top, in_source - _DIALOGUE_LEEWAY, in_source + _DIALOGUE_LEEWAY)
        is_long = splices.tokens >= np.interp(passage.mean_length, _MEAN_LENGTHS, _LONG).round()
        self._kinds = is_long * np.uint8(2) + is_quoted
        self._shares = np.outer([1 - _LONG_SHARE, _LONG_SHARE], [1 - quoted, quoted]).ravel()

    def levelled(self, scores: Scores, count: int, among: Numbers | None = None) -> Scores:
        """Each kind's scores shifted so that it has its share of the `count` best, unless that takes too much."""
        kinds, bar = self._kinds if among is None else self._kinds[among], _nth_best(scores, count)
        shifts = [bar - _nth_best(scores[kinds == kind], share * count) for kind, share in enumerate(self._shares)]
        return scores + np.clip(shifts, -_MOST_SHIFT, _MOST_SHIFT)[kinds]

    def best(self, scores: Scores, most: int, among: Numbers | None = None) -> Numbers:
        best = _best(self.levelled(scores, min(most, len(scores)) // 2, among), most)
        return best if among is None else among[best]


def _pool(scores: Scores, least: int) -> int:
    return min(POOL, max(least, int(np.count_nonzero(scores >= _GOOD))))


def _nth_best(scores: NDArray[np.number], count: float) -> float:
    at = max(0, len(scores) - 1 - int(count))
    return np.partition(scores, at)[at] if len(scores) else 0


def _best(scores: Scores, most: int) -> Numbers:
    """Indexes, the highest first. Scores are rounded, so that a seed does not hang on a machine's last digit."""
    steps = np.rint(scores * 256).astype(np.int32)
    kept = np.flatnonzero(steps >= _nth_best(steps, most))
    return kept[group(steps.max(initial=0) - steps[kept])[0]]


def _unique(splices: Splices, indexes: Numbers) -> Numbers:
    """Without those whose text a training sentence or an earlier one has."""
    corpus, splices = splices.passage.corpus, splices[indexes]
    known = corpus.sentence_prints[splices.passage.sentences]
    prints = splices.total(lambda positions: corpus.word_prints[corpus.ids[positions]].astype(np.int64))
    return indexes[places_in_group(np.append(known, prints.astype(np.int64) & 0xFFFFFFFF))[len(known) :] == 0]
