"""The chats of Messenger and Instagram, alone or in the download of a whole account."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats.json_values import has_keys, records
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.services import unreadable
from markov_nlp.text.patterns import compiled

_CHAT_FILE = r"message(?:_\d+)?\.(?:json|html)"
_BOXES = "inbox|archived_threads|e2ee_cutover|filtered_threads|message_requests"
_ACCOUNT_FOLDER = r"your_(?:facebook|instagram)_activity/|your_activity_across_facebook/"
_ACCOUNT_FILES = (  # from 2022, from 2018, and before
    r".*_information/.*_information/(?:profile|personal)_information\.\w+",
    r".*_information/(?:profile|personal)_information\.\w+",
    r"html/(?:messages|timeline|security)\.htm",
)
_SPOKEN = (None, "Generic", "Share", "text", "link", "media")
# Since 2023 a notice has no type, and only its wording tells it from a message.
_NOTICE = (
    r"(?:You|[A-Z]\S+(?: [A-Z]\S*){0,3}) "
    r"(?:sent (?:an attachment|a (?:photo|link|sticker|GIF|voice message|live location))"
    r"|(?:named the group|changed the (?:group (?:photo|name)|(?:chat )?theme)|set the (?:emoji|quick reaction) to).*"
    r"|(?:set|cleared) (?:the|your|(?:his|her|their) own) nickname.*|(?:added|removed) .+ (?:to|from) the group"
    r"|(?:left|joined|created) the (?:group|(?:video )?(?:call|chat))|(?:pinned|unpinned|unsent|liked) a message"
    r"|started (?:an? (?:audio |video )?(?:call|chat)|sharing video)|missed (?:a|your) (?:video )?(?:call|chat).*"
    r"|(?:created a poll:|voted for .+ in the poll).*|shared a story)\.? ?"
    r"|(?:Liked a message|This poll is no longer available|Say hi to your new Facebook friend.*"
    r"|(?:The video |Audio |Video )(?:call|chat) ended"
    r"|You are now connected on Messenger)\.? ?"
    # These may follow a nickname or a handle.
    r"|.{0,40}(?:[Rr]eacted \S+ to your (?:message|story)|wasn't notified about this message because.*"
    r"|einen Anhang gesendet|envoyé une pièce jointe|envi(?:ó|aste|ado) un archivo adjunto|enviou um anexo)\.? ?"
    r"|.*(?:添付ファイルを送信しました|メッセージに.+(?:リアクション|「いいね！」)しました|がグループを退出しました)。?"
)


def recognises(file: InputFile) -> bool:
    # In 2018 the participants came last.
    is_chat = has_keys(file, "participants|timestamp_ms") or re.search(f"{_CHAT_FILE}$", file.source)
    has_messages = has_keys(file, "messages", "sender_name|senderName", "timestamp(?:_ms)?")
    return bool(is_chat and has_messages) or _has_all_chats(file)


def read(file: InputFile, is_private: bool = False) -> Iterator[Document]:
    chats = [chat for _, chat in records(file)]
    for chat in chats:
        yield from _messages(file, chat, is_private or len(chats) > 1)


def _has_all_chats(file: InputFile) -> bool:
    """Until 2020, Instagram kept them in one file."""
    return has_keys(file, "participants", "conversation", "sender", "created_at")


def _messages(file: InputFile, chat: dict[str, Any], is_private: bool) -> Iterator[Document]:
    thread = chat.get("thread_path") or chat.get("threadName") or str(chat.get("participants"))
    messages = chat["conversation" if "conversation" in chat else "messages"]
    for number, message in enumerate(sorted(messages if "threadName" in chat else messages[::-1], key=_time), 1):
        author = _mended(message.get("sender_name") or message.get("senderName") or message.get("sender") or "")
        text = _mended(message.get("content") or message.get("text") or "").removesuffix(" (edited)")
        if message.get("is_unsent") or message.get("isUnsent"):
            file.leave_out("deleted messages")
        elif not text:
            file.leave_out("attachments")
        elif message.get("type") not in _SPOKEN or "call_duration" in message or _is_notice(text, author):
            file.leave_out("notices")
        elif not (is_private and file.withholds()):
            yield file.document(text, number, author or None, time=str(_time(message)), thread=thread)


def owned(folder: Folder) -> list[str]:
    boxes = f"(?:{_BOXES})/.*/{_CHAT_FILE}"
    signs = (*_ACCOUNT_FILES, f"messages/{boxes}", f"messages/.*/{_CHAT_FILE}")
    if folder.names(_ACCOUNT_FOLDER) or any(map(folder.file, signs)):
        return folder.names(r".*/|(?:index|start_here)\.html?")
    if folder.file(r"profile\.json") and any(map(_has_all_chats, folder.files(r"messages\.json"))):
        return folder.names(r"(?:direct|photos|profile|stories|videos)/|.*\.json")
    if folder.file(boxes):
        return folder.names(rf"(?:{_BOXES}|photos|stickers_used)/|.*\.json")
    if folder.name.endswith(tuple(_BOXES.split("|"))) and folder.file(f".*/{_CHAT_FILE}"):
        return folder.names(".*/")
    if any(map(recognises, folder.files(_CHAT_FILE))):
        return folder.names(f"{_CHAT_FILE}|(?:photos|videos|audio|files|gifs)/")
    # Encrypted chats are downloaded apart from the rest, all in one folder.
    chats = [file for file in folder.files(r".*_\d+\.json") if recognises(file)]
    return [name for name, entry in folder.entries.items() if entry in chats] + folder.names("media/") if chats else []


def read_folder(folder: Folder) -> FileDocuments:
    """A download that holds nothing but one chat is that chat. In any other, chats are private."""
    data = [file for file in folder.all_files() if file.suffix == ".json"]
    chats = [file for file in data if recognises(file)]
    names = {re.sub(f"{_CHAT_FILE}$", "", file.source) for file in chats}
    is_account = len(names) > 1 or any(file not in chats and "messages/" not in file.source for file in data)
    # The higher a file's number, the older its messages.
    yield from (
        (file, read(file, is_account)) for file in sorted(chats, key=lambda file: (len(file.source), file.source))[::-1]
    )
    for file in () if data else folder.all_files():
        if unreadable.recognises(file):
            yield file, unreadable.read(file)


def _time(message: dict[str, Any]) -> int | str:
    return message.get("timestamp_ms") or message.get("timestamp") or message.get("created_at") or 0


def _is_notice(text: str, author: str) -> bool:
    return bool(
        compiled(_NOTICE).fullmatch(f"You{text[len(author) :]}" if author and text.startswith(author) else text)
    )


def _mended(text: str) -> str:
    """Meta writes each byte of UTF-8 as a character of its own."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text
