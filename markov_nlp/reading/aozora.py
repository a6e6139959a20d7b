"""Aozora Bunko's title block, colophon, ruby, notes and stand-ins for characters."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from markov_nlp.reading import ruby
from markov_nlp.reading.summary import Summary, tally

_TITLE_CHARS = 400
_COLOPHON_CHARS = 10_000
_UNKNOWN_CHARACTER = "〓"

# The legend stands between two rules. The look-behind lets a rule match only from its first dash.
_LEGEND = r"-----(?<!------)-*+\n+[【《［]?テキスト中に現れる記号について(?:.*\n){1,60}?-{5,}"
_TITLE_LINE = r"(?:[^\n。]{1,80}\n)"
_SOURCE = "(?:翻訳の)?[底定]本(?:・初出|の親本|[1-9１-９])?[ 　]?[：:「『]"
# A colophon may open with the first printing or the typist, if the next few lines go on like one.
_OTHER_OPENING = rf"(?:初出|入力者?)[：:](?=(?:.+\n){{1,4}}(?:{_SOURCE}|入力者?[：:]|校正者?[：:]))"
_COLOPHON = rf"\n[ 　]*+(?:{_SOURCE}|{_OTHER_OPENING}|［＃本文終わり］)"
_COLOPHON_END = r"ボランティアの皆さんです。(?:\s*+[●【]表記について(?:.*+\n?){1,30}+\Z)?"
_COLOPHON_SIGN = "青空文庫|\n入力者?[：:]"

_RUBY = "《[^《》\n]*+》"
_NOTE = "［＃(?:[^［］\n]++|［(?:[^［］\n]++|［[^［］\n]*+］)*+］)*+］"  # nested up to three deep
# Where an unclosed note ends is known only if it has one of the usual forms.
_UNCLOSED_NOTE = "［＃(?:「[^「」\n]*」(?:に傍[点線]|はママ|は.見出し)?」?|[^。、「」［\n]{0,30}(?:$|(?=\n)))?"
# The repeat mark does not say how much it repeats. It is spelled out only after a word whose start is plain.
_REPEATED = (
    r"(?:ところ|か[はわ]る|おそる|とぎれ|ひとり|いよ|いろ|だん|なか|とう|さま|わざ|つく|しみ|ます|それ|そろ|しば)$"
    r"|(?<![ァ-ー])[ァ-ー]{2,4}$"  # a whole word in katakana
    r"|(?<![^\Wはがをにものて])[ぁ-ん\u4e00-\u9fff][ぁ-ん]$"  # two characters after punctuation or a particle
)
_ACCENTS = {
    "`": ("aeiou", "\u0300"),
    "'": ("aeiouy", "\u0301"),
    "^": ("aeiou", "\u0302"),
    "~": ("ano", "\u0303"),
    "_": ("aeiou", "\u0304"),
    ":": ("aeiouy", "\u0308"),
    "&": ("a", "\u030a"),
    ",": ("c", "\u0327"),
}
_LIGATURES = {"ae&": "æ", "AE&": "Æ", "oe&": "œ", "OE&": "Œ", "s&": "ß", "o/": "ø", "O/": "Ø"}


def apparatus(text: str, is_start: bool) -> Iterator[tuple[int, int]]:
    """The span of each title block, legend and colophon. `is_start` is false for the later pieces of a text."""
    has_legend = "テキスト中に現れる記号" in text
    if has_legend:
        for legend in re.finditer(_LEGEND, text):
            earliest = max(0, legend.start() - _TITLE_CHARS)
            title = re.compile(rf"(?m)^{_TITLE_LINE}{{1,6}}\n*\Z").search(text, earliest, legend.start())
            yield (title or legend).start(), legend.end()
    may_end = "底本" in text or "青空文庫" in text or "本文終わり" in text
    first = re.search(_COLOPHON, text) if may_end else None
    if first and (has_legend or "［＃" in text or re.compile(_COLOPHON_SIGN).search(text, first.end())):
        done = 0
        while colophon := re.compile(_COLOPHON).search(text, done):
            done = _colophon_end(text, colophon.end())
            yield colophon.start() + 1, done
        # A book with no notation has no legend, so only its colophon shows that it starts with a title block.
        if done and is_start and not has_legend and (title := re.match(rf"{_TITLE_LINE}{{2,6}}\n", text)):
            yield title.span()


def _colophon_end(text: str, start: int) -> int:
    if end := re.compile(f"{_COLOPHON_END}|(?={_LEGEND})").search(text, start, start + _COLOPHON_CHARS):
        return end.end()
    if len(text) < start + _COLOPHON_CHARS:
        return len(text)
    return max(start, text.find("\n\n", start, start + _COLOPHON_CHARS))


def remove_notation(text: str, in_book: bool, summary: Summary | None) -> str:
    """Drop ruby and notes. Without a book around it or a note in it, 《》 must look like a reading."""
    has_notes = "［＃" in text
    if not (in_book or has_notes):
        return ruby.remove_ruby(text, summary) if ruby.has_clue(text) else text
    text, readings = re.subn(_RUBY, "", ruby.remove_emphasis(text) if "《《" in text else text)
    tally(summary, "ruby readings", readings)
    text = text.replace("｜", "")
    if has_notes:
        text = _remove_notes(text, summary)
    if "〔" in text:
        text = re.sub("〔([^〔〕\n]*)〕", _accented, text)
    if "＼" in text:
        text = re.sub("／(″?)＼", _repeat, text)
    return text


def _remove_notes(text: str, summary: Summary | None) -> str:
    if "※［＃" in text:
        text = re.sub(f"※{_NOTE}", lambda note: _gaiji(note[0], summary), text)
    text, closed = re.subn(_NOTE, "", text)
    text, unclosed = re.subn(_UNCLOSED_NOTE, "", text)
    tally(summary, "Aozora notes", closed + unclosed)
    return text


def _gaiji(note: str, summary: Summary | None) -> str:
    """The character that a note such as ※［＃「てへん＋劣」、第3水準1-84-77］ stands for."""
    codes = note.rpartition("」")[2]
    with suppress(ValueError):
        if point := re.search(r"U\+([0-9A-Fa-f]{4,6})", codes):
            character = chr(int(point[1], 16))
            if unicodedata.category(character) not in ("Cc", "Cf", "Cs", "Zl", "Zp"):
                return character
        elif cell := re.search(r"(?<![\d-])([12])-(\d\d?)-(\d\d?)(?!\d)", codes):
            plane = b"\x8f" if cell[1] == "2" else b""
            return (plane + bytes([0xA0 + int(cell[2]), 0xA0 + int(cell[3])])).decode("euc_jis_2004")
    if small_kana := re.search("小書き[平片]仮名(.)", note):
        return small_kana[1]
    tally(summary, "characters with no code")
    return _UNKNOWN_CHARACTER


def _repeat(mark: re.Match[str]) -> str:
    """いろ／＼ is いろいろ, and しみ／″＼ is しみじみ. Where in doubt, the mark's own character."""
    word = re.compile(_REPEATED).search(mark.string, max(0, mark.start() - 4), mark.start())
    if not word:
        return "〲" if mark[1] else "〱"
    voiced = unicodedata.normalize("NFC", word[0][0] + "\u3099")
    return voiced + word[0][1:] if mark[1] and len(voiced) == 1 else word[0]


def _accented(brackets: re.Match[str]) -> str:
    """〔e'poque〕 is époque. Brackets with no accent in them are the author's own."""
    text = re.sub("ae&|AE&|oe&|OE&|[A-Za-z][`'^~_:&,/]", _accented_letter, brackets[1])
    return brackets[0] if text == brackets[1] else text


def _accented_letter(spelling: re.Match[str]) -> str:
    letter, sign = spelling[0][:-1], spelling[0][-1]
    letters, accent = _ACCENTS.get(sign, ("", ""))
    if letter.lower() in tuple(letters):
        return unicodedata.normalize("NFC", letter + accent)
    return _LIGATURES.get(spelling[0], spelling[0])
