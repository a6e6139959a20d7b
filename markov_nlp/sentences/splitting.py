"""Paragraphs to sentences: one scan finds the terminators and steps over brackets, quotations and links."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from markov_nlp.brackets import ELISION, PAIRS, next_label
from markov_nlp.languages import normalize_lang
from markov_nlp.sentences.lines import paragraphs
from markov_nlp.sentences.stops import Stops
from markov_nlp.sentences.words import CLOSERS, TERMINATORS
from markov_nlp.social import EMOJI, KAOMOJI_REST, URL_REST

_LONGEST_QUOTATION = 160  # characters; a longer speech is cut into its sentences
_LONGEST_SINGLE_QUOTATION = 1000
_DEEPEST_NESTING = 3
_LIST_START = r"((?:[•⁃*-] ?)?)(\d{1,2}|[a-z])(\.\)|[.)]) "


def split_sentences(text: str, lang: str | None = None, *, line_breaks: str = "auto") -> list[str]:
    """The sentences of a text, stripped. Together they hold every character of it but white space."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    lang = "en" if lang is None else normalize_lang(lang)  # English and Japanese share one set of rules
    return split_paragraphs(paragraphs(text, lang, line_breaks), lang)


def split_paragraphs(paragraphs: Iterable[str], lang: str) -> list[str]:
    """The sentences of the paragraphs. None depends on another, so any run of them can go to a worker."""
    stops, list_start = _stops(lang), re.compile(_LIST_START).match
    sentences: list[str] = []
    for paragraph in map(str.strip, paragraphs):
        marker = list_start(paragraph)
        for text in _list_items(paragraph, *marker.groups()) if marker else (paragraph,):
            _split(text, stops, sentences)
    return sentences


def ends_sentence(text: str, lang: str) -> bool:
    """Whether typed text stops at a finished sentence, so that the next word starts a new one."""
    lines = text.strip().splitlines()
    return bool(lines) and split_paragraphs([f"{lines[-1]} Name"], lang)[-1] == "Name"


_stops = lru_cache(maxsize=32)(Stops)


def _split(text: str, stops: Stops, sentences: list[str]) -> None:
    start, length = 0, len(text)
    for match in _scanner().finditer(text):
        at, after = match.span()
        if after == length:
            break
        mark_end = match.start("rest")
        if text[at] in TERMINATORS:
            ends = stops.at_terminator(text, start, at, after, text[at:mark_end])
        else:
            ends = stops.at_enclosure(text, start, at, after, text[at:mark_end])
        if ends:
            sentences.append(text[start:after].rstrip())
            start = after
    if text:
        sentences.append(text[start:])


def _list_items(text: str, bullet: str, label: str, suffix: str) -> list[str]:
    """Cut a paragraph that starts with a list marker at each marker that follows in sequence."""
    items, start = [], 0
    while (at := text.find(f" {bullet}{(label := next_label(label))}{suffix} ", start)) > 0 and label.isalnum():
        items.append(text[start:at].rstrip())
        start = at + 1
    return [*items, text[start:]]


@cache
def _scanner() -> re.Pattern[str]:
    """A run of terminators or a whole enclosure, and then as `rest` whatever trails it up to the next word.

    Every alternative starts with a literal, which lets the engine skip the text between them.
    """
    closers = re.escape(CLOSERS.replace('"', "").replace("'", ""))
    run = rf"(?:[{TERMINATORS}]++| \.(?!\w))*+(?:[{closers}]|[\"'](?![^\s{re.escape(CLOSERS)}]))*+"
    short = f"{{1,{_LONGEST_QUOTATION}}}+"
    opens = r"(?<![\w,.!?].)(?!\s)"
    single = rf"(?:[^'‘’]{{1,{_LONGEST_SINGLE_QUOTATION}}}+|(?<=\w)['’](?=\w)|(?<=\s)['’](?={ELISION})|(?<=in|.s| o)['’](?= [a-z]))"
    alternatives = [
        *(re.escape(terminator) + run for terminator in TERMINATORS),
        rf"://{URL_REST}",
        rf'"(?<![0-9A-Za-z,.!?]")(?!\s)[^"]{short}(?<!\s)"',
        rf"'{opens}(?!{ELISION}){single}{{1,60}}+(?<!\s)'",
        rf"‘{single}{{1,60}}+’",
        rf"“[^“”]{short}”",
        rf"„[^„“”]{short}[“”]",
        rf"«[^«»]{short}»",
        rf"»{opens}[^«»]{short}«",
        rf"\((?<![:;]\()(?<!:-\()(?:[^()]{short}|\([^()]{short}\)){{1,5}}+\)",
        rf"\[[^\[\]]{short}\]",
        *(_nested(opener, PAIRS[opener], _DEEPEST_NESTING) for opener in "「『（【〈《〔［｢〝"),
    ]
    reaction = rf"[{EMOJI}♪]++|[(（](?:[笑泣汗涙怒爆][)）]|{KAOMOJI_REST})|[:;]-?[()DP]++(?!\w)|[wｗ笑]++(?![^\s])|(?:[#＃]\w++\s*+)++\Z"
    return re.compile(rf"(?:{'|'.join(alternatives)})(?P<rest>\s*+(?:(?![A-Z])(?:{reaction})\s*+)*+)")


def _nested(opener: str, closer: str, depth: int) -> str:
    inner = f"|{_nested(opener, closer, depth - 1)}" if depth > 1 else ""
    return f"{opener}(?:[^{opener}{closer}]++{inner})*+{closer}"
