"""Which format a file has, and which service a folder came from. Each is a module that follows a protocol here."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, Protocol

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats.json_values import is_json
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError, refuse_by_signature
from markov_nlp.text.patterns import compiled

# The modules that are tried for each kind of file, the particular before the general. They load on first use.
_ZIPPED = ("formats.epub", "formats.word", "formats.excel")
_JSON = (
    *("services.x", "services.mastodon", "services.misskey", "services.bluesky", "services.telegram"),
    *("services.discord_package", "services.discord_exporter", "services.slack", "services.messenger"),
    *("services.unreadable", "formats.wikiextractor", "formats.markovify_model", "formats.conversations"),
    "formats.json_file",
)
_SCRIPT, _TABLE, _TAG, _TIME = r"\A\w+\.\w", r"\A\s*+.*[,;\t]\S", r"\A\s*<", r"\d(?:[:.]|\s?h\s?)\d\d"
# A .txt file is put only to those whose clue is in its first lines, so that prose loads none of them.
_OTHER = {
    "services.bluesky": r"\A\Z",  # binary data
    "services.x": f"{_SCRIPT}|{_TABLE}",
    "services.discord_package": _TABLE,
    "services.discord_exporter": _TABLE,
    "services.unreadable": r"\A\s*[<=]",
    "services.irc": _TIME,
    "services.whatsapp": _TIME,
    "services.line": _TIME,
    "formats.aozora_html": _TAG,
    "formats.web_page": _TAG,
    "formats.subtitles": r"WEBVTT|-->|\[Script Info",
    "formats.wikiextractor": _TAG,
    "formats.markovify_model": "___BEGIN__|state_size|parsed_sentences",
    "formats.markdown": r"\A\s*[#+-]",
    "formats.csv_file": _TABLE,
    "formats.transcript": "[:：]",
}
_CLUE_CHARS = 2000
_DOWNLOADS = (
    *("services.x", "services.mastodon", "services.telegram", "services.discord_package", "services.slack"),
    *("services.messenger", "services.whatsapp", "services.irc", "services.discord_exporter"),
    *("formats.epub", "formats.web_page"),
)


class Format(Protocol):
    def recognises(self, file: InputFile) -> bool:
        """A quick look at `file.head`, `file.members` or `file.suffix`, which imports no library."""

    def read(self, file: InputFile) -> Iterator[Document]:
        """What people wrote, without the format's own markup. The reader then cleans each text."""


class Download(Protocol):
    """A service whose export is a folder, in which most files must not be learned."""

    def owned(self, folder: Folder) -> list[str]:
        """The names in the folder that belong to such an export. Usually there are none."""

    def read_folder(self, folder: Folder) -> FileDocuments:
        """Those of the owned files that people wrote, each with its documents."""


def format_of(file: InputFile) -> Format | None:
    """None for plain text."""
    refuse_by_signature(file.name, file.start)
    names = _ZIPPED if file.members else _JSON if is_json(file) else _other_formats(file)
    found = next((each for each in map(_module, names) if each.recognises(file)), None)
    if found is None and file.members:
        what = "a PowerPoint file" if "ppt/presentation.xml" in file.members else "a document of another program"
        raise NotTextError(file.name, what, "save it as .docx or as plain text")
    return found


def _other_formats(file: InputFile) -> list[str]:
    top = file.head[:_CLUE_CHARS]
    is_plain = file.suffix == ".txt" and not file.reading.wants_turns
    return [name for name, clue in _OTHER.items() if not is_plain or compiled(clue).search(top)]


def downloads() -> Iterator[Download]:
    return map(_module, _DOWNLOADS)


@cache
def _module(name: str) -> Any:
    return import_module(f"markov_nlp.reading.{name}")
