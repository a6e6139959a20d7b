"""The reader's documents, grouped into dialogues."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from markov_nlp.chat.turns import Dialogue, check_text, dialogues_in
from markov_nlp.errors import InputError, Option
from markov_nlp.reading import Document, Paths, ReadingOptions, Summary
from markov_nlp.reading.file_reader import Piece, Reader
from markov_nlp.reading.filtering import name_key
from markov_nlp.text.sentences import split_sentences

_Script = list[tuple[str, str | None]]
"""Turns, each with its speaker."""


def read_dialogues(
    paths: Paths, speaker: str | None, settings: Mapping[str, Any], options: ReadingOptions
) -> tuple[list[Dialogue], list[str]]:
    """The dialogues in the files, and the speakers that they name. `settings` are those that a bot keeps."""
    wanted = None if speaker is None else name_key(check_text("speaker", speaker))
    summary = options.get("summary") or Summary()
    reader = Reader(paths, settings.get("markup", "auto"), {**options, "summary": summary}, wants_turns=True)
    dialogues: list[Dialogue] = []
    may_say: dict[str | None, bool] = {None: True}
    barren = []
    for path, pieces in reader.by_path():
        before = len(dialogues)
        for script in _scripts(pieces, settings):
            for name in dict.fromkeys(name for text, name in script if text and name not in may_say):
                may_say[name] = wanted in (None, name_key(name or ""))
            turns = ((text, may_say.get(name, False)) for text, name in script)
            dialogues += dialogues_in(turns, settings.get("keep_links", False), summary)
        if len(dialogues) == before:
            barren.append(path)
    if barren:
        raise InputError(f"{barren[0]} holds no pair of turns; ", *_remedy(options, summary))
    return dialogues, list(filter(None, may_say))


def _scripts(pieces: Iterator[Piece], settings: Mapping[str, Any]) -> Iterator[_Script]:
    """A thread is a dialogue. So is a document outside any, in which each sentence follows the one before."""
    script: _Script = []
    last = Document("")
    for document, continues in pieces:
        is_same_file = document.source == last.source and (document.line or 0) > (last.line or 0)
        if not (continues or (is_same_file and document.thread and document.thread == last.thread)):
            yield script
            script = []
        texts = [document.text]
        if not document.thread:
            splitting = {name: settings[name] for name in ("lang", "line_breaks", "abbreviations") if name in settings}
            texts = split_sentences(document.text, **splitting)
        script += [(text, document.author) for text in texts]
        last = document
    yield script


def _remedy(options: ReadingOptions, summary: Summary) -> list[str | Option]:
    if options.get("author"):
        return [Option("author"), " leaves out what the others said: to answer as one person, use ", Option("speaker")]
    if any("private" in what for what in summary.left_out):
        return ["its private messages are read only with ", Option("keep_private", True)]
    return ["it needs two `Speaker: text` lines, messages, columns or sentences, one after the other"]
