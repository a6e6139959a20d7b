"""Next-word prediction, completion and scoring by interpolated modified Kneser-Ney."""

from markov_nlp.prediction.keyboard import complete, predict, score, suggest
from markov_nlp.prediction.predictor import Predictor
from markov_nlp.prediction.results import Prediction, Score, Suggestion, Surprisal

__all__ = ["Prediction", "Predictor", "Score", "Suggestion", "Surprisal", "complete", "predict", "score", "suggest"]
