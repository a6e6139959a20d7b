"""The fitted weights: a logistic regression on blind, model-labelled ratings. docs/fluency.md has the method."""

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.fluency.features import Features, of_path, of_seam
from markov_nlp.index.splices import Splices

# The log odds that a sentence is rated good: in spaced scripts, and in Japanese.
BASE = (1.54, 3.82)
WEIGHTS = {
    "length": (-0.94, -1.56),
    "punctuation": (-0.08, 0.14),
    "returns": (0.99, 0.42),
    "swapped_length": (-0.56, -0.36),
    "opens_with_quote": (1.1, 0.44),
    "both_open_with_quote": (0.88, -0.17),
    "usual_first_word": (-0.1, -0.28),
    "shared_rarity": (0.22, 0.6),
    "shared_punctuation": (0.38, 0.22),
    "state_frequency": (-0.1, -0.07),
    "inside_brackets": (-0.96, -0.32),
    "clause_before_differs": (-0.83, -0.15),
    "clause_after_differs": (-0.47, 0.08),
    "clause_after_length": (0.01, -0.15),
    "heads_alike": (1.46, 0.38),
    "tails_alike": (1.38, 0.55),
    "tails_share_a_word": (-0.11, 0.43),
    "same_next_word": (0.54, 0.62),
    "one_side_is_neutral": (0.58, 0.27),
    "tail_can_open": (1.66, 0.28),
    "unseen_grammar": (-0.16, -0.31),
    "prompt_out_of_place": (-1.0, -1.0),  # set, not fitted
}


def scores(splices: Splices) -> NDArray[np.float32]:
    """The log odds that each reads well. Two seams count by their mean."""
    passage, (_, leave, enter, stop, resume, _) = splices.passage, splices.cuts
    column = int(passage.is_unspaced)
    seams, returning = _weighted(of_seam(passage, leave, enter), column), np.flatnonzero(splices.returns)
    seams[returning] += _weighted(of_seam(passage, stop[returning], resume[returning]), column)
    seams[returning] /= 2
    return seams + _weighted(of_path(splices), column) + BASE[column]


def _weighted(features: Features, column: int) -> NDArray[np.float32]:
    return sum(np.multiply(values, WEIGHTS[name][column], dtype=np.float32) for name, values in features)
