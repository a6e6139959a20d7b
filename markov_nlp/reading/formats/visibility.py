"""Whether a record of no known service may be repeated, as its own fields tell."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from markov_nlp.reading.formats.fields import as_text
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.scripts import fold

PRIVATE, REPOSTS, WARNED = "private posts", "reposts", "posts behind a content warning"

# The words of Mastodon, Misskey, Pleroma and their forks, and the numbers in Mastodon's database.
_CLOSED = (
    r"(?i)direct|priv|follow|specified|limited|mutual|friend|circle|protected|only.?me|secret|hidden|^(?:dm|list|[234])$"
    r"|^no[nt].?pub|非公開|限定|フォロワー|ダイレクト|自分のみ|友達|鍵"
)
_OPEN = (
    r"(?i)^(?:p[uú]bli|visible|open|all$|true|yes|none|null|nan$)|\bpublic|unlisted|home|every|anyone|world|öffentlich"
    r"|\d|公開|公开|全体|全員|未収載|ホーム|パブリック"
)
_UNSET = ("", "false", "0", "0.0", "no", "none", "null", "nan", "{}", "[]")


def _is_set(text: str) -> bool:
    return text.lower() not in _UNSET


def _is_closed(text: str) -> bool:
    return re.search(_CLOSED, text) is not None


@lru_cache(maxsize=64)
def _is_not_open(text: str) -> bool:
    """Each service has its own words, so one that is not known to be open is private."""
    return bool(text) and (_is_closed(text) or not re.search(_OPEN, text))


# A field's name, the test of its value, and what a record that passes is.
_RULES: tuple[tuple[str, Callable[[str], bool], str], ...] = (
    (r".*(?:visibility|公開範囲|公開設定)|(?:.*\.)?privacy", _is_not_open, PRIVATE),
    ("audience", _is_closed, PRIVATE),  # It may also be "beginners".
    ("(?:is)?(?:private|protected)|is(?:dm|direct)|非公開", lambda text: text.lower() in ("true", "1", "yes"), PRIVATE),
    ("(?:is)?public", lambda text: text.lower() in ("false", "0", "no"), PRIVATE),
    ("reblog|retweetedstatus|is(?:retweet|repost|reblog)", _is_set, REPOSTS),
    ("spoilertext|cw|contentwarning", _is_set, WARNED),
)


def is_withheld(file: InputFile, record: Mapping[str, Any]) -> bool:
    """Whether a bot must not repeat the record, in which case it is counted."""
    is_activity = "to" in record and record.get("type") in ("Create", "Note", "Question", "Article")
    if is_activity and not is_public(record) and file.withholds(PRIVATE):
        return True
    for field, applies, what in _rules_for(tuple(record)):
        value = record[field]
        if applies(value.strip() if type(value) is str else as_text(value) or str(value)):
            if what != PRIVATE:
                file.leave_out(what)
            if what != PRIVATE or file.withholds(PRIVATE):
                return True
    details = record.get("meta") or record.get("metadata")
    return isinstance(details, dict) and is_withheld(file, details)


def is_public(activity: Mapping[str, Any]) -> bool:
    """Whether an ActivityPub post is addressed to everyone. An unlisted one is, in "cc"."""
    return re.search(r"(?:activitystreams#|as:|')Public'", str([activity.get("to"), activity.get("cc")])) is not None


@lru_cache(maxsize=256)
def _rules_for(fields: tuple[str, ...]) -> list[tuple[str, Callable[[str], bool], str]]:
    return [
        (field, test, what)
        for name, test, what in _RULES
        for field in fields
        if re.fullmatch(name, re.sub("[ _-]", "", fold(field)))
    ]
