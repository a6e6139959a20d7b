"""Whether one terminator, or one closing bracket, ends its sentence."""

import re
from functools import cached_property

from markov_nlp.sentences import words
from markov_nlp.sentences.words import CLOSERS, FULL_WIDTH_STOPS, OPENERS, TERMINATORS

_LONGEST_WORD = 24


class Stops:
    """The rules of one language.

    Each method takes the paragraph, where the sentence starts, where the mark is, and where the next word starts.
    """

    def __init__(self, lang: str) -> None:
        self._abbreviations = words.abbreviations(lang)
        self._dotted_ordinals = lang in words.ORDINAL_DOT_LANGUAGES
        self._doubtful = self._abbreviations | words.TITLES | words.BEFORE_NUMBERS

    def at_terminator(self, text: str, start: int, at: int, after: int, mark: str) -> bool:
        following = text[after]
        if mark[0] in FULL_WIDTH_STOPS or following >= "\u2e80" or text[at - 1] >= "\u2e80":
            return self._in_japanese(text, start, at, after, mark)
        if not text[after - 1].isspace() or following in ",;:" or at == start:
            return False
        if mark[-1] in CLOSERS:
            return self._after_speech(text, after, mark.rstrip(CLOSERS)[-1])
        if mark == ".":
            return self._at_period(text, start, at, after)
        if "!" in mark or "?" in mark:
            return not following.islower() or self._before_lower_case(text, start, at, after, mark)
        if mark.count(".") > 3:
            return following.isupper() or following in OPENERS
        # An ellipsis is as often a pause, so only a word that could not be a name shows a new sentence.
        word = self._next_word(text, after)
        return word != "I" and (word in words.STARTERS or (mark == ".." and following.isupper()))

    def at_enclosure(self, text: str, start: int, at: int, after: int, enclosure: str) -> bool:
        """For a quotation or parenthesis, which ends a sentence only if it ends with a terminator."""
        stop = enclosure.rstrip(CLOSERS)[-1:]
        if not stop or stop not in TERMINATORS:
            return False
        if enclosure[0] >= "\u2e80" or text[after] >= "\u2e80":
            return at == start and stop != "…" and not self._quoting_particle.match(text, after)
        if not text[after - 1].isspace() or (
            enclosure[0] in "([" and at > start and (stop != "." or ".." in enclosure)
        ):
            return False
        return self._after_speech(text, after, stop)

    def _at_period(self, text: str, start: int, at: int, after: int) -> bool:
        written = _word_before(text, start, at)
        word = written.lower()
        if len(word) > 3 and word.isalpha() and word not in self._doubtful:
            return True
        following = text[after]
        if word in words.TITLES or written in words.CAPITALIZED_TITLES:
            return False
        if following.isdigit() and word in words.BEFORE_NUMBERS:
            return False
        if word.isdigit():
            if len(word) < 4 and at - start < 6 and not text[start : at - len(word)].strip("•⁃-* "):
                return False  # a list marker
            return not (self._dotted_ordinals and len(word) < 3) or self._next_word(text, after) in words.STARTERS
        if len(word) == 1 and word.isalpha():
            if written == "I" and not _word_before(text, start, max(at - 2, start)).istitle():
                return at > start + 1
            return at > start + 1 and self._starts_afresh(text, after)
        if word in self._abbreviations or self._dotted.fullmatch(word):
            return self._starts_afresh(text, after) or (word == "etc" and following.isupper())
        return True

    def _starts_afresh(self, text: str, after: int) -> bool:
        """Whether the word after an abbreviation can only be the start of a sentence."""
        return self._next_word(text, after) in words.STARTERS and text[after + 1 : after + 2] != "."

    def _before_lower_case(self, text: str, start: int, at: int, after: int, mark: str) -> bool:
        """Tell `how are you? fine` from `Alas! he fell` and `Yahoo! in`."""
        if self._speech_tag.match(text, after):
            return False
        if len(mark) > 1 or text[start].islower():
            return True
        word = _word_before(text, start, at)
        if word.lower() in words.INTERJECTIONS or self._next_word(text, after) in ("and", "or", "but", "for", "that"):
            return False
        return mark == "?" or not word.istitle()

    def _after_speech(self, text: str, after: int, stop: str) -> bool:
        following = text[after]
        if following.islower() or following in "-–—,;:" or (following == "(" and stop != "."):
            return False
        return stop == "." or not self._speech_tag.match(text, after)

    def _in_japanese(self, text: str, start: int, at: int, after: int, mark: str) -> bool:
        before, following = text[at - 1 : at], text[after]
        if at == start or following in "、，":
            return False
        if mark[-1] in CLOSERS:
            return not self._quoting_particle.match(text, after)
        if "。" in mark:
            return following != "を"
        spaced = text[after - 1].isspace()
        if mark.strip(".．… "):
            return spaced or not self._particle.match(text, after)
        if mark not in ".．" or (at - start < 3 and text[start:at].isalnum() and not _is_hiragana(before)):
            return False  # an ellipsis or a list marker
        if _is_japanese(before):
            return mark == "．" or spaced or _is_japanese(following)
        if mark == "." and not spaced:
            return False
        if before.isdigit():
            return not following.isdigit()
        return (
            self._at_period(text, start, at, after)
            if spaced
            else _is_japanese(following) and not self._initial.search(text, max(at - 2, 0), at)
        )

    def _next_word(self, text: str, after: int) -> str:
        match = self._word.match(text, after)
        return match[1] if match else ""

    _word = cached_property(lambda _: re.compile(rf"[{re.escape(OPENERS)}]{{0,3}}(\w{{1,{_LONGEST_WORD}}})"))
    _dotted = cached_property(lambda _: re.compile(r"(?:\S*[-/])?(?:[^\W\d]{1,2}\.)+[^\W\d]"))
    _initial = cached_property(lambda _: re.compile(r"(?<![A-Za-zＡ-ｚ])[A-ZＡ-Ｚ]\Z"))
    _speech_tag = cached_property(
        lambda _: re.compile(rf"(?:(?:[A-Z]\w{{0,20}}\.?|s?he|they|we) ){{0,3}}(?:{words.SPEECH_VERBS})\b")
    )
    _quoting_particle = cached_property(
        lambda _: re.compile("[とっのはがをにもでやかへ、，,―—…]|な[どん]|だ[とっ]|みたい")
    )
    _particle = cached_property(
        lambda _: re.compile(
            "って|を|と(?![てこにりきもうっんびて]|なり)|なんて(?=[思言])|みたいな|[のがはに](?![ぁ-んー〜！？!?])"
        )
    )


def _word_before(text: str, start: int, at: int) -> str:
    tail = text[max(at - _LONGEST_WORD, start) : at]
    return tail.rpartition(" ")[2].rpartition("--")[2].rpartition("—")[2].lstrip(OPENERS)


def _is_japanese(char: str) -> bool:
    return char >= "\u2e80" and not ("０" <= char <= "９" or "Ａ" <= char <= "ｚ")


def _is_hiragana(char: str) -> bool:
    return "ぁ" <= char <= "ゟ"
