"""Language codes."""

import re

from markov_nlp.errors import BadTypeError, BadValueError, Option
from markov_nlp.text.scripts import JAPANESE

_SAMPLE_CHARS = 20_000
_OTHER_NAMES = {
    "ja": "jp jpn japanese",
    "en": "eng english",
    "de": "deu ger german deutsch",
    "fr": "fra fre french",
    "es": "spa spanish",
    "it": "ita italian",
    "pt": "por portuguese",
    "nl": "nld dut dutch",
    "ru": "rus russian",
    "ko": "kor korean",
    "zh": "zho chi chinese",
}
_CODES = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}
_NO_CODE = " must be a code such as 'ja', 'en' or 'de', not {!r}"


def normalize_lang(lang: str) -> str:
    """Reduce `JA`, `ja-JP` and `jp` to `ja`, and likewise for other languages."""
    if not isinstance(lang, str):
        raise BadTypeError(Option("lang"), _NO_CODE.format(lang))
    code = re.split("[-_]", lang.strip().lower())[0]
    if not (code.isascii() and code.isalpha()):
        raise BadValueError(Option("lang"), _NO_CODE.format(lang))
    return _CODES.get(code, code)


def check_lang(lang: str) -> str:
    """As `normalize_lang`, for what a user has just given. A saved model may hold any word as its language."""
    code = normalize_lang(lang)
    if len(code) not in (2, 3):
        raise BadValueError(Option("lang"), _NO_CODE.format(lang))
    return code


def detect_lang(text: str) -> str:
    """Pick `ja` or `en` by script, from an even sample of the text."""
    if text.isascii():
        return "en"
    stride = max(len(text) // 10, _SAMPLE_CHARS // 10)
    sample = " ".join(text[at : at + _SAMPLE_CHARS // 10] for at in range(0, len(text), stride))
    # Words are counted, not letters: a Japanese post can be mostly links and product names.
    spaced_words = len(re.findall(rf"[^\s{JAPANESE}]{{2,}}", sample))
    return "ja" if 2 * len(re.findall(f"[{JAPANESE}]", sample)) > spaced_words else "en"
