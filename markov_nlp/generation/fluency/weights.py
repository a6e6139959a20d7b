"""The fitted weights: a logistic regression on blind, model-labelled ratings. docs/fluency.md has the method."""

from functools import reduce
from operator import iadd

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.fluency.features import Features, of_path, of_seam
from markov_nlp.index.splices import Splices

# The log odds that a sentence is rated good: in spaced scripts, and in Japanese.
BASE = (-0.12, 3.07)
WEIGHTS = {
    "length": (-1.35, -1.65),
    "punctuation": (-0.05, 0.12),
    "returns": (0.77, 0.75),
    "swapped_length": (-0.45, -0.28),
    "opens_with_quote": (0.89, 0.48),
    "both_open_with_quote": (0.73, -0.23),
    "swap_state_frequency": (-0.04, -0.08),
    "swap_donor_tail": (0.22, 0.16),
    "shared_rarity": (0.45, 0.61),
    "shared_punctuation": (0.11, 0.27),
    "state_frequency": (-0.02, -0.07),
    "inside_brackets": (-0.71, -0.21),
    "clause_after_differs": (-0.29, 0.05),
    "clause_after_length": (0.12, -0.15),
    "heads_alike": (1.28, 0.42),
    "tails_alike": (1.44, 0.75),
    "tails_share_a_word": (0.11, 0.66),
    "next_tokens_alike": (0.64, 0.38),
    "last_tokens_alike": (0.82, 0.72),
    "clauses_open_alike": (0.44, 0.2),
    "followers_alike": (1.73, 0.04),
    "head_could_end": (1.21, 0.06),
    "after_punctuation": (0.1, 0.32),
    "a_word_after_punctuation": (0.59, -0.2),
    "same_next_word": (0.6, 0.62),
    "one_side_is_neutral": (0.38, 0.44),
    "tail_can_open": (1.13, 0.18),
    "unseen_grammar": (-0.28, -0.22),
    "prompt_out_of_place": (-1.0, -1.0),  # set, not fitted
}


def scores(splices: Splices) -> NDArray[np.float32]:
    """The log odds that each reads well. Two seams count by their mean."""
    splices = Splices(splices.passage, splices.cuts.astype(np.intp), splices.lead)  # or each look-up would convert them
    passage, (_, leave, enter, stop, resume, _) = splices.passage, splices.cuts
    column = int(passage.is_unspaced)
    seams, returning = _weighted(of_seam(passage, leave, enter), column), np.flatnonzero(splices.returns)
    seams[returning] += _weighted(of_seam(passage, stop[returning], resume[returning]), column)
    seams[returning] /= 2
    return seams + _weighted(of_path(splices), column) + BASE[column]


def _weighted(features: Features, column: int) -> NDArray[np.float32]:
    return reduce(iadd, (np.multiply(values, WEIGHTS[name][column], dtype=np.float32) for name, values in features))
