"""The table of backends. None imports its library until it is loaded."""

import re
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from markov_nlp.errors import BadValueError, MarkovError, Option
from markov_nlp.text.scripts import COMBINING
from markov_nlp.tokenizers import custom
from markov_nlp.tokenizers.alignment import Split
from markov_nlp.tokenizers.garbage_collection import collector_paused
from markov_nlp.tokenizers.user_dictionary import parse_entries

if TYPE_CHECKING:
    from markov_nlp.tokenizers.ipadic import Engine


class Backend(NamedTuple):
    chars_per_second: int
    """Roughly, on one core. It sizes batches and decides whether workers would gain."""
    by_word: bool = False
    """Whether it needs no context beyond white space, so that each distinct word is split only once."""


BACKENDS = {
    "janome": Backend(50_000),
    "mecab": Backend(2_000_000),
    "spacy": Backend(8_000_000, by_word=True),
    "whitespace": Backend(8_000_000, by_word=True),
    "char": Backend(3_000_000, by_word=True),
}
JAPANESE_BACKENDS = ("janome", "mecab")


def check_name(name: str) -> None:
    if name not in BACKENDS and name not in custom.registered():
        known = ", ".join(map(repr, BACKENDS | custom.registered()))
        raise BadValueError(
            "unknown ", Option("tokenizer", name), f"; choose from {known}, or install the package that provides it"
        )


def default_name(lang: str) -> str:
    if lang in ("ja", "en"):
        return "janome" if lang == "ja" else "spacy"
    from markov_nlp.tokenizers.spacy import spacy_loads

    return "spacy" if spacy_loads(lang) else "whitespace"


@lru_cache(maxsize=16)
def load_backend(name: str, lang: str, user_dictionary: str | None) -> Split:
    if name in JAPANESE_BACKENDS:
        return load_engine(name, user_dictionary).split
    if name == "spacy":
        from markov_nlp.tokenizers.spacy import load_spacy

        return load_spacy(lang)
    if name in BACKENDS:
        return re.compile(f".[{COMBINING}]*").findall if name == "char" else str.split
    if ":" in name:
        raise MarkovError(
            f"this model was made with a tokenizer that it cannot keep ({name}); "
            "to give it text, pass the same one as `tokenizer=` to Model.load"
        )
    if name not in custom.registered():
        raise MarkovError(f"this model needs the tokenizer {name!r}; install the package that provides it")
    return custom.checked(custom.registered()[name].load())


@lru_cache(maxsize=4)
@collector_paused()
def load_engine(name: str, user_dictionary: str | None) -> "Engine":
    """One of JAPANESE_BACKENDS. `user_dictionary` is the CSV's text."""
    entries = parse_entries(user_dictionary) if user_dictionary else []
    return import_module(f"markov_nlp.tokenizers.{name}").load(entries)
