"""Paragraphs to sentences: one scan finds the terminators and steps over brackets, quotations and links."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from markov_nlp.errors import BadTypeError
from markov_nlp.text.brackets import ELISION, PAIRS, next_label
from markov_nlp.text.faces import SMILEY_REST
from markov_nlp.text.languages import check_lang
from markov_nlp.text.links import URL_REST
from markov_nlp.text.markup import HTML_TAG_REST
from markov_nlp.text.patterns import compiled
from markov_nlp.text.punctuation import BULLETS, CLOSERS, FULL_WIDTH_STOPS, TERMINATORS
from markov_nlp.text.scripts import is_unspaced
from markov_nlp.text.sentences import japanese, spaced, word_lists
from markov_nlp.text.sentences.abbreviations import check_abbreviations, mask_abbreviations
from markov_nlp.text.sentences.casual import FIRST_CHARS, IN_PLACE, REACTION, mark_casual_endings
from markov_nlp.text.sentences.lines import paragraphs

_LONGEST_QUOTATION = 200  # characters; a longer speech is cut into its sentences
_DEEPEST_NESTING = 3
# Text with nothing that could end a sentence before its last mark. [^...]++ skips twice as fast as a search does.
_INSIDE = f"[^{TERMINATORS}:;{FIRST_CHARS}]"
_WESTERN = r'[ "-\-/-9<->@-ӿ‐-‥]'  # less its terminators and the eyes of smileys; a small class is quick to compile
_ONE_SENTENCE = (
    rf"{_WESTERN}*+{_INSIDE}*+"
    rf"(?:(?:[:;](?!['-]?[()DPp])|[{FIRST_CHARS}](?!{IN_PLACE}\W{{0,40}}+\w)){_INSIDE}*+)*+"
    rf"[{TERMINATORS}]*+[{re.escape(CLOSERS)}]*+"
)
_FOOTNOTE = (
    r"\[(?:(?:注釈?|note|nb)? ?\d{1,3}(?:[,–-] ?\d{1,3})*|\^\w++|[a-z](?=\]\s)|[a-z ]{1,20} needed|要出典)\]"
    r"|[(（［]注 ?\d*+[)）］]|［\d++］|[⁰¹²³⁴-⁹]++|[*†‡]++(?!\S)"
)
_CLOSING_MARKUP = r"(?:[*|~`]++|</\w++>)\Z"
_LIST_START = rf"((?:[{BULLETS}] ?)?)(\d{{1,2}}|[a-z])(\.\)|[.)]) "  # bullet, label, suffix: "- 1. " or "a) "


def split_sentences(
    text: str, lang: str | None = None, *, line_breaks: str = "auto", abbreviations: str | Iterable[str] = ()
) -> list[str]:
    """The sentences of a text, stripped. Together they hold every character of it but white space."""
    if not isinstance(text, str):
        raise BadTypeError(f"text must be a str, not {type(text).__name__}")
    lang = "en" if lang is None else check_lang(lang)  # the script around each mark picks the Japanese rules
    return split_paragraphs(paragraphs(text, line_breaks), lang, check_abbreviations(abbreviations))


def split_paragraphs(paragraphs: Iterable[str], lang: str, abbreviations: tuple[str, ...] = ()) -> list[str]:
    """The sentences of the paragraphs. None depends on another, so any run of them can go to a worker."""
    list_start = compiled(_LIST_START).match
    sentences: list[str] = []
    for paragraph in filter(None, map(str.strip, paragraphs)):
        marker = list_start(paragraph)
        for text in _list_items(paragraph, *marker.groups()) if marker else (paragraph,):
            sentences += _split(text, lang, abbreviations)
    return sentences


def ends_sentence(text: str, lang: str, abbreviations: tuple[str, ...] = ()) -> bool:
    """Whether typed text stops at a finished sentence, so that the next word starts a new one."""
    lines = text.strip().splitlines()
    return bool(lines) and split_paragraphs([f"{lines[-1]} Name"], lang, abbreviations)[-1] == "Name"


def count_sentences(text: str, lang: str, abbreviations: tuple[str, ...] = ()) -> int:
    """How many sentences one line holds; quick where that is plainly one."""
    return len(_split(text, lang, abbreviations))


def _split(written: str, lang: str, abbreviations: tuple[str, ...]) -> list[str]:
    if compiled(_ONE_SENTENCE).fullmatch(written):
        return [written]
    # The scan reads a copy of the same length, with terminators hidden in abbreviations and put in for laughs.
    text = mask_abbreviations(written, abbreviations) if abbreviations else written
    text = mark_casual_endings(text)
    sentences = []
    start = 0
    for match in _scanner().finditer(text):
        at, after = match.span()
        is_plain = match.lastgroup != "trail"
        if is_plain or (
            after < len(text) and _is_boundary(text, start, at, after, text[at : match.start("trail")], lang)
        ):
            sentences.append(written[start:after].rstrip())
            start = after
    sentences.append(written[start:])
    return sentences


def _is_boundary(text: str, start: int, at: int, after: int, mark: str, lang: str) -> bool:
    """Whether the sentence that began at `start` ends with `mark`, found at `at`. The next word is at `after`."""
    if mark[0] in TERMINATORS:
        if at == start:
            return False
        if mark[0] in FULL_WIDTH_STOPS or is_unspaced(text[at - 1]) or is_unspaced(text[after]):
            return japanese.at_terminator(text, start, at, after, mark)
        return spaced.at_terminator(text, start, at, after, mark, lang)
    if mark[0] in ":;":  # a smiley serves as a full stop; the rest of a URL does not
        return at > start and "/" not in mark and text[after].isupper()
    if mark[0] in "*|~`<":
        mark = compiled(_CLOSING_MARKUP).sub("”", mark)
    stop = mark.rstrip(CLOSERS + " ")[-1:]
    if not stop or stop not in TERMINATORS:
        return False
    if is_unspaced(mark[0]) or is_unspaced(stop) or is_unspaced(text[after]):
        return japanese.at_enclosure(text, start, at, after, stop)
    return spaced.at_enclosure(text, start, at, after, mark, lang)


def _list_items(text: str, bullet: str, label: str, suffix: str) -> list[str]:
    """Cut a paragraph that starts with a list marker at each marker that follows in sequence."""
    items, start = [], 0
    while (label := next_label(label)).isalnum() and (at := text.find(f" {bullet}{label}{suffix} ", start + 3)) > 0:
        items.append(text[start:at].rstrip())
        start = at + 1
    return [*items, text[start:]]


@cache
def _scanner() -> re.Pattern[str]:
    """A run of terminators, an enclosure, a URL or a smiley; then, as `trail`, what follows it up to the next word.

    Every alternative starts with a literal, which lets the engine skip the text between them.
    """
    marks = [*map(re.escape, TERMINATORS), *_enclosures(), f"://{URL_REST}", f":{SMILEY_REST}", f";{SMILEY_REST}"]
    opening_quote = r"""["'»][0-9A-Za-z]|(?<=[。！？])["']\w"""  # it belongs to the next sentence
    closer = rf"(?!{opening_quote})[{re.escape(CLOSERS)}]| »(?!\w)"
    rest_of_run = rf"(?<=[{TERMINATORS}])(?:[{TERMINATORS}]++| \.(?!\w))*+(?:{closer})*+"  # ?!" or . . .
    rest_of_run += rf"|(?<=[{TERMINATORS}]['’])(?:{closer})++"  # a long speech that ends with an inner quotation
    attached = rf"{_FOOTNOTE}|(?<=[！？!?])[〜～~ー]++(?![0-9A-Za-z])"
    closing_hashtags = r"(?:[#＃]\w++\s*+)++\Z"
    trail = rf"(?:(?! )(?:{attached}))*+\s*+(?:(?![A-Zぁ-んァ-ヶ])(?:{REACTION}|{closing_hashtags})\s*+)*+"
    rest = f"(?:{rest_of_run})?(?P<trail>{trail})"
    return re.compile(f"(?:{_plain_stops()}|{'|'.join(marks)})(?(ja)|(?(en)|{rest}))")


def _plain_stops() -> str:
    """The full stops that need no rule, which are most: those after a plain word and before another."""
    by_length = groupby(sorted(filter(str.isascii, word_lists.all_abbreviations()), key=len), len)
    abbreviated = "".join(rf"(?<! (?:{'|'.join(map(re.escape, words))})\.)" for _, words in by_length)
    lower_case_word = "|".join(rf"(?<= [a-z]{{{length}}}\.)" for length in range(2, 6))
    english = rf"\.(?= [A-Z“][A-Za-z ])(?:{lower_case_word}|(?<=[a-z]{{6}}\.)){abbreviated} (?P<en>)"
    return f"。(?<=[ぁ-ん]。)(?=[^\\W\0-\xffをっ笑ｗヽヾ٩Σ⁰⁴-⁹]|「)(?P<ja>)|{english}"


def _enclosures() -> list[str]:
    """Patterns for what is not cut inside. An opener that is never closed matches none, and so changes nothing."""
    short = f"{{1,{_LONGEST_QUOTATION}}}+"
    opens = r"(?<![0-9A-Za-zÀ-ӿ,.!?].)(?!\s)"  # the quote just matched touches the next word, and not the last
    # Single-quoted speech stays whole at any usual length: in a piece of it, the lone quote reads as an apostrophe.
    apostrophe = rf"(?<=[A-Za-z])['’]|['’](?=s\b)|['‘’](?={ELISION})|(?<=\s)’"
    speech = rf"(?:[^'‘’]{{1,1000}}+|{apostrophe}){{1,100}}+"  # closed after punctuation: 'The dogs' bowls!'
    phrase = rf"(?:[^'‘’]{short}|(?<=\w)['’](?=\w)){{1,9}}+"  # closed after a letter: 'Mr. Oda's boat'
    single = rf"(?:{speech}|{phrase})(?<!\s)['’](?![0-9A-Za-z])"
    return [
        rf'"{opens}(?:[^"“”]{short}”|[^"]{short}(?<!\s)")',
        rf"'{opens}(?!{ELISION}){single}",
        rf"'{opens}{single}(?<!\w.)",  # 'Tis opens a quotation only if one surely closes
        rf"‘{single}",
        rf'“(?!\s)(?:[^“”]{short}”|[^“”"]{short}(?<!\s)")',
        rf"„[^„“”]{short}[“”]",
        rf"«[^«»]{short}»",
        rf"»{opens}[^«»]{short}«",
        rf"\((?:[^()]{short}|\([^()]{short}\)){{1,5}}+\)",
        rf"\[[^\[\]]{short}\]",
        *(_styled(mark) for mark in ("**", "*", "||", "~~", "`")),
        rf"<(?!/){HTML_TAG_REST}[^<]{short}</\w++>",
        *(_nested(opener, PAIRS[opener], _DEEPEST_NESTING) for opener in "「『（"),
        *(_nested(opener, PAIRS[opener], 1) for opener in "【〈《〔［｢〝"),
    ]


def _styled(mark: str) -> str:
    escaped = re.escape(mark)
    return rf"{escaped}(?<![0-9A-Za-z]{escaped})(?!\s)[^{mark[0]}]{{1,{_LONGEST_QUOTATION}}}+(?<!\s){escaped}"


def _nested(opener: str, closer: str, depth: int) -> str:
    inner = f"|{_nested(opener, closer, depth - 1)}" if depth > 1 else ""
    return f"{opener}(?:[^{opener}{closer}]++{inner})*+{closer}"
