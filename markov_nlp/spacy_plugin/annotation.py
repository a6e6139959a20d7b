"""Writing a model's scores and suggestions into Docs."""

from collections.abc import Sequence

from spacy.tokens import Doc

from markov_nlp.prediction import Predictor
from markov_nlp.spacy_plugin.extensions import key
from markov_nlp.spacy_plugin.reader import Reading


def add_scores(docs: Sequence[Doc], readings: list[Reading], predictor: Predictor, prefix: str) -> None:
    """Score all the Docs in one call, and share the result out."""
    sentences = [sentence for reading in readings for sentence in reading.sentences]
    bits = predictor.score(sentences).bits if sentences else []
    perplexity_key, bits_key = key(prefix, "perplexity"), key(prefix, "bits")
    done = 0
    for doc, reading in zip(docs, readings, strict=True):
        first, token_bits = done, []
        for sentence in reading.sentences:
            token_bits += bits[done : done + len(sentence)]
            done += len(sentence) + 1  # its end counts in the perplexity, but is no token of the Doc
        doc.user_data[perplexity_key] = 2 ** (sum(bits[first:done]) / (done - first)) if done > first else None
        doc.user_data[bits_key] = reading.offsets, token_bits


def add_suggestions(
    docs: Sequence[Doc], contexts: list[list[str]], predictor: Predictor, count: int, prefix: str
) -> None:
    next_key = key(prefix, "next")
    for doc, context in zip(docs, contexts, strict=True):
        doc.user_data[next_key] = [prediction.token for prediction in predictor.top(context, count)]
