"""The archive of X, and of Twitter before it: scripts that each assign one JSON array."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats import csv_file, posts
from markov_nlp.reading.formats.json_values import records
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError

# People often cut the assignment off to get JSON. Then the first entry's key tells what must not be learned.
_SCRIPT = (
    r"\s*(?:window\.YTD\.(\w+)|Grailbird\.data\.(tweets)_|window\.(__THAR_CONFIG)"
    r"""|\[\s*\{\s*"(dmConversation|like(?="\s*:\s*\{\s*"tweetId"))")"""
)
_OPEN = ("tweet", "tweets", "community_tweet")
_CLOSED = ("deleted_tweet", "deleted_tweets", "twitter_circle_tweet")
_DIRECT = ("dmConversation", "direct_message", "direct_messages", "direct_message_group", "direct_messages_group")
_WORDS = (*_OPEN, *_CLOSED, *_DIRECT, "note_tweet")
_OLD_HEADER = r'"?tweet_id"?,"?in_reply_to_status_id'
_OWN_NAMES = r"(?:data|assets|css|img|js|lib|\w+_media)/|.*\.js|(?:index|your archive)\.html|readme\.txt|tweets\.csv"


class _Account:
    """What the other files of an archive say about its posts."""

    def __init__(self, scripts: dict[InputFile, str]) -> None:
        def entries(kind: str) -> list[Any]:
            return [_unwrapped(entry) for file in scripts if scripts[file] == kind for _, entry in records(file)]

        self.name = next((entry.get("username") for entry in entries("account")), None)
        changes = sorted((entry.get("protectedAt"), entry.get("action")) for entry in entries("protected_history"))
        self.is_protected = bool(changes) and changes[-1][1] == "Protect"
        self._long_posts = sorted((_gist(text), text) for text in map(_long_text, entries("note_tweet")))
        self.completed: set[str] = set()
        self.closed_ids = {entry.get("id_str") or entry.get("id") for kind in _CLOSED for entry in entries(kind)}

    def whole(self, text: str) -> str:
        """A long post is cut short among the others. Its whole text lies in another file, under another id."""
        if self._long_posts and ("…" in text[-60:] or len(text) > 130) and (gist := _gist(text)[:-1]):
            for other, whole in self._long_posts[(at := bisect_left(self._long_posts, (gist,))) : at + 1]:
                if other.startswith(gist):
                    self.completed.add(whole)
                    return whole
        return text


def recognises(file: InputFile) -> bool:
    return bool(_kind(file) or re.match(_OLD_HEADER, file.head))


def read(file: InputFile) -> Iterator[Document]:
    if _kind(file) not in (*_WORDS, ""):
        raise NotTextError(file.name, "account data of X", "give the whole archive, or its tweets.js")
    return _documents(file, _Account({}))


def owned(folder: Folder) -> list[str]:
    # Posts alone may have been copied among the user's own texts.
    kinds = set(map(_kind, [*folder.files(r".*\.js"), *folder.files(r"data/.*\.js")])) - {""}
    is_present = kinds - set(_OPEN) or (
        kinds and (folder.file(r"data/readme\.txt") or folder.file(r"your archive\.html"))
    )
    is_old = folder.file(r"index\.html") and any(map(recognises, folder.files(r"tweets\.csv")))
    if not (is_present or is_old or any(map(_kind, folder.files(r"data/js/tweets/.*\.js")))):
        return []
    # The viewer's page is named in the account's language.
    viewers = [file for file in folder.files(r".*\.html") if "data/manifest.js" in file.head]
    return folder.names(_OWN_NAMES) + [name for name, entry in folder.entries.items() if entry in viewers]


def read_folder(folder: Folder) -> FileDocuments:
    scripts = {file: _kind(file) for file in folder.all_files() if file.suffix == ".js"}
    account = _Account(scripts)
    if table := folder.file(r"tweets\.csv"):  # The old archive holds each post twice.
        yield table, _documents(table, account)
        return
    for kind in _WORDS:
        yield from ((file, _documents(file, account)) for file in scripts if scripts[file] == kind)


def _kind(file: InputFile) -> str:
    found = re.match(_SCRIPT, file.head)
    return found[found.lastindex or 0] if found else ""


def _documents(file: InputFile, account: _Account) -> Iterator[Document]:
    kind = _kind(file)
    for line, entry in records(file) if kind else csv_file.named_rows(file):
        entry = _unwrapped(entry)
        if kind in _DIRECT:
            yield from _conversation(file, line, entry)
            continue
        text = _long_text(entry) if kind == "note_tweet" else account.whole(entry.get("full_text") or entry["text"])
        id = str(entry.get("id_str") or entry.get("id") or entry.get("tweet_id") or entry.get("noteTweetId") or "")
        if kind == "note_tweet" and text in account.completed:
            continue
        is_private = kind in _CLOSED or account.is_protected or entry.get("tweetId", "") in account.closed_ids
        if entry.get("retweeted_status") or entry.get("retweeted_status_id"):
            file.leave_out("reposts")
        elif id != _latest_edit(entry, id):
            file.leave_out("earlier versions of edited posts")
        elif not (is_private and file.withholds("private posts")):
            time = entry.get("created_at") or entry.get("timestamp") or entry.get("createdAt")
            text = posts.unescaped(posts.own_words(file, text))
            yield file.document(text, line, account.name, id or None, time, service="x")


def _conversation(file: InputFile, line: int, conversation: dict[str, Any]) -> Iterator[Document]:
    messages = [event["messageCreate"] for event in reversed(conversation["messages"]) if "messageCreate" in event]
    for message in sorted(messages, key=lambda message: message.get("createdAt", "")):
        if not file.withholds():
            author, id, time = map(message.get, ("senderId", "id", "createdAt"))
            text = posts.unescaped(message["text"])
            yield file.document(text, line, author, id, time, conversation.get("conversationId"), "x")


def _unwrapped(entry: dict[str, Any]) -> dict[str, Any]:
    """Since 2020, each entry is wrapped in an object with one key, such as "tweet"."""
    return next(iter(entry.values())) if len(entry) == 1 and isinstance(next(iter(entry.values())), dict) else entry


def _latest_edit(tweet: dict[str, Any], id: str) -> str:
    edits = tweet.get("edit_info", {})
    versions = (edits.get("initial") or edits.get("edit", {}).get("editControlInitial", {})).get("editTweetIds")
    return versions[-1] if versions and id in versions else id


def _long_text(note: dict[str, Any]) -> str:
    return (note.get("core") or note.get("noteTweetResults") or {}).get("text", "")


def _gist(text: str) -> str:
    """The first letters of a text, without what differs between its two copies."""
    return re.sub(r"https?://\S+|@\w+|&\w+;|\W", "", text[:1000])[:60]
