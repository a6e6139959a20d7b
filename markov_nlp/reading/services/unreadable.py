"""Account data, and exports that were made for the eye, which do not mark what is private or what is a notice."""

import re
from collections.abc import Iterator

from markov_nlp.reading.document import Document
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError

_TELEGRAM, _DISCORD = "Telegram's HTML export", "account data of Discord"
_FOR_THE_EYE = {
    _TELEGRAM: r'<title>Exported Data</title>(?s:.*)class="page_wrap"',
    "Facebook's or Instagram's HTML export": r'\._a6-g\b|\b_a706\b|\b_2let\b|"message_header"><span class="user"',
    "DiscordChatExporter's HTML export": r"\.chatlog__message|\.preamble__guild-icon",
    "DiscordChatExporter's text export": r"\A={20,}\nGuild: ",
}
_ACCOUNT_DATA = {
    _DISCORD: r'\{(?=[^{]*"discriminator")[^{]*"email"',
    "account data of Slack": r'\[\s*\{\s*"id": ?"[UWCGD][A-Z\d]+",[^{]*"(?:team_id|members)"',
    "account data of Facebook or Instagram": r'\{\s*"profile_(?:v2|user)"',
    "account data of X": r"var (?:user_details|payload_details|tweet_index) =",
}


def recognises(file: InputFile) -> bool:
    return _kind(file) is not None


def is_telegram(file: InputFile) -> bool:
    return _kind(file) == _TELEGRAM


def is_discord_user(file: InputFile) -> bool:
    return _kind(file) == _DISCORD


def read(file: InputFile) -> Iterator[Document]:
    kind = str(_kind(file))
    remedy = "give the whole download" if kind in _ACCOUNT_DATA else "export it again, and choose JSON as the format"
    raise NotTextError(file.name, kind, remedy)


def _kind(file: InputFile) -> str | None:
    signs, find = (_FOR_THE_EYE, re.search) if file.head.lstrip().startswith(("<", "=")) else (_ACCOUNT_DATA, re.match)
    return next((kind for kind, sign in signs.items() if find(sign, file.head)), None)
