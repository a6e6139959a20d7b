"""Matching a pipeline's tokenizer with a model's, so that the model can take raw text as well as Docs."""

from functools import cache, partial
from typing import Any

from spacy.language import Language

from markov_nlp.errors import InputError
from markov_nlp.spacy_plugin.janome_tokenizer import JanomeTokenizer
from markov_nlp.spacy_plugin.reader import Reader
from markov_nlp.tokenizers.custom import describe, split_with_pipeline
from markov_nlp.tokenizers.spacy import blank_tokenizer
from markov_nlp.training import Analyzer, Settings


def pipeline_settings(nlp: Language, **options: Any) -> Settings:
    """Settings that name a backend if one cuts text as `nlp` does, and else the pipeline itself."""
    if isinstance(nlp.tokenizer, JanomeTokenizer):
        return Settings("ja", "janome", nlp.tokenizer.user_dictionary, **options)
    lang = nlp.lang or "xx"
    stock = _stock_rules(lang)
    return Settings(lang, "spacy" if stock and stock == _rules(nlp.tokenizer) else describe(nlp), **options)


def make_reader(nlp: Language, settings: Settings) -> Reader:
    if settings.tokenizer.startswith("callable:"):
        raise InputError(
            f"a pipeline cannot keep this model's tokenizer ({settings.tokenizer}); "
            "make it the pipeline's tokenizer and train the component with `learn`"
        )
    if settings.tokenizer.startswith("pipeline:"):
        # The tokenizer alone is handed over: the pipeline holds the model, which would then hold the pipeline.
        analyzer = Analyzer(settings, partial(split_with_pipeline, nlp.tokenizer))
        return Reader(analyzer, settings.tokenizer, nlp.tokenizer)
    own = pipeline_settings(nlp)
    return Reader(Analyzer(settings), own.tokenizer if own.routes == settings.routes else None, nlp.tokenizer)


def _rules(tokenizer: Any) -> tuple[type, bytes] | None:
    return (type(tokenizer), tokenizer.to_bytes(exclude=["vocab"])) if hasattr(tokenizer, "to_bytes") else None


@cache
def _stock_rules(lang: str) -> tuple[type, bytes] | None:
    try:
        return _rules(blank_tokenizer(lang))
    except ImportError:
        return None
