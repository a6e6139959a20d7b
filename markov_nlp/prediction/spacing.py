"""The white space that belongs before a suggested token, judged from the training text."""

from collections.abc import Sequence

import numpy as np

from markov_nlp.corpus import BOUNDARY, GAPS
from markov_nlp.prediction.predictor import Predictor
from markov_nlp.prediction.typed import Typed
from markov_nlp.text.scripts import is_unspaced, space_between

_WINDOW = 100_000
"""How much text, from a word's first use, is read to learn its habits."""


def space_after(predictor: Predictor, typed: Typed, context: Sequence[str], token: str) -> str | None:
    """What goes between typed text and a new token; None if that token cannot go there, as a comma after a space."""
    if not typed.in_word:
        is_mark = not (token.isalnum() or is_unspaced(token[0]))
        if is_mark and context and not _space_before(predictor, context, token):
            return None
        return " " if typed.text[-1:].strip() else ""
    if typed.finished:
        return space_between(typed.text, token)
    last = typed.tokens[-1]
    # A straight quote is one token whether it opens or closes; only the space before it tells.
    if last.text in ('"', "'") and (last.space or len(typed.tokens) == 1):
        return ""
    return _space_before(predictor, context, token)


def _space_before(predictor: Predictor, context: Sequence[str], token: str) -> str:
    """What goes between a sentence's tokens so far, one or more, and a known token."""
    positions = predictor.first_uses(context, token)
    if len(positions) > 1:
        return GAPS[predictor.corpus.gaps[positions[-1]]]
    previous = context[-1]
    if not previous[-1].isalnum() and _is_joined(predictor, previous, side=1):
        return ""
    joined = _is_joined(predictor, token, side=0)
    if joined is None:
        return space_between(previous, token)
    return "" if joined else " "


def _is_joined(predictor: Predictor, token: str, side: int) -> bool | None:
    """Whether a token mostly has no space before it (side 0) or after it (side 1); None if the text never shows."""
    corpus = predictor.corpus
    if token not in corpus.index:
        return None
    first = min(predictor.first_uses([], token), default=0)
    seams = np.flatnonzero(corpus.ids[first : first + _WINDOW] == corpus.index[token]) + first + side
    seams = seams[(corpus.ids[seams] != BOUNDARY) & (corpus.ids[seams - 1] != BOUNDARY)]
    return bool(2 * np.count_nonzero(corpus.gaps[seams]) < len(seams)) if len(seams) else None
