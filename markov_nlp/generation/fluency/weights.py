"""The fitted weights: a logistic regression on blind, model-labelled ratings. docs/fluency.md has the method."""

from functools import reduce
from operator import iadd

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.fluency.features import Features, of_path, of_seam
from markov_nlp.index.splices import Splices

# The log odds that a sentence is rated good: in spaced scripts, and in Japanese.
BASE = (-0.28, 3.06)
WEIGHTS = {
    "length": (-1.32, -1.61),
    "punctuation": (-0.08, 0.07),
    "returns": (1.17, 0.74),
    "swapped_length": (-0.5, -0.22),
    "opens_with_quote": (0.81, 0.44),
    "both_open_with_quote": (1.04, -0.08),
    "swap_state_frequency": (-0.1, -0.09),
    "swap_donor_tail": (0.17, 0.17),
    "swap_after_punctuation": (0.53, 0.11),
    "shared_rarity": (0.46, 0.61),
    "shared_punctuation": (0.03, 0.25),
    "state_frequency": (0.03, -0.08),
    "inside_brackets": (-0.65, -0.17),
    "clause_after_differs": (-0.33, 0.04),
    "clause_after_length": (0.09, -0.18),
    "heads_alike": (1.16, 0.57),
    "tails_alike": (1.4, 0.92),
    "tails_share_a_word": (0.08, 0.5),
    "next_tokens_alike": (0.51, 0.31),
    "last_tokens_alike": (0.56, 0.66),
    "clauses_open_alike": (0.47, 0.17),
    "followers_alike": (1.45, 0.19),
    "head_could_end": (1.12, 0.06),
    "after_punctuation": (0.16, 0.41),
    "a_word_after_punctuation": (0.41, -0.12),
    "both_heads_have_a_verb": (0.48, -0.0),
    "one_tail_has_a_verb": (-0.32, -0.0),
    "one_goes_on_with_a_verb": (-0.38, -0.0),
    "same_next_word": (0.4, 0.61),
    "one_side_is_neutral": (0.35, 0.44),
    "tail_can_open": (1.05, 0.19),
    "unseen_grammar": (-0.21, -0.23),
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
