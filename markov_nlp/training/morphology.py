"""Readings and parts of speech for Japanese text, under a model's settings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markov_nlp.tokenizers.backends import load_engine
from markov_nlp.training.settings import Settings

if TYPE_CHECKING:
    from markov_nlp.tokenizers.ipadic import Morpheme


def morphemes(text: str, settings: Settings) -> list[Morpheme]:
    """The tokens of one sentence or word with their analysis: MeCab's if the model uses it, and else Janome's."""
    return load_engine("mecab" if settings.tokenizer == "mecab" else "janome", settings.user_dictionary).morphemes(text)
