"""Which format a file has, and which service a folder came from. Each is a module that follows a protocol here."""

from collections.abc import Iterator
from typing import Protocol

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import Folder
from markov_nlp.reading.formats import (
    aozora_html,
    conversations,
    csv_file,
    epub,
    excel,
    json_file,
    markdown,
    markovify_model,
    subtitles,
    transcript,
    web_page,
    wikiextractor,
    word,
)
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError, refuse_by_signature
from markov_nlp.reading.services import (
    bluesky,
    discord_exporter,
    discord_package,
    irc,
    line,
    mastodon,
    messenger,
    misskey,
    slack,
    telegram,
    unreadable,
    whatsapp,
    x,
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


DOWNLOADS: tuple[Download, ...] = (
    x,
    mastodon,
    telegram,
    discord_package,
    slack,
    messenger,
    whatsapp,
    irc,
    epub,
    web_page,
)

_ACCOUNTS = (x, mastodon, misskey, bluesky, telegram, discord_package, slack)
_CHATS = (discord_exporter, messenger, irc, whatsapp, line, unreadable)
_DOCUMENTS = (epub, word, excel, aozora_html, web_page, subtitles, wikiextractor, markovify_model, markdown)
_FORMATS: tuple[Format, ...] = (*_ACCOUNTS, *_CHATS, *_DOCUMENTS, conversations, json_file, csv_file, transcript)
"""The particular before the general."""


def format_of(file: InputFile) -> Format | None:
    """None for plain text."""
    refuse_by_signature(file.name, file.start)
    found = next((each for each in _FORMATS if each.recognises(file)), None)
    if found is None and file.members:
        what = "a PowerPoint file" if "ppt/presentation.xml" in file.members else "a document of another program"
        raise NotTextError(file.name, what, "save it as .docx or as plain text")
    return found
