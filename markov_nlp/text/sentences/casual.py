"""Laughs, faces and emoji that stand in for a full stop."""

import re

from markov_nlp.text.faces import EMOJI, FEELINGS, KAOMOJI_REST, LEFT_ARM, PICTURES, SMILEY_REST
from markov_nlp.text.patterns import compiled
from markov_nlp.text.scripts import JAPANESE, KANJI, KATAKANA
from markov_nlp.text.sentences.japanese import PARTICLE
from markov_nlp.text.sentences.word_lists import STARTERS

_ASIDE = "(?:[笑泣汗涙怒爆照]|苦笑|爆笑)[)）]"
_NO_WORD = r"(?![A-Za-zＡ-ｚ]|\.\w)"  # a laugh is not the start of "web" or "www.example.org"
REACTION = (
    rf"{EMOJI}|{LEFT_ARM}[(（](?:{_ASIDE}|{KAOMOJI_REST})|[:;]{SMILEY_REST}|(?:ww++|ｗ++){_NO_WORD}|[w笑]++(?!\S)"
)
"""What belongs to the sentence before it."""

FIRST_CHARS = f"{PICTURES}(（wｗ笑"
IN_PLACE = "(?<![!-ӿ].)(?<! [(w])(?<=..)"
"""Whether the one of `FIRST_CHARS` that was just matched stands where a sentence could end."""

# Each branch looks back at the first character, so that the pattern starts with one class, which is quick to find.
_ENDING = (
    rf"[{FIRST_CHARS}]{IN_PLACE}"
    rf"(?:(?<=[{PICTURES}])|(?<! .)(?:(?<=[(（])(?:{_ASIDE}|{KAOMOJI_REST})|(?<=[wｗ])(?:[wｗ]++{_NO_WORD}|(?=\s))"
    rf"|(?<=ｗ){_NO_WORD}|(?<=[ぁ-んー]笑)笑*+(?=\s)))"
    rf"(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.|{REACTION})*+(?=\s*+(?P<next>[\w「]\w{{0,12}})?)"
)
_NO_REACTION = f"[\0-\u25ff]*+|[^{FIRST_CHARS}]*+"
_FINAL_FORM = "(?:[たすねよぞわー〜～…]|な[いあぁ]|[しさ]い|だ|ません|でしょう|[こそとのもろよ]う)\\Z"
_LEADS_ON = f"(?:[はがをにでともへ]|[{KANJI}{KATAKANA}]の)\\Z"


def mark_casual_endings(text: str) -> str:
    """The text at the same length, with full stops in place of each reaction that ends a sentence."""
    if text.isascii() or compiled(_NO_REACTION).fullmatch(text):
        return text
    return compiled(_ENDING).sub(_as_stops, text)


def _as_stops(found: re.Match[str]) -> str:
    return "。" * len(found[0]) if found["next"] and _ends(found) else found[0]


def _ends(found: re.Match[str]) -> bool:
    text, at = found.string, found.start()
    before = text[max(at - 5, 0) : at]
    if not compiled(f"[{JAPANESE}〜～…] ?\\Z").search(before):
        is_verb = before.endswith(" I ") or at < 3  # I ❤ You
        is_new = found["next"] in STARTERS or (found["next"].istitle() and _is_feeling(text, at))
        return before.endswith(" ") and before[-2:-1].isalnum() and not is_verb and is_new
    before = before.rstrip()
    if compiled(PARTICLE).match(text, found.start("next")):
        return False
    if compiled(_FINAL_FORM).search(before):
        return True
    return _is_feeling(text, at) and not compiled(_LEADS_ON).search(before)


def _is_feeling(text: str, at: int) -> bool:
    """Any other picture may stand for a word, as in 丸い🍰ケーキ."""
    return not compiled(EMOJI).match(text, at) or bool(compiled(f"[{FEELINGS}]").match(text, at))
