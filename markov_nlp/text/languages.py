"""Language codes."""

import re

from markov_nlp.text.scripts import JAPANESE

_SAMPLE_CHARS = 20_000
_ALIASES = {"jp": "ja", "jpn": "ja", "japanese": "ja", "eng": "en", "english": "en"}


def normalize_lang(lang: str) -> str:
    """Reduce `JA`, `ja-JP` and `jp` to `ja`, and likewise for other languages."""
    if not isinstance(lang, str):
        raise TypeError(f"lang must be a code such as 'ja' or 'en', not {lang!r}")
    code = re.split("[-_]", lang.strip().lower())[0]
    if not (code.isascii() and code.isalpha()):
        raise ValueError(f"lang must be a code such as 'ja' or 'en', not {lang!r}")
    return _ALIASES.get(code, code)


def detect_lang(text: str) -> str:
    """Pick `ja` or `en` by script, from an even sample of the text."""
    if text.isascii():
        return "en"
    stride = max(len(text) // 10, _SAMPLE_CHARS // 10)
    sample = " ".join(text[at : at + _SAMPLE_CHARS // 10] for at in range(0, len(text), stride))
    # Words are counted, not letters: a Japanese post can be mostly links and product names.
    spaced_words = len(re.findall(rf"[^\s{JAPANESE}]{{2,}}", sample))
    return "ja" if 2 * len(re.findall(f"[{JAPANESE}]", sample)) > spaced_words else "en"
