"""Whether a terminator ends its sentence in text that is written without spaces.

Each function takes the paragraph, where the sentence starts, where the mark is, and where the next word starts.
"""

from markov_nlp.text.patterns import compiled
from markov_nlp.text.punctuation import CLOSERS
from markov_nlp.text.scripts import is_unspaced
from markov_nlp.text.sentences.word_lists import NAMES_WITH_BANG, TITLES, abbreviations

# What takes up a quotation: 「行く。」と言った
_QUOTING_PARTICLE = "[とっのはがをにもでやかへ、，,―—…]|な[どん]|だ[とっ]|みたい"
# After a bare ！ these go on with the sentence (あっ！と驚く), where とても and はじめまして start a new one.
PARTICLE = "って|を|と(?![てこにりきもうっんび]|なり)|なんて(?=[思言])|みたいな|[のがはに](?![ぁ-んー〜！？!?、])"
# A name keeps its mark before a particle: モーニング娘。の歌, Yahoo!で探す
_NAME_AND_PARTICLE = (
    r"[^\Wぁ-んー][。！!](?:[のがはにとでもへや](?=[^\Wぁ-んー])|の(?:こと|ため|よう)|って|とい[うえっ])"
)
_NAMES_WITH_BANG = tuple(NAMES_WITH_BANG)
_LIST_LABEL = r"[\dA-Za-zＡ-ｚⅠ-ⅻ一二三四五六七八九十]{1,2}"
_LAST_WORD = r"[A-Za-z][A-Za-z.]*\Z"
_INITIAL = r"(?<![A-Za-zＡ-ｚ])[A-ZＡ-Ｚ]\Z"


def at_terminator(text: str, start: int, at: int, after: int, mark: str) -> bool:
    if text[after] in "、，":
        return False
    if mark[-1] in CLOSERS:
        return not compiled(_QUOTING_PARTICLE).match(text, after)
    if text[after] in "のがはにとでもへやっ" and compiled(_NAME_AND_PARTICLE).match(text, at - 1):
        return False
    if mark == "!" and text.endswith(_NAMES_WITH_BANG, start, at):
        return False
    if "。" in mark:
        return text[after] != "を"
    if mark.strip(".．… "):
        return text[after - 1].isspace() or not compiled(PARTICLE).match(text, after)
    return mark in ".．" and _at_period(text, start, at, after)


def at_enclosure(text: str, start: int, at: int, after: int, stop: str) -> bool:
    """A quotation is a sentence if nothing leads into it and no particle takes it up."""
    return at == start and stop != "…" and not compiled(_QUOTING_PARTICLE).match(text, after)


def _at_period(text: str, start: int, at: int, after: int) -> bool:
    before, following = text[at - 1], text[after]
    if compiled(_LIST_LABEL).fullmatch(text, start, at) or (before.isdigit() and following.isdigit()):
        return False
    full_width, spaced = text[at] == "．", text[after - 1].isspace()
    if _is_native(before):
        return full_width or spaced or _is_native(following)
    if compiled(_INITIAL).search(text, max(at - 2, 0), at):
        return False
    word = compiled(_LAST_WORD).search(text, max(at - 12, 0), at)
    if word and (word[0].lower() in TITLES or word[0].lower() in abbreviations("en")):
        return False
    return spaced or (full_width and _is_native(following))


def _is_native(char: str) -> bool:
    return is_unspaced(char) and not ("０" <= char <= "９" or "Ａ" <= char <= "ｚ")
