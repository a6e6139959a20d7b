"""The fitted weights: a logistic regression on blind, model-labelled ratings. docs/fluency.md has the method."""

from functools import reduce
from operator import iadd

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.fluency.features import Features, of_path, of_seam
from markov_nlp.index.splices import Splices

# The log odds that a sentence is rated good: in spaced scripts, and in Japanese.
BASE = (-0.31, 2.9)
WEIGHTS = {
    "length": (-1.18, -1.54),
    "punctuation": (-0.17, 0.06),
    "returns": (0.69, 0.61),
    "swapped_length": (-0.56, -0.2),
    "opens_with_quote": (0.8, 0.53),
    "both_open_with_quote": (1.32, -0.08),
    "swap_state_frequency": (-0.03, -0.09),
    "swap_donor_tail": (0.16, 0.23),
    "swap_after_punctuation": (0.49, -0.0),
    "shared_rarity": (0.67, 0.55),
    "shared_punctuation": (-0.02, 0.24),
    "state_frequency": (0.04, -0.08),
    "inside_brackets": (-0.85, -0.24),
    "clause_before_differs": (-0.77, 0.14),
    "clause_after_differs": (-0.31, 0.03),
    "clause_after_length": (0.03, -0.19),
    "heads_alike": (1.08, 0.64),
    "tails_alike": (1.35, 1.02),
    "tails_share_a_word": (0.16, 0.47),
    "next_tokens_alike": (0.57, 0.27),
    "last_tokens_alike": (0.27, 0.66),
    "clauses_open_alike": (0.46, 0.15),
    "followers_alike": (1.52, 0.21),
    "head_could_end": (0.84, 0.08),
    "after_punctuation": (0.18, 0.46),
    "a_word_after_punctuation": (0.14, -0.16),
    "both_heads_have_a_verb": (0.28, -0.0),
    "one_tail_has_a_verb": (-0.26, -0.0),
    "no_verb": (-0.52, 0.0),
    "same_next_word": (0.32, 0.56),
    "one_side_is_neutral": (0.18, 0.44),
    "shared_word_can_open": (0.79, 0.36),
    "tail_can_open": (1.13, 0.27),
    "unseen_grammar": (-0.13, -0.22),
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
