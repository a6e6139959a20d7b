"""The Kneser-Ney formula, and discounts fitted to it by leaving one token out at a time."""

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, Corpus
from markov_nlp.index.ngrams import spread
from markov_nlp.prediction.counts import CLASSES, COUNT, TOTAL, Counts, Floats, is_weighted, units, whole_counts
from markov_nlp.prediction.table import Rows

USUAL = np.array([0, 0.7, 1.1, 1.5])
"""What is taken from a count of 0, 1, 2, and 3 or more, unless the text shows better."""

_LEAST = (0, 0.3, 0.5, 0.7)
_LARGEST_STEP = 0.95
"""Under 1, so that a higher count always keeps more."""
_PRIOR_WEIGHT = np.array([20.0, 10.0, 5.0])
_FEWEST_POSITIONS = 500
_MOST_REPEATED = 0.5
_SAMPLE_ROWS = 24_000
_SWEEPS = 3
_SMALLEST = 1e-300
"""Backing off through a hundred levels could otherwise round a probability to 0."""


def discounted(grams: Rows, taken: Floats) -> Floats:
    """What each n-gram keeps of its count, given its discount."""
    return grams[..., COUNT] - (taken * units(grams) if is_weighted(grams) else taken)


def interpolate(grams: Rows, contexts: Rows, discounts: Floats, base: float) -> Floats:
    """(positions,) probabilities, from the rows (levels, positions, width) of n-grams and of their contexts."""
    totals = contexts[..., TOTAL]
    unseen = totals == 0
    kept = discounted(grams, discounts[np.arange(len(grams))[:, None], np.minimum(whole_counts(grams), 3)])
    reserved = (contexts[..., CLASSES].astype(np.float64) @ discounts[: len(grams), 1:, None])[..., 0] + unseen
    shares = 1 / (totals + unseen)
    probabilities: float | Floats = base
    for own, backoff in zip(kept * shares, reserved * shares, strict=True):
        probabilities = own + backoff * probabilities
    return np.maximum(probabilities, _SMALLEST)


def fit_discounts(corpus: Corpus, counts: Counts, base: float) -> Floats:
    """(levels, 4) the discounts under which the rest of the corpus best predicts each token of a sample."""
    discounts = np.tile(USUAL, (len(counts.levels), 1))
    if len(corpus.ids) < _FEWEST_POSITIONS:
        return discounts
    sample = _sample(corpus, len(counts.levels))
    left, totals, classes = _leave_one_out(counts.look_up(sample))
    if _share_repeated(sample, ((left == 0) & (totals > 0)).any(axis=0)) > _MOST_REPEATED:
        return discounts  # Copies predict each other perfectly, which says nothing about new text.

    # At each level, probability = (left - taken @ D + (classes @ D + unseen) * lower) / totals.
    unseen = totals == 0
    shares = 1 / (totals + unseen)
    taken = (np.minimum(left, 3)[:, None] == np.arange(1, 4)[:, None]) * shares[:, None]
    class_shares = classes * shares[:, None]
    undiscounted = left * shares
    fitted = discounts[:, 1:]
    for _ in range(_SWEEPS):
        own = undiscounted - (fitted[:, None] @ taken)[:, 0]
        backoff = unseen + (fitted[:, None] @ class_shares)[:, 0]
        lower = [np.full(left.shape[1], base)]
        for level in range(len(left)):
            lower.append(own[level] + backoff[level] * lower[-1])
        # The result is linear in any one level's discounts, so each takes a Newton step in turn, from the top.
        probabilities, reach = lower.pop(), np.ones(left.shape[1])
        for level in reversed(range(len(left))):
            slopes = (class_shares[level] * lower[level] - taken[level]) * reach
            stepped = _newton_step(fitted[level], slopes / np.maximum(probabilities, _SMALLEST))
            probabilities += (stepped - fitted[level]) @ slopes
            reach *= unseen[level] + stepped @ class_shares[level]
            fitted[level] = stepped
    return discounts


def _sample(corpus: Corpus, levels: int) -> NDArray[np.int32]:
    """Evenly spaced sentences, after a BOUNDARY. The spacing seldom changes, so learning moves the fit smoothly."""
    size = _SAMPLE_ROWS // levels
    # An odd stride, so that lines that alternate, as two speakers' do, are both sampled.
    stride = (1 << (len(corpus.ids) // size).bit_length() >> 1) | 1
    positions, _ = spread(corpus.starts[::stride], corpus.ends[::stride] + 1)
    return np.append(np.int32(BOUNDARY), corpus.ids[positions[: 3 * size]])


def _share_repeated(sample: NDArray[np.int32], is_new: NDArray[np.bool_]) -> float:
    """The share of the sample in sentences with no n-gram of their own."""
    sentences = np.cumsum(sample[:-1] == BOUNDARY)
    return float(np.mean(np.bincount(sentences, is_new)[sentences] == 0))


def _leave_one_out(rows: Rows) -> tuple[NDArray[np.int32], Rows, Rows]:
    """Counts, totals (levels, positions) and classes (levels, 3, positions), had each token not been read."""
    counts, contexts = whole_counts(rows[1:, 1:]).copy(), rows[:-1, :-1]
    if is_weighted(rows):
        # The token counts as 1. Sums of weights are not exact, and a context that loses it alone must come to 0.
        unit = units(rows[1:, 1:])
        contexts = np.round(contexts / np.where(unit, unit, 1)[..., None], 6)
    # A level loses the token if it is the highest to hold it, or if the n-gram one level up vanishes with it.
    loses = counts > 0
    for level in reversed(range(len(counts) - 1)):
        loses[level] &= (counts[level + 1] == 0) | (loses[level + 1] & (counts[level + 1] == 1))
    left = counts - loses
    sizes = np.arange(1, 4, dtype=np.int32)[:, None]
    classes = contexts[..., CLASSES].transpose(0, 2, 1).copy()
    classes += np.minimum(left, 3)[:, None] == sizes
    classes -= np.minimum(counts, 3)[:, None] == sizes
    return left, contexts[..., TOTAL] - loses, classes


def _newton_step(discounts: Floats, slopes: Floats) -> Floats:
    """Better discounts for one level, given the slope (3, positions) of each token's log probability."""
    gradient = slopes.sum(axis=1) + _PRIOR_WEIGHT * (USUAL[1:] - discounts)
    # Each discount moves by its own curvature: a joint step goes astray when one of them stops at a limit.
    curvature = np.einsum("ij,ij->i", slopes, slopes) + _PRIOR_WEIGHT
    bounded = [0.0]
    for wanted, least in zip((discounts + gradient / curvature).tolist(), _LEAST[1:], strict=True):
        bounded.append(min(max(wanted, least), bounded[-1] + _LARGEST_STEP))
    return np.array(bounded[1:])
