"""Transcripts of `Speaker: text` lines, and how to tell one from prose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from markov_nlp.reading.cleaning import clean_text
from markov_nlp.reading.document import Document
from markov_nlp.reading.formats.fields import machinery
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.scripts import fold, join_texts

_ROLES = (
    *("user", "bot", "assistant", "human", "ai", "chatbot", "customer", "agent", "you", "me", "a", "b", "q"),
    *("ユーザー", "ユーザ", "ボット", "アシスタント", "客", "店員"),
)
_CAPTIONS = (
    *("note", "warning", "caution", "example", "ps", "p.s.", "tip", "title", "date", "time", "subject", "source"),
    *("url", "link", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
    *("注", "注意", "備考", "例", "補足", "追伸", "日時", "日付", "時間", "場所", "件名", "題名", "参考"),
)
_TIME = r"\d{1,4}(?:(?:[-/:. T]|, )(?:\d{4}|\d\d?)){1,6}(?:\s?[AaPp][Mm])?"
_LABEL = (
    rf"\s*+(?:[\[(]{_TIME}[\])]\s*|{_TIME}\s+(?:- )?)?"  # a time stamp
    r"\**+(?P<name>[^\s:：*\"“「『][^:：*\"“「『。、,;!?！？]{0,39}?)\**+\s?"
    r"[:：](?!//|\\)(?:\*\*)?(?!(?<=\d[:：])\d\d?(?!\d))(?P<text>.*)"  # not a URL, a drive, 12:30 or Job 1:3
)
_SEPARATOR = r"\s*+-{3,}\s*"
_CLAUSE = r"[^ぁ-ん](?:[はがをで]|って|った)|です|ます"
_SAMPLE_CHARS = 16_000
_MOST_HEADING_LINES = 4
_MOST_LINES_PER_TURN = 100


class _Line(NamedTuple):
    number: int
    whole: str
    opens_paragraph: bool
    name: str | None = None
    text: str = ""


def recognises(file: InputFile) -> bool:
    sample, reading = file.head[:_SAMPLE_CHARS], file.reading
    if not reading.wants_turns and (reading.markup == "none" or not _has_labels(sample)):
        return False
    lines = [line for section in _sections(clean_text(sample, reading.markup)) for line in section]
    speakers = _speakers(lines)
    return _is_transcript(lines, speakers) and (reading.wants_turns or _take_turns(lines, speakers))


def read(file: InputFile) -> Iterator[Document]:
    sections = _sections(clean_text(file.text(), file.reading.markup, file.reading.summary))
    speakers = _speakers([line for section in sections for line in section])
    for section in filter(None, sections):
        yield from _turns(file, section, speakers)


def _has_labels(sample: str) -> bool:
    """A quick look that most prose fails: a colon near the top, or in most lines."""
    colons = [":" in line or "：" in line for line in sample.split("\n") if line.strip(" -")]
    is_book = "テキスト中に現れる記号" in sample  # Aozora's legend has colons.
    return not is_book and (any(colons[: _MOST_HEADING_LINES + 1]) or 2 * sum(colons) > len(colons))


def _take_turns(lines: list[_Line], speakers: dict[str, str]) -> bool:
    """Speakers come again. The labels of a glossary, a recipe or numbered steps do not."""
    counts = Counter(line.name for line in lines if line.name in speakers)
    return 2 * sum(count for name, count in counts.items() if count > 1 or name in _ROLES) >= counts.total()


def _sections(text: str) -> list[list[_Line]]:
    label, separator = re.compile(_LABEL).fullmatch, re.compile(_SEPARATOR).fullmatch
    sections: list[list[_Line]] = [[]]
    opens = True
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line:
            opens = True
        elif separator(line):
            sections.append([])
            opens = True
        else:
            found = label(line)
            labelled = (fold(found["name"]), found["text"].strip()) if found else (None, "")
            sections[-1].append(_Line(number, line, opens, *labelled))
            opens = False
    return sections


def _speakers(lines: list[_Line]) -> dict[str, str]:
    """Which labels are names, and how each was first written. One that occurs once must look like a name."""
    labelled = [(line.name, line) for line in lines if line.name and line.name not in _CAPTIONS]
    counts = Counter(name for name, _ in labelled)
    spaced_out = sum(line.opens_paragraph for _, line in labelled) > max(2, 0.6 * len(labelled))
    speakers = {}
    for name, line in labelled:
        if name not in speakers and len(name.split()) <= 5:
            written = re.findall(_LABEL, line.whole)[0][0].strip()
            is_placed = line.opens_paragraph or not spaced_out
            if counts[name] > 1 or name in _ROLES or (is_placed and _looks_like_name(written)):
                speakers[name] = written
    return speakers


def _looks_like_name(label: str) -> bool:
    words = re.sub(r"\(.*\)|（.*）", "", label).split()
    is_clause = len(words) > 1 and any(word[0].islower() for word in words)
    return not is_clause and not re.search(_CLAUSE, label)


def _is_transcript(lines: list[_Line], speakers: dict[str, str]) -> bool:
    spoken = [at for at, line in enumerate(lines) if line.name in speakers]
    if not spoken:
        return False
    counts = Counter(lines[at].name for at in spoken)
    if len(spoken) == 1:
        return len(lines) == 1 and lines[0].name in _ROLES
    if 2 * len(spoken) > len(lines):
        return True
    if spoken[0] > _MOST_HEADING_LINES or len(lines) > _MOST_LINES_PER_TURN * len(spoken):
        return False
    # Turns may be long, so the share of lines says little. Then who speaks, or where, must show it.
    regulars = [count for count in counts.values() if count > 1]
    openers = [line for line in lines if line.opens_paragraph]
    return (
        lines[spoken[0]].name in _ROLES
        or sum(name in _ROLES for name in counts) > 1
        or (len(regulars) > 1 and 10 * sum(regulars) > len(lines))
        or ((len(openers) > 1 or 3 * len(spoken) > len(lines)) and all(line.name in speakers for line in openers))
    )


def _turns(file: InputFile, section: list[_Line], speakers: dict[str, str]) -> Iterator[Document]:
    starts = [at for at, line in enumerate(section) if line.name in speakers]
    above = section[: starts[0]] if starts else section
    if len(above) > _MOST_HEADING_LINES:
        yield file.document("\n".join("\n" * line.opens_paragraph + line.whole for line in above))
    else:
        file.leave_out("lines before the first speaker", len(above))
    names = [speakers[section[start].name or ""] for start in starts]
    unspoken = machinery(set(names))
    for name, start, end in zip(names, starts, [*starts[1:], len(section)], strict=False):
        if name not in unspoken:
            text = join_texts([section[start].text, *(line.whole for line in section[start + 1 : end])])
            yield file.document(text, section[start].number, name, thread=f"line {section[0].number}")
