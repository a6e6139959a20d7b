"""The content words of a message, and the forms in which they stand in other turns."""

from __future__ import annotations

import re
from typing import NamedTuple

from markov_nlp.text.scripts import JAPANESE, fold
from markov_nlp.training import Settings
from markov_nlp.training.morphology import morphemes

_FUNCTION_WORDS = frozenset(
    """
    a about after again all also am an and any anything are as at be because been before being but by can cannot could
    did do does doing done for from get got had has have he hello her here hers hey hi him his how i if in into is it
    its just know let like may me might more most much must my no nor not now of off oh ok okay on one only or other our
    out over please really say shall she should so some something such tell than thank thanks that the their them then
    there these they thing think this those to too up us very want was we well were what when where which who whom whose
    why will with would yeah yes yet you your yours
    する ある いる なる できる いう 言う 思う やる くる いい よい ない ください くださる 教える 知る
    """.split()  # noqa: SIM905
)
_CONTENT = ("名詞", "動詞", "形容詞")
_NOT_CONTENT = frozenset({"非自立", "代名詞", "接尾", "数", "特殊"})
_SPACED_WORD = r"\w+(?:['’]\w+)?"


class Word(NamedTuple):
    surface: str
    base: str
    """The same for every inflection, case and width."""
    stem: str
    """Letters that every inflection holds, for a quick search."""
    is_noun: bool = True


def content_words(text: str, settings: Settings) -> list[Word]:
    is_japanese = settings.lang != "zh" and re.search(f"[{JAPANESE}]", text)
    words = _japanese_words(text, settings) if is_japanese else _spaced_words(text)
    return [word for word in words if word.base not in _FUNCTION_WORDS and any(map(str.isalpha, word.base))]


def _spaced_words(text: str) -> list[Word]:
    surfaces = (re.sub("['’]s$", "", surface) for surface in re.findall(_SPACED_WORD, text))
    return [
        _spaced_word(surface)
        for surface in surfaces
        if surface.isalnum() and len(surface) > 1 and fold(surface) not in _FUNCTION_WORDS
    ]


def _spaced_word(surface: str) -> Word:
    singular = re.sub("(?<=..[^su])s$", "", fold(surface))
    return Word(surface, singular, singular)


def _japanese_words(text: str, settings: Settings) -> list[Word]:
    words = []
    for morpheme in morphemes(text, settings):
        kind, detail, *_ = morpheme.tag.split(",")
        if kind not in _CONTENT or detail in _NOT_CONTENT:
            continue
        if morpheme.text.isascii():
            words += _spaced_words(morpheme.text)
        elif kind == "名詞":
            base = re.sub("^[おご](?=[一-鿿])", "", fold(morpheme.text))  # お天気 is one word to Janome
            words.append(Word(morpheme.text, base, base))
        else:
            base = fold(morpheme.lemma)
            words.append(Word(morpheme.text, base, base[:-1] or base, is_noun=False))
    return words
