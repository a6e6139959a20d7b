"""A LINE chat. A phone puts tabs between time, name and text; a computer puts spaces."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from markov_nlp.reading.document import Document
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.patterns import compiled

_TIME = r"((?:午[前後]|[上下]午|오[전후]|[AP]M)? ?\d\d?:\d\d(?:\s?[AaPp]\.?\s?[Mm]\.?)?)"
_NUMBERS = r"(?:[A-Z]?\d{1,4}[/.年-]\d\d?[/.月-]\d{1,4}日?|[A-Z][a-z]+ \d\d?, \d{4})"
_WEEKDAY = r"(?:[月火水木金土日](?:曜日?)?|(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*|(?:周|週|星期).)"
_DAY = rf"{_WEEKDAY}, {_NUMBERS}|{_NUMBERS}(?:,? ?{_WEEKDAY}| ?[(（]\w{{1,3}}[)）])?"
_ANY_DAY = r'[^\t\d"]{0,20}\d+[^\t\d"]{1,12}\d+[^\t"]{0,20}'  # in any language, under a phone's blank line
_MEDIA = (
    "スタンプ|写真|画像|動画|ファイル|ボイスメッセージ|音声メッセージ|アルバム|連絡先|位置情報"
    "|ノート|プレゼント|ギフト|投票|イベント"
    "|Stickers?|Photos?|Videos?|File|Voice [Mm]essage|Audio|Albums?|Contact|Location|Notes?|Gift|Poll|Event|null"
)
_ON_PHONE = (
    rf"\[(?:{_MEDIA})\](?s:.*)|\[[^][\d\n]{{2,20}}\]|☎.*|(?:通話時間|Call time) ?[\d:]+"
    r"|(?:Message unsent|You unsent a message)\.?"
)
_ON_COMPUTER = (
    rf"{_MEDIA}|{_ON_PHONE}|不在着信|応答なし|通話(?:をキャンセルしました|に応答がありませんでした)。?"
    r"|Missed call|Canceled call|No answer|\d+:\d\d|[^\n/]+\.(?:pdf|docx?|xlsx?|pptx?|zip)"
)
_NOTICE = (
    r"(?:.{0,40}メッセージの送信を取り消し|.{1,40}が(?:グループ(?:に参加|を退会|を退出)|参加|退出|アナウンス)し"
    r"|.{1,40}が.{1,80}を(?:グループ(?:に招待|に追加|から削除)し|退会させ)|.{1,40}がグループ(?:名|の).+変更し"
    r"|.{0,80}(?:アルバム|ノート)(?:を作成|に写真を追加|に投稿)し"
    r"|グループ(?:音声|ビデオ)?通話が(?:開始され|終了し))ました。?"
    r"|(?:(?!I )\S+ ){1,3}(?:unsent a message|(?:joined|left) the (?:group|chat)|made an announcement"
    r"|(?:invited|added|removed) .+ (?:to|from) the group|changed the group(?:'s)? (?:name|profile).*)\.?"
    r"|Message unsent\.|Group (?:voice |video )?call (?:started|ended)\."
)
_OWN_EMOJI = "[\U00100000-\U0010fffe]+(?:[^\n\U00100000-\U0010ffff]{0,30}\U0010ffff)?"  # private codes, and a label
_MOST_NAME_WORDS = 3


class _Entry(NamedTuple):
    line: int
    day: str
    time: str
    text: str
    """With the sender's name in front."""


def recognises(file: InputFile) -> bool:
    """A day with a message under it, in the first lines. A diary may look so too, so spaces need more evidence."""
    top = "\n".join(line.rstrip(" ") for line in file.head.lstrip().split("\n", 8)[:8])
    if ":" not in top:
        return False
    is_titled = "[LINE]" in file.source + top[:6]
    day = f"(?:{_DAY})" if is_titled else rf"\A\d{{4}}\.\d\d\.\d\d {_WEEKDAY}"
    return bool(re.search(rf"(?m)^(?:{_DAY})\n{_TIME}\t.*\t|^{day}\n{_TIME}[ \t]|\A\[LINE\] .*\n.*[:：] ?\d", top))


def read(file: InputFile) -> Iterator[Document]:
    on_phone = bool(re.search(rf"(?m)^{_TIME}\t", file.head))
    names = set() if on_phone else _names(file)
    for entry in _entries(file, "\t" if on_phone else " "):
        name, text = _parted(entry.text) if on_phone else _named(entry.text, names)
        if not (name and text) or compiled(_NOTICE).fullmatch(text if on_phone and "取り消し" in text else entry.text):
            file.leave_out("notices")
        elif compiled(_ON_PHONE if on_phone else _ON_COMPUTER).fullmatch(text):
            file.leave_out("attachments and calls")
        else:
            text = compiled(_OWN_EMOJI).sub("", text)
            yield file.document(text, entry.line, name, time=f"{entry.day} {entry.time}", thread=entry.day or "all")


def _entries(file: InputFile, separator: str) -> Iterator[_Entry]:
    starts = compiled(_TIME + separator).match
    entry, day, lines = None, "", [""]
    for number, line in enumerate(chain(file.lines(), [f"0:00{separator}"]), 1):
        if not (stamp := starts(line)):
            lines.append(line)
            continue
        # A date is a new day only straight above a message. Elsewhere someone typed it.
        is_apart = separator == "\t" and len(lines) > 2 and lines[-2].isspace()
        if len(lines) > 1 and compiled(_ANY_DAY if is_apart else _DAY).fullmatch(lines[-1].strip()):
            day = lines.pop().strip()
        if entry:
            yield entry._replace(text="".join(lines).rstrip())
        entry, lines = _Entry(number, day, stamp[1], ""), [line[stamp.end() :]]


def _parted(entry: str) -> tuple[str, str]:
    """A text of several lines is quoted as in CSV."""
    name, _, text = entry.partition("\t")
    is_quoted = text.startswith('"') and text.endswith('"') and ("\n" in text or '""' in text)
    return name, text[1:-1].replace('""', '"') if is_quoted else text


def _named(entry: str, names: set[str]) -> tuple[str, str]:
    words = entry.split(" ", _MOST_NAME_WORDS)
    length = next((length for length in range(len(words), 1, -1) if " ".join(words[:length]) in names), 1)
    return " ".join(words[:length]), " ".join(words[length:])


def _names(file: InputFile) -> set[str]:
    """The names that hold a space. A word belongs to a name if the sender's messages keep beginning with it."""
    following: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in _entries(file, " "):
        if not compiled(_NOTICE).fullmatch(entry.text):
            words = entry.text.partition("\n")[0].split(" ", _MOST_NAME_WORDS)
            for length in range(1, min(len(words), _MOST_NAME_WORDS)):
                following[" ".join(words[:length])][words[length] if words[length + 1 :] else ""] += 1
    names = set(re.findall(r"\[LINE\] ?(.+)\.txt", file.source))
    for start, words_after in sorted(following.items()):
        # Two capitalised beginnings show a surname. It takes more to tell namesakes, or a name in small letters.
        is_plain = len(words_after) == 1 and not any(word.islower() or word == "I" for word in words_after)
        if (" " not in start or start in names) and "" not in words_after:
            names.update(
                f"{start} {word}" for word in words_after if min(words_after.values()) >= (2 if is_plain else 5)
            )
    return names
