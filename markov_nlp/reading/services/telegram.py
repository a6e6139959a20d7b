"""The result.json of Telegram Desktop: one chat, or a whole account."""

import re
from collections.abc import Iterator
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats.json_values import has_keys, whole
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.services import unreadable

_MAIN_FILE = r"result\.json|export_results\.html|messages\.html"
_OWN_NAMES = (
    r"result\.json|export_results\.html|messages\d*\.html|(?:chats|lists|files|photos|stickers|contacts|stories"
    r"|profile_\w+|(?:round_)?video_\w+|voice_messages|css|js|images)/"
)
_CHAT_TYPE = r'"type": ?"(?:(?:personal|bot)_chat|saved_messages|(?:public|private)_(?:supergroup|channel))"'
_ACCOUNT_KEYS = "personal_information|frequent_contacts|left_chats"


def recognises(file: InputFile) -> bool:
    return (
        has_keys(file, _ACCOUNT_KEYS)
        or has_keys(file, "chats|contacts", "about", "list")
        or has_keys(file, "messages", "type", "from_id|actor_id|date_unixtime")
        or (has_keys(file, "messages") and re.search(_CHAT_TYPE, file.head) is not None)
    )


def read(file: InputFile) -> Iterator[Document]:
    export = whole(file)
    if "messages" in export:
        yield from _messages(file, export, export["messages"])
        return
    chats = [chat for part in ("chats", "left_chats") for chat in export.get(part, {}).get("list", ())]
    notes = next((chat.get("id") for chat in chats if chat.get("type") == "saved_messages"), None)
    owner = export.get("personal_information", {}).get("user_id", notes)
    for chat in chats:
        messages = chat.get("messages", [])
        if chat.get("type", "").startswith("public_"):
            yield from _messages(file, chat, _owners(file, chat, owner))
        elif not file.withholds(count=sum(message.get("type") == "message" for message in messages)):
            yield from _messages(file, chat, messages)


def owned(folder: Folder) -> list[str]:
    is_export = any(recognises(file) or unreadable.is_telegram(file) for file in folder.files(_MAIN_FILE))
    return folder.names(_OWN_NAMES) if is_export else []


def read_folder(folder: Folder) -> FileDocuments:
    for file in list(folder.files(r"result\.json")) or folder.files(_MAIN_FILE):
        yield file, read(file) if file.suffix == ".json" else unreadable.read(file)


def _owners(file: InputFile, chat: dict[str, Any], owner: int | None) -> list[dict[str, Any]]:
    """Of a public channel, Telegram exports only what the owner posted. A group's messages name their writers."""
    messages = chat.get("messages", [])
    writers = {message["from_id"] for message in messages if "from_id" in message}
    if chat["type"] == "public_channel" or (owner is None and len(writers) == 1):
        return messages
    own = [message for message in messages if str(message.get("from_id")).removeprefix("user") == str(owner)]
    file.leave_out("other people's messages", len(messages) - len(own))
    return own


def _messages(file: InputFile, chat: dict[str, Any], messages: list[dict[str, Any]]) -> Iterator[Document]:
    thread = str(chat.get("id") or chat.get("name"))
    for number, message in enumerate(messages, 1):
        text = message.get("text", "")
        if isinstance(text, list):  # It is cut at each change of style.
            text = "".join(part if isinstance(part, str) else part["text"] * (part["type"] != "pre") for part in text)
        if message.get("type") != "message":
            file.leave_out("notices")
        elif "forwarded_from" in message:
            file.leave_out("forwarded messages")
        elif "via_bot" in message:
            file.leave_out("messages of bots")
        elif not text:
            file.leave_out("attachments")
        else:
            # Outside channels, each account numbers its own messages, so the time is part of the id.
            id = f"{thread}/{message.get('id')}/{message.get('date_unixtime') or message.get('date')}"
            yield file.document(text, number, message.get("from"), id, message.get("date"), thread, "telegram")
