"""The next token after some text, and the token that finishes it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from markov_nlp.errors import check_count
from markov_nlp.prediction.predictor import Predictor
from markov_nlp.prediction.results import Prediction
from markov_nlp.prediction.typed import Typed

if TYPE_CHECKING:
    from markov_nlp.training import Analyzer


def predict(predictor: Predictor, analyzer: Analyzer, text: str, k: int = 3) -> list[Prediction]:
    """The `k` likeliest tokens to follow `text`."""
    return predictor.top(Typed.read(analyzer, text).context, k)


def complete(predictor: Predictor, analyzer: Analyzer, text: str, k: int = 3) -> list[Prediction]:
    """The `k` likeliest tokens that start as the word being typed does; after white space, the likeliest of all."""
    k, typed = check_count("k", k), Typed.read(analyzer, text)
    if not typed.in_word:
        return predictor.top(typed.context, k)
    word_list = predictor.word_list(analyzer.settings)
    matches = [
        (cut.context, ids)
        for cut in typed.cuts(predictor.corpus.index)
        if len(ids := np.concatenate([word_list.exact.matches(cut.prefix), word_list.read_as(cut.prefix)]))
    ]
    best: dict[str, float] = {}
    for (context, ids), odds in zip(matches, predictor.odds([context for context, _ in matches]), strict=True):
        for token, probability in predictor.top_among(context, ids, k)[0]:
            best[token] = max(best.get(token, 0), odds * probability)
    return sorted(map(Prediction._make, best.items()), key=lambda each: -each.probability)[:k]
