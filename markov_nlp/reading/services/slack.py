"""A Slack workspace: a folder for each conversation, with a file for each day."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats.json_values import has_keys, records
from markov_nlp.reading.formats.posts import unescaped
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.services.styling import unstyled, without
from markov_nlp.text.scripts import fold

_DAY = r"\d{4}-\d\d-\d\d\.json"
_SPOKEN = (None, "thread_broadcast", "reply_broadcast", "file_share")
_UPLOAD = r"<@[^<>]*> (?:uploaded|shared) an? \w+: <"  # the text of a shared file until 2018
_MENTION = "<[@#!][^<>]*>"
_LINK = r"<([^<>|]*)(?:\|([^<>]*))?>"


def recognises(file: InputFile) -> bool:
    return has_keys(file, "ts", "text") and bool(
        re.match(r"\s*\[", file.head) and re.search(r'"\d{9,}\.\d{6}"', file.head)
    )


def read(file: InputFile, names: Mapping[str, str] | None = None, is_private: bool = False) -> Iterator[Document]:
    channel = "".join(re.findall(r"([^/\\]+)[/\\][^/\\]+$", file.name))
    # The replies in a thread lie among the day's other messages.
    for line, message in sorted(records(file), key=lambda record: record[1].get("thread_ts", "")):
        if message.get("bot_id") or message.get("subtype") == "bot_message" or message.get("user") == "USLACKBOT":
            file.leave_out("messages of bots")
        elif message.get("subtype") not in _SPOKEN:
            file.leave_out("notices")
        elif not message.get("text") or (message.get("subtype") and re.match(_UPLOAD, message["text"])):
            file.leave_out("attachments")
        elif not (is_private and file.withholds()):
            user, time = message.get("user"), message.get("ts")
            author = (names or {}).get(user) or _name(message.get("user_profile", {})) or user
            text, thread = _plain(file, message["text"]), f"{channel}/{message.get('thread_ts', '')}"
            yield file.document(text, line, author, f"{user}/{time}", time, thread, "slack")


def owned(folder: Folder) -> list[str]:
    days = chain(folder.files(f".*/{_DAY}"), folder.files(f"teams/.*/.*/{_DAY}"))
    is_workspace = folder.file(r"(?:channels|groups|dms|mpims|(?:org_)?users)\.json") and any(map(recognises, days))
    if is_workspace:
        return folder.names(r".*/|.*\.json")
    # Without the lists, nothing says which of several conversations were public.
    conversations = [name for name, each in folder.folders() if any(map(recognises, islice(each.files(_DAY), 1)))]
    return conversations if len(conversations) > 1 else []


def read_folder(folder: Folder, known: Mapping[str, str] | None = None) -> FileDocuments:
    """An organisation's export holds one such folder for each of its workspaces."""

    def listed(name: str) -> list[Any]:
        return [entry for file in folder.files(rf"{name}\.json") for _, entry in records(file)]

    names = {user["id"]: _name({**user, **user.get("profile", {})}) for user in listed("(?:org_)?users")} or known
    public = {fold(channel["name"]) for channel in listed("channels") if not channel.get("is_private")}
    for name, conversation in folder.folders():
        yield from ((file, read(file, names, fold(name) not in public)) for file in conversation.files(_DAY))
        yield from read_folder(conversation, names)


def _name(profile: Mapping[str, Any]) -> str:
    return profile.get("display_name") or profile.get("real_name") or profile.get("name") or ""


def _plain(file: InputFile, text: str) -> str:
    if file.reading.markup == "none":
        return text
    if "<" in text:
        text = re.sub(_LINK, lambda link: link[2] or link[1], without(file, _MENTION, text))
    return unstyled(file, unescaped(text))
