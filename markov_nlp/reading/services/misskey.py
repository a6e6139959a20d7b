"""The notes that Misskey and its forks export, written in their markup, MFM."""

import re
from collections.abc import Iterator

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import posts, visibility
from markov_nlp.reading.formats.json_values import has_keys, records
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError
from markov_nlp.reading.services.styling import unstyled

_TAG = "</?(?:small|center|plain|[bis])>"
_INNERMOST_EFFECT = r"\$\[(\w++)(?:\.[^\s\[\]]*+)?\s((?:[^\[\]$]|\$(?!\[)|\[[^\[\]]*+\])*+)\]"  # $[spin.x text]
_MOST_NESTED = 20  # as in MFM's own parser


def recognises(file: InputFile) -> bool:
    return has_keys(file, "renoteId|visibleUserIds", "createdAt", "text")


def read(file: InputFile) -> Iterator[Document]:
    for line, note in records(file):
        if "note" in note or "clipNotes" in note:
            raise NotTextError(file.name, "a list of other people's notes", "export your own notes from Misskey")
        if note.get("renoteId") and not note.get("text"):
            file.leave_out("reposts")
        elif note.get("visibility") not in ("public", "home") and file.withholds("private posts"):
            continue
        elif note.get("cw") is not None:
            file.leave_out(visibility.WARNED)
        else:
            text = posts.own_words(file, _plain(file, note.get("text") or ""))
            author = (note.get("user") or {}).get("username")
            yield file.document(text, line, author, note.get("id"), note.get("createdAt"), service="misskey")


def _plain(file: InputFile, text: str) -> str:
    if file.reading.markup == "none":
        return text
    for _ in range(_MOST_NESTED):
        if "$[" in text:
            text = re.sub(_INNERMOST_EFFECT, _effect_text, text)
    return unstyled(file, re.sub(_TAG, "", text))


def _effect_text(effect: re.Match[str]) -> str:
    name, text = effect.groups()
    return text.rsplit(" ", 1)[0] if name == "ruby" else "" if name == "unixtime" else text
