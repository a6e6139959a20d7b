"""What spaCy's registries hold. Every pipeline imports this module, so the real work loads on first use."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.language import Language

from markov_nlp import __version__
from markov_nlp.spacy_plugin.extensions import DEFAULT_PREFIX, register_extensions

register_extensions(DEFAULT_PREFIX)


@Language.factory(
    "markov",
    default_config={
        "order": None,
        "model": None,
        "keep_links": None,
        "line_breaks": None,
        "abbreviations": None,
        "suggestions": 3,
        "prefix": DEFAULT_PREFIX,
    },
    assigns=[
        "token.is_sent_start",
        "doc.sents",
        "doc._.markov_next",
        "doc._.markov_perplexity",
        "span._.markov_perplexity",
        "token._.markov_surprisal",
        "token._.markov_known",
        "doc._.markov_generate",
        "span._.markov_generate",
    ],
    # No weight, since `spacy train` takes a higher score for a better one.
    default_score_weights={"markov_perplexity": None},
)
def make_markov(
    nlp: Language,
    name: str,
    order: int | None,
    model: str | None,
    keep_links: bool | None,
    line_breaks: str | None,
    abbreviations: list[str] | None,
    suggestions: int,
    prefix: str,
) -> Any:
    from markov_nlp.spacy_plugin.component import Markov

    _require_package(nlp)
    options = {"keep_links": keep_links, "line_breaks": line_breaks, "abbreviations": abbreviations}
    return Markov(nlp, name, order=order, model=model, suggestions=suggestions, prefix=prefix, **options)


def create_janome_tokenizer(user_dictionary: str | None = None) -> Callable[[Language], Any]:
    return partial(_janome_tokenizer, user_dictionary=user_dictionary)


def _janome_tokenizer(nlp: Language, user_dictionary: str | None) -> Any:
    from markov_nlp.spacy_plugin.janome_tokenizer import JanomeTokenizer

    _require_package(nlp)
    return JanomeTokenizer(nlp.vocab, user_dictionary)


def _require_package(nlp: Language) -> None:
    """For `spacy package`, which on its own finds only the distributions that setuptools built."""
    requirements = nlp.meta.get("requirements", [])
    if not any(each.replace("_", "-").startswith("markov-nlp") for each in requirements):
        nlp.meta["requirements"] = [*requirements, f"markov-nlp>={__version__}"]
