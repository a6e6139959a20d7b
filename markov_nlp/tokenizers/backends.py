"""The table of backends. None imports its library until it is loaded."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from markov_nlp.tokenizers import custom
from markov_nlp.tokenizers.alignment import Split


class Backend(NamedTuple):
    load: Callable[[str, str | None], Split]
    """Takes the language and the user dictionary's text."""
    chars_per_second: int
    """Roughly, on one core. It sizes batches and decides whether workers would gain."""
    by_word: bool = False
    """Whether it needs no context beyond white space, so that each distinct word is split only once."""


def _janome(_lang: str, user_dictionary: str | None) -> Split:
    from markov_nlp.tokenizers.janome import load_janome

    return load_janome(user_dictionary)


def _mecab(_lang: str, _user_dictionary: str | None) -> Split:
    from markov_nlp.tokenizers.mecab import load_mecab

    return load_mecab()


def _spacy(lang: str, _user_dictionary: str | None) -> Split:
    from markov_nlp.tokenizers.spacy import load_spacy

    return load_spacy(lang)


def _char(_lang: str, _user_dictionary: str | None) -> Split:
    # Combining accents and variation selectors stay on their character.
    return re.compile(".[\u0300-\u036f\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef]*").findall


BACKENDS = {
    "janome": Backend(_janome, 40_000),
    "mecab": Backend(_mecab, 2_000_000),
    "spacy": Backend(_spacy, 8_000_000, by_word=True),
    "whitespace": Backend(lambda _lang, _user_dictionary: str.split, 8_000_000, by_word=True),
    "char": Backend(_char, 3_000_000, by_word=True),
}


def check_name(name: str) -> None:
    if name not in BACKENDS and name not in custom.registered():
        known = ", ".join(map(repr, BACKENDS | custom.registered()))
        raise ValueError(f"unknown tokenizer {name!r}; choose from {known}, or install the package that provides it")


def default_name(lang: str) -> str:
    if lang in ("ja", "en"):
        return "janome" if lang == "ja" else "spacy"
    from markov_nlp.tokenizers.spacy import spacy_loads

    return "spacy" if spacy_loads(lang) else "whitespace"


@lru_cache(maxsize=16)
def load_backend(name: str, lang: str, user_dictionary: str | None) -> Split:
    if name in BACKENDS:
        return BACKENDS[name].load(lang, user_dictionary)
    return custom.checked(custom.registered()[name].load())
