"""Exports that were made for the eye. They do not mark what is private, or what is a notice, so they are refused."""

import re
from collections.abc import Iterator

from markov_nlp.reading.document import Document
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError

_TELEGRAM = "Telegram's HTML export"
_SIGNS = {
    _TELEGRAM: r'<title>Exported Data</title>(?s:.*)class="page_wrap"',
    "Facebook's or Instagram's HTML export": r"\._a6-g\b|\b_a706\b|\b_2let\b",
    "DiscordChatExporter's HTML export": r"\.chatlog__message|\.preamble__guild-icon",
    "DiscordChatExporter's text export": r"\A={20,}\nGuild: ",
}


def recognises(file: InputFile) -> bool:
    return _kind(file) is not None


def is_telegram(file: InputFile) -> bool:
    return _kind(file) == _TELEGRAM


def read(file: InputFile) -> Iterator[Document]:
    raise NotTextError(file.name, str(_kind(file)), "export it again, and choose JSON as the format")


def _kind(file: InputFile) -> str | None:
    if not file.head.startswith(("<", "=")):
        return None
    return next((kind for kind, sign in _SIGNS.items() if re.search(sign, file.head)), None)
