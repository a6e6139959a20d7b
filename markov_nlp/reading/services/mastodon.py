"""The archive of Mastodon and its kin: an ActivityPub outbox, beside the profile, likes and media."""

from collections.abc import Iterator

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats import posts, visibility
from markov_nlp.reading.formats.json_values import has_keys, whole
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError

_OWN_NAMES = (
    r"(?:outbox|actor|likes|bookmarks|follow\w+|lists|(?:blocked|muted)_\w+)\.(?:json|csv)"
    r"|(?:avatar|header)\.\w+|media_attachments/"
)


def recognises(file: InputFile) -> bool:
    return has_keys(file, "orderedItems|preferredUsername") and (
        "activitystreams" in file.head or '"Create"' in file.head
    )


def read(file: InputFile) -> Iterator[Document]:
    items = whole(file).get("orderedItems")
    if items is None or (items and not any(isinstance(item, dict) for item in items)):
        raise NotTextError(file.name, "account data of Mastodon", "give the whole archive, or its outbox.json")
    for number, activity in enumerate(items, 1):
        post = activity.get("object")
        if activity.get("type") != "Create" or not isinstance(post, dict):
            file.leave_out("reposts")
        elif not visibility.is_public(post if "to" in post else activity) and file.withholds("private posts"):
            continue
        elif post.get("summary") and post.get("type") != "Article":
            file.leave_out(visibility.WARNED)
        else:
            text = posts.own_words(file, posts.shown(file, post.get("content") or ""))
            author = str(activity.get("actor", "")).rpartition("/")[2] or None
            yield file.document(text, number, author, post.get("id"), activity.get("published"), service="mastodon")


def owned(folder: Folder) -> list[str]:
    if not any(map(recognises, folder.files(r"outbox\.json"))):
        return []
    return folder.names(_OWN_NAMES)


def read_folder(folder: Folder) -> FileDocuments:
    return ((file, read(file)) for file in folder.files(r"outbox\.json"))
