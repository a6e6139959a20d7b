"""Discord's data package: a folder for each channel, with the owner's own messages there."""

import re
from collections.abc import Iterator

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats import csv_file
from markov_nlp.reading.formats.json_values import has_keys, is_json, records, whole
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.services import unreadable
from markov_nlp.reading.services.styling import unstyled, without

_USER = r".*/user\.json"
_CHANNEL = r"c?\d+/channel\.json"
# Older packages give a channel's type as its number in Discord's API, newer ones as its name.
_OPEN_TYPE = r"0|2|5|10|11|13|15|16|(?!.*PRIVATE)(?:GUILD_\w+|\w+_THREAD)"
_CODES = r"<(?:@[!&]?|#|a?:\w+:|/[\w -]+:)\d+>|<t:-?\d+(?::\w)?>"  # mentions, emoji, commands and times


def recognises(file: InputFile) -> bool:
    return file.head.startswith("ID,Timestamp,Contents") or has_keys(file, "ID", "Timestamp", "Contents")


def read(file: InputFile, author: str | None = None, is_private: bool = False) -> Iterator[Document]:
    channel = "".join(re.findall(r"(\d+)[/\\][^/\\]+$", file.name))
    for line, message in records(file) if is_json(file) else csv_file.named_rows(file):
        if not message["Contents"]:
            file.leave_out("attachments")
        elif not (is_private and file.withholds()):
            text, id = plain(file, message["Contents"]), f"{channel}/{message['ID']}"
            yield file.document(text, line, author, id, message["Timestamp"], service="discord")


def plain(file: InputFile, text: str) -> str:
    return unstyled(file, without(file, _CODES, text) if "<" in text else text)


def owned(folder: Folder) -> list[str]:
    """The package, its folder of messages, or one channel. The folders are named in the account's language."""
    has_more = folder.file(r"readme\.txt") or folder.file(_USER) or folder.file(r".*/\d+/guild\.json")
    if has_more and (folder.file(f".*/{_CHANNEL}") or any(map(unreadable.is_discord_user, folder.files(_USER)))):
        return folder.names(r".*/|readme\.txt")
    if folder.file(_CHANNEL):
        return folder.names(r"c?\d+/|index\.json")
    is_channel = folder.file(r"channel\.json") and any(map(recognises, folder.files(r"messages\.\w+")))
    return folder.names(r"(?:channel|messages)\.\w+") if is_channel else []


def read_folder(folder: Folder, author: str | None = None) -> FileDocuments:
    if author is None and (user := folder.file(_USER)):
        author = whole(user).get("username")
    if channel := folder.file(r"channel\.json"):
        is_open = re.fullmatch(_OPEN_TYPE, str(whole(channel).get("type")))
        for file in filter(recognises, folder.files(r"(?!channel\.).*")):
            yield file, read(file, author, is_private=not is_open)
    for _, inner in folder.folders():
        yield from read_folder(inner, author)
