"""From scores to the order in which splices are offered.

The best scores alone would be short, quoted, and all made from a few sentences.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers, group, places_in_group, spread
from markov_nlp.index.splices import Splices

POOL = 2_750
"""The most splices that one draw chooses among: enough for a thousand calls to repeat less than one in five."""

_RANKED = 4 * POOL
_VARIED = 400
_TOKENS_PER_SPLICE = 30
"""A small corpus has a pool in proportion."""
_LEAST_POOL, _LEAST_POOL_SHARE = 3, 0.02
_GOOD = 0.6
"""The score from which a splice belongs in the pool."""
_REUSE_PENALTY, _FRESH_WORD_BONUS = 0.1, 0.25
_LONG, _LONG_SHARE = 12, 0.58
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
    kinds, shares = _kinds(splices) if like_source else (np.zeros(len(splices), int), np.ones(1))
    best = _best(_levelled(scores, kinds, shares * _RANKED / 2), _RANKED)
    best = best[_firsts(splices[best])]
    splices, scores, kinds = splices[best], scores[best], kinds[best]
    for sentences in splices.sentences:
        scores = scores - _REUSE_PENALTY * np.log1p(places_in_group(sentences))
    if like_source:
        scores = scores + _FRESH_WORD_BONUS * _freshness(splices)
    cuts = splices[_best(_levelled(scores, kinds, shares * pool), _RANKED)].in_corpus()
    return Ranking(cuts, pool, min(1, len(cuts) / _VARIED) if like_source else 1)


def _kinds(splices: Splices) -> tuple[Numbers, NDArray[np.float64]]:
    """Each splice's kind, by whether it is long and whether it quotes; and the share that each kind should have."""
    passage = splices.passage
    quotes = passage.running(passage.classes.is_quote[passage.ids])
    ends = np.flatnonzero(passage.after == 0)
    quoted = np.mean(quotes[ends] > quotes[ends - passage.before[ends]])
    is_long = splices.tokens >= min(_LONG, passage.usual_length + 1)
    shares = np.outer([1 - _LONG_SHARE, _LONG_SHARE], [1 - quoted, quoted]).ravel()
    return 2 * is_long + (splices.summed(quotes) > 0), shares


def _levelled(scores: NDArray[np.floating], kinds: Numbers, quotas: NDArray[np.float64]) -> NDArray[np.floating]:
    """Each kind's scores shifted so that its quota of them are among the best, unless that takes too much."""
    shifts, bar = np.zeros(len(quotas)), _nth_best(scores, quotas.sum())
    for kind, quota in enumerate(quotas):
        shifts[kind] = np.clip(bar - _nth_best(scores[kinds == kind], quota), -_MOST_SHIFT, _MOST_SHIFT)
    return scores + shifts[kinds]


def _nth_best(scores: NDArray[np.floating], count: float) -> float:
    at = max(0, len(scores) - 1 - int(count))
    return np.partition(scores, at)[at] if len(scores) else 0


def _best(scores: NDArray[np.floating], most: int) -> Numbers:
    """Indexes, the highest first. Scores are rounded, so that a seed does not hang on a machine's last digit."""
    steps = np.rint(scores * 256).astype(np.int32)
    kept = np.flatnonzero(steps >= _nth_best(steps, most))
    return kept[group(steps.max(initial=0) - steps[kept])[0]]


def _freshness(splices: Splices) -> NDArray[np.float64]:
    """How many content words each has that few of those before it have."""
    passage = splices.passage
    is_content = passage.classes.is_content[passage.ids]
    cuts = passage.running(is_content)[splices.cuts.T].reshape(-1, 2)
    places, pieces = spread(cuts[:, 0], cuts[:, 1])
    uses = places_in_group(passage.ids[is_content][places])
    return np.bincount(pieces // 3, 1 / (1 + uses), len(splices))


def _firsts(splices: Splices) -> Numbers:
    """The indexes of those whose text no earlier one has."""
    passage = splices.passage
    prints = splices.summed(passage.running(passage.corpus.word_prints[passage.ids].astype(np.int64)))
    return np.flatnonzero(places_in_group(prints & 0xFFFFFFFF) == 0)
