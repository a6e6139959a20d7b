"""Writing a model's scores and suggestions into Docs."""

from collections.abc import Sequence

from spacy.tokens import Doc

from markov_nlp.model import Model
from markov_nlp.prediction.typed import is_finished
from markov_nlp.spacy_plugin.extensions import key
from markov_nlp.spacy_plugin.reader import Reading


def annotate(docs: Sequence[Doc], readings: list[Reading], model: Model, suggestions: int, prefix: str) -> None:
    """Score all the Docs in one call, and share the result out."""
    predictor, settings = model.predictor, model.settings
    sentences = [sentence for reading in readings for sentence in reading.sentences]
    bits, known = ((score := predictor.score(sentences)).bits, score.known) if sentences else ([], [])
    keys = [key(prefix, name) for name in ("perplexity", "bits", "known", "ends", "next")]
    rules, done = (settings.lang, settings.abbreviations), 0
    for doc, reading in zip(docs, readings, strict=True):
        first, token_bits, token_known, end_offsets, end_bits = done, [], [], [], []
        for sentence in reading.sentences:
            end = done + len(sentence)  # it counts in a perplexity, but is no token of the Doc
            token_bits += bits[done:end]
            token_known += known[done:end]
            end_offsets.append(reading.offsets[len(token_bits) - 1])
            end_bits.append(bits[end])
            done = end + 1
        is_open = reading.sentences and not is_finished(reading.text, reading.last_sentence(), *rules)
        values = (
            2 ** (sum(bits[first:done]) / (done - first)) if done > first else None,
            (reading.offsets, token_bits),
            (reading.offsets, token_known),
            (end_offsets, end_bits),
            [each.token for each in predictor.top(reading.sentences[-1] if is_open else [], suggestions)],
        )
        doc.user_data.update(zip(keys, values, strict=True))
