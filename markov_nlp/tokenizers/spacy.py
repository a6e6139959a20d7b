"""spaCy's rule-based tokenizers, from blank pipelines."""

import re
from collections.abc import Collection
from functools import lru_cache
from threading import Lock
from typing import Any

from markov_nlp.errors import MissingExtraError
from markov_nlp.tokenizers.alignment import Split
from markov_nlp.tokenizers.windows import split_in_windows

_WINDOW = 100  # spaCy is quadratic on a run of punctuation
_LETTERS = re.compile("([A-Za-z]+)")
# Left to spaCy: digits (units), currency signs (US$) and a period before a letter (domain names).
_ORDINARY = re.compile(r"""(?:[A-Za-z,;:!?'"‘’“”()\[\]_*—–-]++|\.(?![A-Za-z]))+""")
_STAND_IN = "qqq"


def spacy_loads(lang: str) -> bool:
    """Whether spaCy has a tokenizer for `lang` that needs nothing more installed."""
    try:
        return _blank_tokenizer(lang) is not None
    except MissingExtraError:
        return False


def load_spacy(lang: str) -> Split:
    """A function that splits one run of text without white space."""
    tokenizer = _blank_tokenizer(lang) or _blank_tokenizer("xx")
    lock = Lock()

    def split(word: str) -> list[str]:
        with lock:
            return [token.text for token in tokenizer(word)]

    if lang == "en":
        return _by_shape(split, tokenizer.rules)
    return lambda word: split_in_windows(split, word, _WINDOW)


@lru_cache(maxsize=8)
def _blank_tokenizer(lang: str) -> Any:
    """None for a language that spaCy does not know."""
    import spacy

    if len(lang) > 3:  # spaCy imports a module of this name, and only those with short names are languages
        return None
    try:
        language = spacy.util.get_lang_class(lang)
    except ImportError:
        return None
    try:
        nlp: Any = language()
    except ImportError as error:
        remedy = f'run: pip install "spacy[{lang}]"' if lang in ("ja", "ko", "th") else " ".join(str(error).split())
        raise MissingExtraError(
            f"spaCy needs another package for {lang!r}; choose another tokenizer, or {remedy}"
        ) from error
    nlp.vocab.lex_attr_getters = {}  # shapes, norms and stop words cost more than the tokens
    return nlp.tokenizer


def _by_shape(split: Split, exceptions: Collection[str]) -> Split:
    """English, asking spaCy once for each shape: `“Hello,` and `“Goodbye,` are cut in the same places.

    The rules see nothing of a run of letters but the case of its last two, unless an exception spells it.
    """
    spelled = {letters for exception in exceptions for letters in _LETTERS.findall(exception)}

    @lru_cache(maxsize=50_000)
    def template(shape: str) -> str:
        return " ".join(split(shape.replace("%s", _STAND_IN))).replace(_STAND_IN, "%s")

    def split_by_shape(word: str) -> list[str]:
        if word.isascii() and word.isalpha() and word not in exceptions:
            return [word]
        if len(word) > _WINDOW or not _ORDINARY.fullmatch(word) or _STAND_IN in word:
            return split_in_windows(split, word, _WINDOW)
        parts, hidden = _LETTERS.split(word), []
        for at in range(1, len(parts), 2):
            if parts[at] not in spelled and parts[at][-1] >= "a":
                hidden.append(parts[at])
                parts[at] = "%s"
        return (template("".join(parts)) % tuple(hidden)).split()

    return split_by_shape
