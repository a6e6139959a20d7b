"""spaCy's rule-based tokenizers, from blank pipelines."""

import re
from functools import cache, lru_cache, partial
from threading import Lock
from typing import Any

from markov_nlp.errors import MissingExtraError
from markov_nlp.tokenizers.alignment import Split
from markov_nlp.tokenizers.garbage_collection import collector_paused
from markov_nlp.tokenizers.long_text import split_in_windows

_WINDOW = 100  # spaCy is quadratic on a run of punctuation
_LETTERS = re.compile("([A-Za-z]+)")
# Left to spaCy: digits (units), currency signs (US$) and a period before a letter (domain names).
_ORDINARY = re.compile(r"""(?:[A-Za-z,;:!?'"‘’“”()\[\]_*—–-]++|\.(?![A-Za-z]))+""")
_STAND_IN = "qqq"
# A word between everyday marks, which spaCy takes off one by one. After a capital, a period may be an abbreviation's.
_PLAIN = re.compile(r"""(["“(]?)([A-Za-z]++(?!\.)|(?!co\.|vs\.)[a-z]{2,}+|[0-9]+$)((?:[,!?.]|;$)?)(["”)]?)""")
# All the runs of letters that spaCy cuts, such as dont, Im and cannot, and a few more.
_CONTRACTION = re.compile(
    "(?i)(?!(?:its|is|ill|well|were)$)"
    "(?:i|y|you|s?he|it|we|they|wh(?:o|at|en|ere|y)|how|th(?:ere|at|is|ese|ose)|ai|are|is|was|were|ha(?:d|s|ve)"
    "|can?|(?:c|sh|w)ould|do|does|did|dare|may|might|must|need|ought|sha|wo|not|gon|got|let)"
    "(?:ma?|ll|all|d|ve|re|s|no?t|na|ta)+"
)


def spacy_loads(lang: str) -> bool:
    """Whether spaCy has a tokenizer for `lang` that needs nothing more installed."""
    try:
        return blank_tokenizer(lang) is not None
    except MissingExtraError:
        return False


def load_spacy(lang: str) -> Split:
    """A function that splits one run of text without white space. It imports spaCy once it needs to."""
    lock = Lock()

    def split(word: str) -> list[str]:
        with lock:
            return [token.text for token in (blank_tokenizer(lang) or blank_tokenizer("xx"))(word)]

    return _by_shape(split) if lang == "en" else partial(split_in_windows, split, size=_WINDOW)


@lru_cache(maxsize=8)
@collector_paused()
def blank_tokenizer(lang: str) -> Any:
    """None for a language that spaCy does not know."""
    import spacy

    if lang == "en":
        return _english_tokenizer()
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


def _english_tokenizer() -> Any:
    """Without a pipeline, which would import every installed spaCy plugin."""
    from spacy import util
    from spacy.lang.en import English
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    rules: Any = English.Defaults
    return Tokenizer(
        Vocab(),
        rules.tokenizer_exceptions,
        util.compile_prefix_regex(rules.prefixes).search,
        util.compile_suffix_regex(rules.suffixes).search,
        util.compile_infix_regex(rules.infixes).finditer,
        rules.token_match,
        rules.url_match,
    )


@cache
def _spelled_in_exceptions() -> set[str]:
    return {letters for exception in blank_tokenizer("en").rules for letters in _LETTERS.findall(exception)}


def _by_shape(split: Split) -> Split:
    """English, asking spaCy once for each shape: `“Hello,` and `“Goodbye,` are cut in the same places.

    The rules see nothing of a run of letters but the case of its last two, unless an exception spells it.
    """

    @lru_cache(maxsize=50_000)
    def template(shape: str) -> str:
        return " ".join(split(shape.replace("%s", _STAND_IN))).replace(_STAND_IN, "%s")

    def split_by_shape(word: str) -> list[str]:
        if len(word) == 1 or (word.isascii() and word.isalpha() and not _CONTRACTION.fullmatch(word)):
            return [word]
        if (plain := _PLAIN.fullmatch(word)) and not _CONTRACTION.fullmatch(plain[2]):
            return list(filter(None, plain.groups()))
        if len(word) > _WINDOW or not _ORDINARY.fullmatch(word) or _STAND_IN in word:
            return split_in_windows(split, word, _WINDOW)
        parts, hidden, spelled = _LETTERS.split(word), [], _spelled_in_exceptions()
        for at in range(1, len(parts), 2):
            if parts[at] not in spelled and parts[at][-1] >= "a":
                hidden.append(parts[at])
                parts[at] = "%s"
        return (template("".join(parts)) % tuple(hidden)).split()

    return split_by_shape
