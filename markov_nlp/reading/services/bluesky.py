"""Bluesky: the repository that its settings export (a CAR file), and posts as its API lists them."""

import re
from collections.abc import Iterator
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats.json_values import is_json, records
from markov_nlp.reading.input_file import InputFile, explained

_CAR = rb"(?s).\xa2(?:eroots\x81|gversion\x01eroots)"  # the length of a header in CBOR, then the header
_POST = "app.bsky.feed.post"


def recognises(file: InputFile) -> bool:
    names_a_type = r'"\$type"\s*:\s*"(?:app\.bsky\.feed|chat\.bsky)\.|"did:[^"]*"\s*\},\s*"sentAt"'
    return bool(re.match(_CAR, file.start) or (is_json(file) and re.search(names_a_type, file.head)))


def read(file: InputFile) -> Iterator[Document]:
    seen = set()  # A pinned post is listed twice.
    for number, item in enumerate(_repository(file) if re.match(_CAR, file.start) else _listed(file), 1):
        view = item.get("post", item)
        record = view.get("record") or view.get("value") or view
        kind = record.get("$type", _POST if _POST in view.get("uri", "") else "")
        id = view.get("cid") or view.get("uri")
        if "reasonRepost" in str(item.get("reason")) or kind == "app.bsky.feed.repost":
            file.leave_out("reposts")
        elif (kind.startswith("chat.bsky.") or "sentAt" in record) and "text" in record:
            if not file.withholds():
                author = record.get("sender", {}).get("did")
                yield file.document(record["text"], number, author, None, record.get("sentAt"), "all")
        elif kind == _POST and (id is None or id not in seen):
            seen.add(id)
            author = view.get("author", {}).get("handle")
            yield file.document(record["text"], number, author, id, record.get("createdAt"), service="bluesky")


def _listed(file: InputFile) -> Iterator[dict[str, Any]]:
    """Pages of getAuthorFeed, searchPosts or listRecords, or their items alone."""
    for _, value in records(file):
        yield from next((value[name] for name in ("feed", "posts", "records") if name in value), [value])


def _repository(file: InputFile) -> list[dict[str, Any]]:
    import libipld

    with explained(file.name):
        _, blocks = libipld.decode_car(file.data())
    items = [{"cid": libipld.encode_cid(cid), "record": block} for cid, block in blocks.items() if "$type" in block]
    return sorted(items, key=lambda item: str(item["record"].get("createdAt")))
