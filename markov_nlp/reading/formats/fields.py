"""Which field of a table or of JSON holds the text, and which hold what else is known of it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from markov_nlp.errors import InputError, Option
from markov_nlp.text.characters import printable
from markov_nlp.text.scripts import fold

_TEXT_NAMES = {
    *("text", "full_text", "content", "contents", "body", "message", "msg", "tweet", "post", "toot", "comment"),
    *("sentence", "utterance", "本文", "テキスト", "内容", "発言", "投稿", "ツイート", "メッセージ", "コメント"),
}
_PERSON_FIELD = r"(?i)(?:.*[\W_])?(?:\w*name|user|author|speaker|sender|from|who|account)|名前|氏名|.*者名?|ユーザー名?"

# The names that a column or a JSON key goes by, the surest first.
SAID = (
    *("question", "questions", "q", "prompt", "input", "key", "keyword", "trigger", "query", "request", "context"),
    *("message", "utterance", "said", "text", "pattern", "user", "human", "customer"),
    *("質問", "質問文", "問い", "入力", "発話", "発言", "キー", "キーワード", "ユーザー", "ユーザ", "客"),
)
ANSWERED = (
    *("answer", "answers", "a", "response", "reply", "completion", "output", "follow", "value"),
    *("bot", "chatbot", "assistant", "ai", "agent", "clerk", "system"),
    *("回答", "回答文", "答え", "応答", "返答", "返事", "返信", "出力", "ボット", "アシスタント", "システム", "店員"),
)
SPOKEN = ("content", "text", "value", "message", "utterance", "line", "発話", "発言", "内容", "セリフ")
AUTHOR = (
    *("role", "speaker", "from", "author", "author_name", "sender", "sender_name", "screen_name", "acct", "handle"),
    *("username", "user_name", "user", "account", "nickname", "who", "name", "display_name", "author_id", "user_id"),
    *("話者", "発言者", "投稿者", "送信者", "著者", "作者", "ユーザー名", "ユーザー", "名前", "氏名"),
)
ID = ("id_str", "id", "tweet_id", "post_id", "status_id", "message_id", "番号")
TIME = ("created_at", "timestamp", "datetime", "published", "date", "time", "when", "日時", "投稿日時", "日付")
THREAD = ("dialogue_id", "dialog_id", "conversation_id", "chat_id", "thread_id", "dialogue", "conversation", "対話id")
MACHINERY = ("system", "developer", "tool", "function")
"""Roles whose messages are not turns."""

_LISTED_FIELDS = 30
_SAMPLE_CHARS = 200

_DAY_OR_MONTH = "mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE_OR_NUMBER = (
    rf"(?=.*\d)(?:(?:{_DAY_OR_MONTH})[a-z]{{0,6}}|[\W\d年月日時分秒曜火水木金土円tz]|午[前後]|[ap]m|utc|gmt|jst)*+"
)
_IDENTIFIER = r"(?=.*[\d_/@])[!-~]*[a-z\d_/=]"  # one ASCII word that holds a digit, _, / or @
_DATA = rf"(?i){_DATE_OR_NUMBER}|{_IDENTIFIER}|https?://\S+|<a .*|true|false|null|none|nan"
# Three words, a closing terminator, Japanese punctuation, or hiragana among five characters.
_PROSE = r"\S+\s+\S+\s+\S|\w[.!?。！？]\W*$|[、。]|[ぁ-ん].{4}|.{4}[ぁ-ん]"


def is_data(value: str) -> bool:
    """Whether a value is an id, a date, a number or a URL."""
    return re.fullmatch(_DATA, value.strip()[:_SAMPLE_CHARS]) is not None


def is_prose(value: str) -> bool:
    return re.search(_PROSE, value.strip()[:_SAMPLE_CHARS]) is not None and not is_data(value)


def is_text_name(field: str) -> bool:
    return " " not in field.strip() and field.strip().lower().rpartition(".")[2] in _TEXT_NAMES


def data_columns(rows: list[list[str]]) -> list[int]:
    """The places of the columns that hold an id, date, number or URL in every row."""
    return [at for at, column in enumerate(zip(*rows, strict=False)) if all(map(is_data, column))]


@lru_cache(maxsize=256)
def named(fields: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    """The field that has the first of these names, as `Created At` and `createdAt` have `created_at`."""
    spelled = {re.sub("[ _-]", "", fold(field)): field for field in reversed(fields)}
    return next(filter(None, (spelled.get(name.replace("_", "")) for name in names)), None)


def as_text(value: object) -> str | None:
    """What a field says, unless it is blank."""
    if value is None or isinstance(value, str):
        return (value and value.strip()) or None
    if isinstance(value, dict):  # such as "user": {"name": "ann"} or "privacy": {"value": "FRIENDS"}
        return as_text(value.get(named(tuple(value), (*AUTHOR, "value", "id"))))
    return str(value) if type(value) in (int, float) else None


def pair(fields: tuple[str, ...], first: tuple[str, ...] = SAID, second: tuple[str, ...] = ANSWERED) -> list[str]:
    """A field of each kind, or none: by default what was said, and its reply."""
    found = [named(fields, first), named(fields, second)]
    return [] if None in found else found  # type: ignore[return-value]


def machinery(speakers: Iterable[str]) -> set[str]:
    """Beside an assistant, `System` gives it instructions. In other transcripts `System` is the bot itself."""
    roles = {speaker: fold(speaker) for speaker in speakers}
    return {speaker for speaker, role in roles.items() if role in MACHINERY} if "assistant" in roles.values() else set()


def choose_field(name: str, samples: Mapping[str, list[str]], wanted: str | None) -> str:
    """The field that `wanted` names or, if it is None, the one that clearly is the text.

    `samples` maps each field's dotted path to some of its values, none of them blank.
    """
    found = guess_fields(samples) if wanted is None else _match(samples, wanted)
    if len(found) == 1:
        return found[0]
    if wanted is not None:
        problem = f"has {'more than one' if found else 'no'} field {wanted!r}"
    else:
        problem = "has more than one field that may be the text" if found else "has no field that looks like text"
    fields = [printable(field[:80]) for field in dict.fromkeys([*found, *samples])]
    listed = ", ".join(fields[:_LISTED_FIELDS]) + (", ..." if len(fields) > _LISTED_FIELDS else "")
    raise InputError(f"{name} {problem}; set ", Option("field"), f" to one of: {listed}")


def _match(samples: Mapping[str, list[str]], wanted: str) -> list[str]:
    """An exact name, or else the outermost paths that end with it, in any letter case."""
    if wanted in samples:
        return [wanted]
    found = [field for field in samples if f".{field}".lower().endswith(f".{wanted.strip().lower()}")]
    depth = min((field.count(".") for field in found), default=0)
    return [field for field in found if field.count(".") == depth]


def guess_fields(samples: Mapping[str, list[str]]) -> list[str]:
    wordy = [field for field, values in samples.items() if values and _share(values, is_data) <= 0.5]
    fitting = [field for field in wordy if len(samples) == 1 or not re.fullmatch(_PERSON_FIELD, field[-80:])]
    known = [field for field in filter(is_text_name, samples) if samples[field] and _share(samples[field], is_data) < 1]
    likely = [field for field in samples if field in known or (field in fitting and _is_varied_prose(samples[field]))]
    blank = [field for field in filter(is_text_name, samples) if not samples[field]]

    def outranks(field: str, other: str) -> bool:
        # Such as a post's own text beside its author's profile, or beside a rare content warning.
        return other.count(".") > field.count(".") or 2 * len(samples[other]) <= len(samples[field])

    clear = [field for field in known if all(outranks(field, other) for other in likely if other != field)]
    return clear or likely or blank or fitting


def _is_varied_prose(values: list[str]) -> bool:
    is_label = len(set(values)) <= len(values) / 10 or (len(values) > 1 and len(set(values)) == 1)
    return not is_label and _share(values, is_prose) >= 0.5


def _share(values: list[str], test: Callable[[str], bool]) -> float:
    some = values[:: len(values) // 100 + 1]
    return sum(map(test, some)) / max(len(some), 1)
