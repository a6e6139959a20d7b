"""Ruby and emphasis dots as web novels write them: on Narou, Kakuyomu and pixiv."""

import re

from markov_nlp.reading.summary import Summary, tally
from markov_nlp.text.scripts import KANJI

_BASE = r"[|｜]([^\s|｜《》()（）][^|｜《》()（）\n。]{0,29}+)"
_AFTER_KANJI = f"(?<=[{KANJI}ヶ].)"
_EVIDENT = (
    rf"{_BASE}(?:《[^{KANJI}《》\n]{{1,50}}》|[(（][ぁ-ヿ]{{1,20}}[)）])"
    rf"|《{_AFTER_KANJI}[ぁ-ゟー]+》"
    r"|\[\[rb: *([^][>\n]+?) *>[^][\n]*\]\]"
)
# Alone, these could be a title or an aside.
_LIKELY = rf"{_BASE}《[^《》\n]{{1,50}}》|《{_AFTER_KANJI}[ぁ-ヿ]{{1,20}}》"
_EMPHASIS = r"《《([^《》\n]+)》》|\[\[emphasismark: *([^][>\n]+?) *>[^][\n]*\]\]"
_ESCAPE = "[|｜](?=[《(（])"


def has_clue(text: str) -> bool:
    return "《" in text or "|" in text or "｜" in text or "[[" in text


def remove_emphasis(text: str) -> str:
    return re.sub(_EMPHASIS, r"\1\2", text)


def remove_ruby(text: str, summary: Summary | None) -> str:
    """Drop what can only be a reading and, in a text that has such, what is likely to be one."""
    text, evident = re.subn(_EVIDENT, r"\1\2", remove_emphasis(text))
    if evident:
        text, likely = re.subn(_LIKELY, r"\1", text)
        text = re.sub(_ESCAPE, "", text)
        tally(summary, "ruby readings", evident + likely)
    return text
