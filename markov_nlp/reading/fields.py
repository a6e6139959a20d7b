"""Which field of an export holds the text."""

import re
from collections.abc import Callable, Mapping

from markov_nlp.errors import InputError
from markov_nlp.text.characters import printable

_TEXT_NAMES = {
    *("text", "full_text", "content", "contents", "body", "message", "msg", "tweet", "post", "toot", "comment"),
    *("sentence", "utterance", "本文", "テキスト", "内容", "発言", "投稿", "ツイート", "メッセージ", "コメント"),
}
_PERSON_FIELD = r"(?i)(?:.*[\W_])?(?:\w*name|user|author|speaker|sender|from|who|account)|名前|氏名|.*者名?|ユーザー名?"
_EXPORT_FIELDS = ("tweet.full_text", "orderedItems.object.content")  # Twitter's and Mastodon's archives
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


def choose_field(name: str, samples: Mapping[str, list[str]], wanted: str | None) -> str:
    """The field that `wanted` names or, if it is None, the one that clearly is the text.

    `samples` maps each field's dotted path to some of its values, none of them blank.
    """
    found = _guess(samples) if wanted is None else _match(samples, wanted)
    if len(found) == 1:
        return found[0]
    if wanted is not None:
        problem = f"has {'more than one' if found else 'no'} field {wanted!r}"
    else:
        problem = "has more than one field that may be the text" if found else "has no field that looks like text"
    fields = [printable(field[:80]) for field in dict.fromkeys([*found, *samples])]
    listed = ", ".join(fields[:_LISTED_FIELDS]) + (", ..." if len(fields) > _LISTED_FIELDS else "")
    raise InputError(f"{name} {problem}; choose with --field (field= in Python) from: {listed}")


def _match(samples: Mapping[str, list[str]], wanted: str) -> list[str]:
    """An exact name, or else the outermost paths that end with it, in any letter case."""
    if wanted in samples:
        return [wanted]
    found = [field for field in samples if f".{field}".lower().endswith(f".{wanted.strip().lower()}")]
    depth = min((field.count(".") for field in found), default=0)
    return [field for field in found if field.count(".") == depth]


def _guess(samples: Mapping[str, list[str]]) -> list[str]:
    if known := [field for field in _EXPORT_FIELDS if field in samples]:
        return known
    wordy = [field for field, values in samples.items() if values and _share(values, is_data) <= 0.5]
    fitting = [field for field in wordy if len(samples) == 1 or not re.fullmatch(_PERSON_FIELD, field[-80:])]
    named = [field for field in filter(is_text_name, samples) if samples[field] and _share(samples[field], is_data) < 1]
    likely = [field for field in samples if field in named or (field in fitting and _is_varied_prose(samples[field]))]
    blank = [field for field in filter(is_text_name, samples) if not samples[field]]

    def outranks(field: str, other: str) -> bool:
        # Such as a post's own text beside its author's profile, or beside a rare content warning.
        return other.count(".") > field.count(".") or 2 * len(samples[other]) <= len(samples[field])

    clear = [field for field in named if all(outranks(field, other) for other in likely if other != field)]
    return clear or likely or blank or fitting


def _is_varied_prose(values: list[str]) -> bool:
    is_label = len(set(values)) <= len(values) / 10 or (len(values) > 1 and len(set(values)) == 1)
    return not is_label and _share(values, is_prose) >= 0.5


def _share(values: list[str], test: Callable[[str], bool]) -> float:
    some = values[:: len(values) // 100 + 1]
    return sum(map(test, some)) / max(len(some), 1)
