"""Readings and parts of speech for Japanese text, under a model's settings."""

from markov_nlp.tokenizers import janome
from markov_nlp.tokenizers.janome import Morpheme
from markov_nlp.training.settings import Settings


def morphemes(text: str, settings: Settings) -> list[Morpheme]:
    """The tokens of one sentence or word, with their analysis."""
    return janome.morphemes(text, settings.user_dictionary)
