"""One channel as DiscordChatExporter writes it, in JSON or CSV."""

import re
from collections.abc import Iterator

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats import csv_file
from markov_nlp.reading.formats.json_values import has_keys, is_json, whole
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.services.discord_package import plain

_HEADER = r'"?(?:AuthorID"?[,;]"?)?Author"?[,;]"?Date"?[,;]"?Content"?[,;]"?Attachments'
_EXPORT, _PART = r".*\[\d+\].*\.(?:json|csv)", r" \[part \d+\]"
# Its CSV does not give a message's type, but words each notice in one of these ways.
_NOTICE = (
    r"(?:Joined the server|Pinned a message|Started a thread|Left the group|Changed the channel (?:icon|name)"
    r"|(?:Added|Removed) (?:a recipient|.+ (?:to|from) the group)|Started a call that lasted [\d,]+ minutes)\."
    r"|Changed the channel name: .+"
)


def recognises(file: InputFile) -> bool:
    return bool(re.match(_HEADER, file.head)) or has_keys(file, "guild", "channel", "messages")


def read(file: InputFile) -> Iterator[Document]:
    return _from_json(file) if is_json(file) else _from_table(file)


def owned(folder: Folder) -> list[str]:
    """The direct messages in a folder of several channels. One chat alone, even in parts, is what the user meant."""
    channels = {re.sub(_PART, "", name) for name in folder.names(_EXPORT)}
    return folder.names(f"Direct Messages - {_EXPORT}") if len(channels) > 1 else []


def read_folder(folder: Folder) -> FileDocuments:
    return ((file, _unless_withheld(file)) for file in folder.all_files() if recognises(file))


def _unless_withheld(file: InputFile) -> Iterator[Document]:
    return (document for document in read(file) if not file.withholds())


def _from_json(file: InputFile) -> Iterator[Document]:
    export = whole(file)
    channel = str(export["channel"].get("id"))
    for number, message in enumerate(export["messages"], 1):
        author = message["author"]
        if message.get("type", "Default") not in ("Default", "Reply", "19"):  # Old versions have no name for a reply.
            file.leave_out("notices")
        elif author.get("isBot"):
            file.leave_out("messages of bots")
        elif not message["content"]:
            file.leave_out("attachments")
        else:
            text, id = plain(file, message["content"]), f"{channel}/{message['id']}"
            yield file.document(text, number, author.get("name"), id, message.get("timestamp"), channel, "discord")


def _from_table(file: InputFile) -> Iterator[Document]:
    for line, row in csv_file.named_rows(file):
        if not row["Content"]:
            file.leave_out("attachments")
        elif re.fullmatch(_NOTICE, row["Content"]):
            file.leave_out("notices")
        else:
            yield file.document(
                plain(file, row["Content"]), line, row["Author"].strip(), time=row["Date"], thread="all"
            )
