"""Which backend cuts which sentence. It depends on the text alone, never on what was read before it."""

from typing import NamedTuple

import numpy as np

from markov_nlp.text.languages import detect_lang
from markov_nlp.text.patterns import compiled
from markov_nlp.text.scripts import JAPANESE, UNSPACED_CHARS
from markov_nlp.tokenizers.backends import JAPANESE_BACKENDS

_OTHER_LETTER = rf"[^\W\d_{UNSPACED_CHARS}]"
_SAMPLED_CHARS = 1000
_JAPANESE_PER_OTHER_LETTER = 10


class Routes(NamedTuple):
    """Models with equal routes cut every text alike, whichever language each was trained on."""

    japanese: str
    """The backend for Japanese."""
    other: str
    """The backend for all else."""
    lang: str
    """The language of all else."""
    user_dictionary: str | None = None

    @classmethod
    def of(cls, name: str, lang: str, user_dictionary: str | None = None) -> "Routes":
        """Janome or MeCab works as a pair with spaCy. Any other tokenizer gets all the text."""
        if name in JAPANESE_BACKENDS:
            return cls(name, "spacy", "en" if lang == "ja" else lang, user_dictionary)
        if name == "spacy" and lang not in ("ja", "zh"):
            return cls("janome", name, lang)
        return cls(name, name, lang)


def is_japanese(sentence: str) -> bool:
    if sentence.isascii() or not compiled(f"[{UNSPACED_CHARS}]").search(sentence):
        return False
    return " " not in sentence or not compiled(_OTHER_LETTER).search(sentence) or detect_lang(sentence) == "ja"


def is_japanese_throughout(document: str) -> bool:
    """Whether this is a long Japanese text, whose odd line in another script is not worth loading spaCy for."""
    if len(document) < _SAMPLED_CHARS or document.isascii():
        return False
    sample = document[:: len(document) // _SAMPLED_CHARS]
    japanese, other = (len(compiled(letter).findall(sample)) for letter in (f"[{JAPANESE}]", _OTHER_LETTER))
    return japanese > _JAPANESE_PER_OTHER_LETTER * other


def may_hold_japanese(text: str) -> bool:
    """A test for much text at once, many times faster than a pattern."""
    if text.isascii():
        return False
    return bool(np.frombuffer(text.encode("utf-16-le", "surrogatepass"), np.uint16).max() >= ord(UNSPACED_CHARS[0]))
