"""Which format a file has, and which service a folder came from. Each is a module that follows a protocol here."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, Protocol

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import Folder
from markov_nlp.reading.formats.json_values import is_json
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError, refuse_by_signature

# The modules that are tried for each kind of file, the particular before the general. They load on first use.
_ZIPPED = ("formats.epub", "formats.word", "formats.excel")
_JSON = (
    *("services.x", "services.mastodon", "services.misskey", "services.bluesky", "services.telegram"),
    *("services.discord_package", "services.discord_exporter", "services.slack", "services.messenger"),
    *("formats.wikiextractor", "formats.markovify_model", "formats.conversations", "formats.json_file"),
)
_OTHER = (
    *("services.bluesky", "services.x", "services.discord_package", "services.discord_exporter"),
    *("services.unreadable", "services.irc", "services.whatsapp", "services.line"),
    *("formats.aozora_html", "formats.web_page", "formats.subtitles", "formats.wikiextractor"),
    *("formats.markovify_model", "formats.markdown", "formats.csv_file", "formats.transcript"),
)
_DOWNLOADS = (
    *("services.x", "services.mastodon", "services.telegram", "services.discord_package", "services.slack"),
    *("services.messenger", "services.whatsapp", "services.irc", "formats.epub", "formats.web_page"),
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

    def read_folder(self, folder: Folder) -> Iterator[tuple[InputFile, Iterator[Document]]]:
        """Those of the owned files that people wrote, each with its documents."""


def format_of(file: InputFile) -> Format | None:
    """None for plain text."""
    refuse_by_signature(file.name, file.start)
    names = _ZIPPED if file.members else _JSON if is_json(file) else _OTHER
    found = next((each for each in map(_module, names) if each.recognises(file)), None)
    if found is None and file.members:
        what = "a PowerPoint file" if "ppt/presentation.xml" in file.members else "a document of another program"
        raise NotTextError(file.name, what, "save it as .docx or as plain text")
    return found


def downloads() -> Iterator[Download]:
    return map(_module, _DOWNLOADS)


@cache
def _module(name: str) -> Any:
    return import_module(f"markov_nlp.reading.{name}")
