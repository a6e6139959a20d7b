"""The marks with which chat services style a message. Each has its own dialect, and none is CommonMark."""

import re

from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.patterns import compiled

_CODE_BLOCK = "(?s)```.*?```"
_LINK = r"\??\[([^\[\]\n]+)\]\(<?https?://[^\s()]+\)"
_LINE_MARK = r"(?m)^(?:>{1,3}|#{1,3}|-#) "  # quotations, headings and small print
_DOUBLED = r"(\*\*\*?|__|~~|\|\|)(?![\s*_~|])([^\n]{1,500}?)(?<![\s_~|])\1"
# A single mark counts only around whole words, so `2 * 3`, `snake_case` and `(*^_^*)` stay.
_SINGLE = r"(?<![\w*~`/:\\])([*_~`])(?=[\w*_~\"'“@#])((?:(?!\1)[^\n]){1,500}+)(?<!\s)\1(?![\w:])"
_MOST_NESTED = 4


def unstyled(file: InputFile, text: str) -> str:
    """The words of a message, without bold, italics, spoilers, link targets and blocks of code."""
    if file.reading.markup == "none" or not compiled(r"[*_~`|\[>#]").search(text):
        return text
    text, blocks = compiled(_CODE_BLOCK).subn("", text)
    file.leave_out("code blocks", blocks)
    text = compiled(_LINE_MARK).sub("", compiled(_LINK).sub(r"\1", text))
    for _ in range(_MOST_NESTED):
        before, text = text, compiled(_SINGLE).sub(r"\2", compiled(_DOUBLED).sub(r"\2", text))
        if text == before:
            break
    return text.strip()


def without(file: InputFile, codes: str, text: str) -> str:
    """The text without a service's codes for mentions and the like, and without the space that each leaves."""
    return text if file.reading.markup == "none" else re.sub(f"(?:{codes})[ ]?", "", text).strip()
