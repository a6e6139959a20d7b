"""From scores to the order in which splices are offered.

The best scores alone would be short, quoted, and all made from a few sentences.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers, group, places_in_group, spread
from markov_nlp.index.splices import Splices
from markov_nlp.index.word_classes import COMMON_WORDS

POOL = 3_000
"""The most splices that one draw chooses among: enough for a thousand calls to repeat less than one in five."""

_RANKED = 4 * POOL
_VARIED = 400
_TOKENS_PER_SPLICE = 30
"""A small corpus has a pool in proportion."""
_LEAST_POOL, _LEAST_POOL_SHARE = 3, 0.02
_GOOD = 0.6
"""The score from which a splice belongs in the pool."""
_REUSE_PENALTY = 0.1
_LEAST_BREADTH = 0.62
"""Of the vocabulary that as many training sentences have. Fresh words get a larger bonus until this is reached."""
_FRESHNESS_BONUSES = (0.1, 0.2, 0.3, 0.45, 0.7)
_SAMPLE = 1_000
_LONG, _LONG_SHARE = (8, 12), 0.56
_DIALOGUE_LEEWAY = 0.1
_MOST_SHIFT = 2


class Ranking(NamedTuple):
    cuts: Numbers
    """(splices, 6) as in `Splices`, but by corpus position, the best first."""
    pool: int
    """How many of the first are drawn from evenly."""
    share: float
    """Of the calls that it should answer. If a few splices answered all, they would be all that was ever said."""


NO_RANKING = Ranking(np.empty((0, 6), int), 0, 0)


def rank(splices: Splices, scores: NDArray[np.float32], *, like_source: bool) -> Ranking:
    """With `like_source`, the pool has the source's share of dialogue, and is mostly of a fair length."""
    least = max(_LEAST_POOL, int(_LEAST_POOL_SHARE * len(splices)))
    if like_source:
        least = max(least, _VARIED, min(len(splices) // 10, len(splices.passage) // _TOKENS_PER_SPLICE))
    pool = min(POOL, max(least, int(np.count_nonzero(scores >= _GOOD))))
    kinds, shares = _kinds(splices, scores, pool) if like_source else (np.zeros(len(splices), int), np.ones(1))
    best = _best(_levelled(scores, kinds, shares * _RANKED / 2), _RANKED)
    best = best[_firsts(splices[best])]
    splices, scores, kinds = splices[best], scores[best], kinds[best]
    for sentences in splices.sentences:
        scores = scores - _REUSE_PENALTY * np.log1p(places_in_group(sentences))
    order = _best(_levelled(scores, kinds, shares * pool), _RANKED)
    if like_source:
        words = _ContentWords(splices)
        for bonus in _FRESHNESS_BONUSES:
            if words.breadth(order[:pool]) >= _LEAST_BREADTH:
                break
            order = _best(_levelled(scores + bonus * words.freshness, kinds, shares * pool), _RANKED)
    cuts = splices[order].in_corpus()
    return Ranking(cuts, pool, min(1, len(cuts) / _VARIED) if like_source else 1)


def _kinds(splices: Splices, scores: NDArray[np.float32], pool: int) -> tuple[Numbers, NDArray[np.float64]]:
    """Each splice's kind, by whether it is long and whether it quotes; and the share that each kind should have."""
    passage = splices.passage
    quotes = passage.running(passage.classes.is_quote[passage.ids])
    ends = np.flatnonzero(passage.after == 0)
    quoted = np.mean(quotes[ends] > quotes[ends - passage.before[ends]])
    is_long = splices.tokens >= np.clip(passage.usual_length + 1, *_LONG)
    is_quoted = splices.summed(quotes) > 0
    quoted = np.clip(
        is_quoted[scores >= _nth_best(scores, pool)].mean(), quoted - _DIALOGUE_LEEWAY, quoted + _DIALOGUE_LEEWAY
    )
    return 2 * is_long + is_quoted, np.outer([1 - _LONG_SHARE, _LONG_SHARE], [1 - quoted, quoted]).ravel()


def _levelled(scores: NDArray[np.floating], kinds: Numbers, quotas: NDArray[np.float64]) -> NDArray[np.floating]:
    """Each kind's scores shifted so that its quota of them are among the best, unless that takes too much."""
    shifts, bar = np.zeros(len(quotas)), _nth_best(scores, quotas.sum())
    for kind, quota in enumerate(quotas):
        shifts[kind] = np.clip(bar - _nth_best(scores[kinds == kind], quota), -_MOST_SHIFT, _MOST_SHIFT)
    return scores + shifts[kinds]


def _nth_best(scores: NDArray[np.number], count: float) -> float:
    at = max(0, len(scores) - 1 - int(count))
    return np.partition(scores, at)[at] if len(scores) else 0


def _best(scores: NDArray[np.floating], most: int) -> Numbers:
    """Indexes, the highest first. Scores are rounded, so that a seed does not hang on a machine's last digit."""
    steps = np.rint(scores * 256).astype(np.int32)
    kept = np.flatnonzero(steps >= _nth_best(steps, most))
    return kept[group(steps.max(initial=0) - steps[kept])[0]]


class _ContentWords:
    """Those of each of some splices, which are in order of merit."""

    def __init__(self, splices: Splices) -> None:
        self._passage = passage = splices.passage
        is_content = passage.classes.is_content[passage.ids]
        cuts = passage.running(is_content)[splices.cuts.T].reshape(-1, 2)
        places, pieces = spread(cuts[:, 0], cuts[:, 1])
        self._words, self._owners = passage.ids[is_content][places], pieces // 3
        self.freshness = np.bincount(self._owners, 1 / (1 + places_in_group(self._words)), len(splices))
        """(splices,) how many each has that few of those before it have."""
        self._usual = _expected_kinds(np.bincount(passage.ids[is_content]), len(passage.sentences))

    def breadth(self, pool: Numbers) -> float:
        is_in_pool = np.zeros(len(self.freshness), bool)
        is_in_pool[pool] = True
        return _expected_kinds(np.bincount(self._words[is_in_pool[self._owners]]), len(pool)) / self._usual


def _expected_kinds(counts: Numbers, sentences: int) -> float:
    """How many different words a sample would have, drawn from so many sentences with these counts of content words."""
    return COMMON_WORDS - np.expm1(-counts * _SAMPLE / sentences).sum()


def _firsts(splices: Splices) -> Numbers:
    """The indexes of those whose text no earlier one has."""
    passage = splices.passage
    prints = splices.summed(passage.running(passage.corpus.word_prints[passage.ids].astype(np.int64)))
    return np.flatnonzero(places_in_group(prints & 0xFFFFFFFF) == 0)
