"""Matching a pipeline's tokenizer with a model's, so that the model can take raw text as well as Docs."""

from functools import cache, partial
from typing import Any

import spacy
from spacy.language import Language

from markov_nlp.errors import InputError
from markov_nlp.spacy_plugin.reader import Reader
from markov_nlp.spacy_plugin.tokenizer import JanomeTokenizer
from markov_nlp.tokenizers.custom import describe
from markov_nlp.training import Analyzer, Settings


def pipeline_settings(nlp: Language, **options: Any) -> Settings:
    """Settings that name a backend if one cuts text as `nlp` does, and else the pipeline itself."""
    tokenizer = nlp.tokenizer
    if isinstance(tokenizer, JanomeTokenizer):
        return Settings("ja", "janome", tokenizer.user_dictionary, **options)
    lang = nlp.lang or "xx"
    stock = _stock_rules(lang)
    return Settings(lang, "spacy" if stock and stock == _rules(tokenizer) else describe(nlp), **options)


def make_analyzer(nlp: Language, settings: Settings) -> Analyzer:
    if settings.tokenizer.startswith("callable:"):
        raise InputError(
            f"a pipeline cannot keep this model's tokenizer ({settings.tokenizer}); "
            "make it the pipeline's tokenizer and train the component with `learn`"
        )
    # The tokenizer alone is handed over: the pipeline holds the model, which would then hold the pipeline.
    return Analyzer(settings, partial(_surfaces, nlp.tokenizer) if _is_pipeline(settings) else None)


def make_reader(nlp: Language, settings: Settings) -> Reader:
    same_tokens = _is_pipeline(settings) or _cutting(settings) == _cutting(pipeline_settings(nlp))
    return Reader(make_analyzer(nlp, settings), same_tokens, nlp.tokenizer)


def _is_pipeline(settings: Settings) -> bool:
    return settings.tokenizer.startswith("pipeline:")


def _cutting(settings: Settings) -> tuple[str, str | None]:
    return settings.tokenizer, settings.lang if settings.tokenizer == "spacy" else settings.user_dictionary


def _surfaces(tokenizer: Any, text: str) -> list[str]:
    return [token.text for token in tokenizer(text)]


def _rules(tokenizer: Any) -> tuple[type, bytes] | None:
    return (type(tokenizer), tokenizer.to_bytes(exclude=["vocab"])) if hasattr(tokenizer, "to_bytes") else None


@cache
def _stock_rules(lang: str) -> tuple[type, bytes] | None:
    try:
        return _rules(spacy.blank(lang).tokenizer)
    except ImportError:
        return None
