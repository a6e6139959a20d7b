"""Files to dialogues."""

from __future__ import annotations

import re
from collections.abc import Iterable

from markov_nlp.chat.dialogues import Dialogue, Turn, check_text, clean_dialogues
from markov_nlp.chat.records import json_scripts, table_scripts
from markov_nlp.chat.transcripts import parse_transcript
from markov_nlp.errors import InputError
from markov_nlp.reading import Summary, TextFile, clean_text, text_files
from markov_nlp.reading.files import FilePath
from markov_nlp.reading.records import CSV_SUFFIXES, is_json
from markov_nlp.text.scripts import fold
from markov_nlp.text.sentences import split_sentences

Paths = FilePath | Iterable[FilePath]


def read_dialogues(
    paths: Paths,
    speaker: str | None,
    *,
    lang: str | None,
    line_breaks: str,
    markup: str,
    keep_links: bool,
    encoding: str | None,
    summary: Summary | None,
) -> tuple[list[Dialogue], list[str]]:
    """The dialogues of every file, and the speakers that they name."""
    if speaker is not None:
        check_text("speaker", speaker)
    summary = Summary() if summary is None else summary
    dialogues: list[Dialogue] = []
    speakers: dict[str, None] = {}
    for file in text_files(paths, encoding=encoding, summary=summary):
        scripts = _scripts(file, lang, line_breaks, markup, summary)
        found = list(clean_dialogues((_played_by(speaker, script) for script in scripts), keep_links, summary))
        if not found:
            raise InputError(
                f"{file.name} holds no pair of turns; it needs two `Speaker: text` lines, messages, columns or "
                "sentences, one after the other"
            )
        dialogues += found
        speakers.update((turn.speaker, None) for script in scripts for turn in script if turn.speaker)
    return dialogues, list(speakers)


def check_speaker(speaker: str | None, speakers: list[str]) -> None:
    if speaker is not None and fold(speaker) not in map(fold, speakers):
        listed = ", ".join(map(repr, speakers[:20])) + (f" and {len(speakers) - 20} more" if speakers[20:] else "")
        remedy = f"choose from {listed}" if speakers else "the text names no speakers, so leave the option out"
        raise InputError(f"there is no speaker {speaker!r}; {remedy}")


def _played_by(speaker: str | None, script: list[Turn]) -> list[tuple[str, bool]]:
    """Each turn, and whether a bot that plays `speaker` may say it."""
    return [(text, speaker is None or name is None or fold(name) == fold(speaker)) for text, name in script]


def _scripts(file: TextFile, lang: str | None, line_breaks: str, markup: str, summary: Summary) -> list[list[Turn]]:
    if is_json(file):
        return list(json_scripts(file, summary))
    if file.suffix in CSV_SUFFIXES or _is_tab_separated(file.head):
        return list(table_scripts(file, summary))
    text = clean_text(file.read(), markup, summary)
    return parse_transcript(text, summary) or [list(map(Turn, split_sentences(text, lang, line_breaks=line_breaks)))]


def _is_tab_separated(head: str) -> bool:
    """Spreadsheets save TSV as .txt. A tab after a speaker's colon or a verse's number is not that."""
    lines = [line.strip() for line in head.split("\n", 20)[:20] if line.strip()]
    return bool(lines) and all(re.fullmatch(r"[^\t]*[^\t:：\d.)]\.?\t[^\t]+", line) for line in lines)
