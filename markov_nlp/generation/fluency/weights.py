"""The fitted weights: a logistic regression on blind, model-labelled ratings. `benchmarks/fluency.py` fits them."""

from functools import reduce
from operator import iadd

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.fluency.features import Features, of_path, of_seam
from markov_nlp.index.splices import Splices

# The log odds that a sentence is rated good: in spaced scripts, and in Japanese.
BASE = (0.26, 2.85)
WEIGHTS = {
    "length": (-1.20, -1.58),
    "punctuation": (-0.19, 0.07),
    "returns": (0.76, 0.57),
    "swapped_length": (-0.55, -0.20),
    "opens_with_quote": (0.87, 0.49),
    "both_open_with_quote": (1.28, -0.04),
    "swap_state_frequency": (-0.05, -0.09),
    "swap_donor_tail": (0.16, 0.24),
    "swap_after_punctuation": (0.54, 0.00),
    "shared_rarity": (0.45, 0.60),
    "shared_punctuation": (0.11, 0.17),
    "state_frequency": (-0.03, -0.07),
    "inside_brackets": (-0.85, -0.26),
    "clause_before_differs": (-0.68, 0.14),
    "clause_after_differs": (-0.29, 0.03),
    "clause_after_length": (0.05, -0.19),
    "heads_alike": (1.08, 0.66),
    "tails_alike": (1.49, 1.07),
    "tails_share_a_word": (0.15, 0.50),
    "next_tokens_alike": (0.60, 0.26),
    "last_tokens_alike": (0.33, 0.63),
    "clauses_open_alike": (0.48, 0.14),
    "followers_alike": (1.39, 0.22),
    "head_could_end": (0.78, 0.06),
    "after_punctuation": (0.02, 0.53),
    "both_heads_have_a_verb": (0.24, 0.00),
    "one_tail_has_a_verb": (-0.28, 0.00),
    "no_verb": (-0.43, 0.00),
    "same_next_word": (0.28, 0.55),
    "one_side_is_neutral": (0.12, 0.45),
    "shared_word_can_open": (0.84, 0.28),
    "tail_can_open": (1.16, 0.25),
    "unseen_grammar": (-0.09, -0.21),
    "prompt_out_of_place": (-1.0, -1.0),  # set, not fitted
}


def scores(splices: Splices) -> NDArray[np.float32]:
    """The log odds that each reads well. Two seams count by their mean."""
    splices = Splices(splices.passage, splices.cuts.astype(np.intp), splices.lead)  # or each look-up would widen them
    passage, (_, leave, enter, stop, resume, _) = splices.passage, splices.cuts
    column = int(passage.is_unspaced)
    seams, returning = _weighted(of_seam(passage, leave, enter), column), np.flatnonzero(splices.returns)
    seams[returning] += _weighted(of_seam(passage, stop[returning], resume[returning]), column)
    seams[returning] /= 2
    return seams + _weighted(of_path(splices), column) + BASE[column]


def _weighted(features: Features, column: int) -> NDArray[np.float32]:
    return reduce(iadd, (np.multiply(values, WEIGHTS[name][column], dtype=np.float32) for name, values in features))
