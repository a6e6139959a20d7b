"""Next-word prediction, completion and scoring by interpolated modified Kneser-Ney."""

from markov_nlp.prediction.arpa import ARPA_START, arpa_blocks, arpa_token
from markov_nlp.prediction.completion import complete, predict
from markov_nlp.prediction.keyboard import suggest
from markov_nlp.prediction.predictor import Predictor
from markov_nlp.prediction.results import Prediction, Score, Suggestion, Surprisal
from markov_nlp.prediction.scoring import score, score_lines

__all__ = [
    "ARPA_START",
    "Prediction",
    "Predictor",
    "Score",
    "Suggestion",
    "Surprisal",
    "arpa_blocks",
    "arpa_token",
    "complete",
    "predict",
    "score",
    "score_lines",
    "suggest",
]
