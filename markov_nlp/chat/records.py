"""Dialogues from JSON, CSV and TSV."""

from __future__ import annotations

import csv
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Any

from markov_nlp.chat.dialogues import MACHINERY, Turn, without_machinery
from markov_nlp.errors import InputError
from markov_nlp.reading import Summary, TextFile, csv_rows, json_records
from markov_nlp.reading.exports import is_private, without_styles
from markov_nlp.reading.fields import is_data
from markov_nlp.reading.summary import tally
from markov_nlp.text.scripts import fold

# The names that a column or a JSON key goes by.
_SAID = (
    *("question", "questions", "q", "prompt", "input", "key", "keyword", "trigger", "query", "request", "context"),
    *("message", "utterance", "said", "text", "pattern", "user", "human", "customer"),
    *("質問", "質問文", "問い", "入力", "発話", "発言", "キー", "キーワード", "ユーザー", "ユーザ", "客"),
)
_ANSWERED = (
    *("answer", "answers", "a", "response", "reply", "completion", "output", "follow", "value"),
    *("bot", "chatbot", "assistant", "ai", "agent", "clerk", "system"),
    *("回答", "回答文", "答え", "応答", "返答", "返事", "返信", "出力", "ボット", "アシスタント", "システム", "店員"),
)
_SPEAKER = ("role", "speaker", "from", "author", "name", "話者", "発言者", "名前")
_TEXT = ("content", "text", "value", "message", "utterance", "line", "発話", "発言", "内容", "セリフ")
_DIALOGUE = ("messages", "conversations", "conversation", "dialogue", "turns")
_DIALOGUE_ID = ("dialogue_id", "dialog_id", "conversation_id", "chat_id", "dialogue", "conversation", "対話id")

_MOST_TITLE_ROWS = 5
_JSON_EXAMPLE = '{"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]}'

_Rows = list[tuple[int, list[str]]]


def json_scripts(file: TextFile, summary: Summary) -> Iterator[list[Turn]]:
    """Each record is a dialogue, except that a run of bare messages is one dialogue."""
    for (are_messages, _), records in groupby(json_records(file), lambda record: _run_of(record[1])):
        if are_messages:
            yield [turn for line, message in records for turn in _json_turns([message], file, line, summary)]
        else:
            yield from (_json_turns(record, file, line, summary) for line, record in records)


def table_scripts(file: TextFile, summary: Summary) -> Iterator[list[Turn]]:
    """Each row is what was said and its reply. Under a header such as `speaker,text`, each row is one turn."""
    rows = list(csv_rows(file))
    if all(len(row) == 1 and "\n" not in row[0] for _, row in rows):
        # Lines such as `hi, hello` pass for one column of prose, but a dialogue needs two.
        rows = [(line, next(csv.reader(row, skipinitialspace=True))) for line, row in rows]
    rows = [(line, [cell.strip() for cell in row]) for line, row in rows]
    for at, (_, names) in enumerate(rows[:_MOST_TITLE_ROWS]):
        header = [fold(name) for name in names]
        below = [(line, row) for line, row in rows[at + 1 :] if row != names]  # joined files repeat the header
        if columns := _columns(header, _SAID, _ANSWERED):
            for pair in _cells(below, columns, header, file, summary):
                yield [Turn(text, names[column]) for text, column in zip(pair, columns, strict=True)]
            return
        if columns := _columns(header, _SPEAKER, _TEXT):
            yield from _spoken_rows(below, columns, header, file, summary)
            return
        if sum(map(bool, header)) > 1:
            break
    first = min((column for _, row in rows for column, cell in enumerate(row) if cell), default=0)
    pairs = list(_cells(rows, (first, first + 1), [""] * (first + 2), file, summary))
    if pairs[1:] and all(is_data(said) for said, _ in pairs[1:]):
        raise InputError(
            f"{file.name}: the first column holds ids or dates, not what was said; "
            "give two columns of turns, under a header such as `question,answer` or `speaker,text`"
        )
    yield from ([Turn(text) for text in pair] for pair in pairs)


def _spoken_rows(
    rows: _Rows, columns: tuple[int, int], header: list[str], file: TextFile, summary: Summary
) -> Iterator[list[Turn]]:
    """One dialogue, or one for each value in a column that numbers them."""
    number = next((column for column, name in enumerate(header) if name in _DIALOGUE_ID), len(header))
    for _, run in groupby(rows, lambda row: "".join(row[1][number : number + 1])):
        yield without_machinery(
            [Turn(text, name or None) for name, text in _cells(list(run), columns, header, file, summary)]
        )


def _columns(header: list[str], first: Collection[str], second: Collection[str]) -> tuple[int, int] | None:
    firsts, seconds = ([header.index(name) for name in names if name in header] for names in (first, second))
    return (firsts[0], seconds[0]) if firsts and seconds else None


def _cells(
    rows: _Rows, columns: tuple[int, int], header: list[str], file: TextFile, summary: Summary
) -> Iterator[list[str]]:
    """Two cells of each row. Those of a private row are empty, which cuts a dialogue there."""
    width = len(header)
    for line, row in rows:
        cells = [row[column] if column < len(row) else "" for column in columns]
        if _is_withheld(dict(zip(header, row, strict=False)), summary):
            yield ["", ""]
            continue
        if any(row[width:]):
            problem = f"{len(row)} cells for {width} columns; put text that holds the delimiter in double quotes"
        elif not all(cells):
            problem = "a turn is missing; give every row two cells"
        else:
            yield cells
            continue
        raise InputError(f"{file.name}, line {line}: {problem}, under a header such as `question,answer`")


def _json_turns(record: Any, file: TextFile, line: int, summary: Summary) -> list[Turn]:
    if _is_withheld(record, summary):
        return []
    try:
        return [turn for message in _messages(record) for turn in _message_turns(message, summary)]
    except ValueError as error:
        raise InputError(f"{file.name}, line {line}: {error}; write each dialogue as {_JSON_EXAMPLE}") from None


def _messages(record: Any) -> list[Any]:
    messages = _first_of(record, _DIALOGUE) if isinstance(record, dict) else record
    if isinstance(messages, list):
        return messages
    names = list(record) if isinstance(record, dict) else []
    if pair := _columns([fold(name) for name in names], _SAID, _ANSWERED):
        return [
            {"role": role, "content": record[names[at]]} for role, at in zip(("user", "assistant"), pair, strict=True)
        ]
    raise ValueError("there is no list of messages")


def _message_turns(message: Any, summary: Summary) -> list[Turn]:
    if isinstance(message, str):
        return [Turn(message)]
    if not isinstance(message, dict):
        raise ValueError(f"{message!r:.40} is not a message")
    if _is_withheld(message, summary):
        return [Turn("")]
    speaker, content = _first_of(message, _SPEAKER), _first_of(message, _TEXT)
    if fold(str(speaker)) in MACHINERY or (not content and (message.get("tool_calls") or message.get("function_call"))):
        return []
    if isinstance(content, list):
        parts = [part if isinstance(part, dict) else {"text": part} for part in without_styles(content)]
        content = "\n".join(part["text"] for part in parts if isinstance(part.get("text"), str))
        if not content and any(part.get("type") in ("tool_use", "tool_result") for part in parts):
            return []
    if not isinstance(content, str):
        raise ValueError('a message has no text in "content"')
    return [Turn(content, None if speaker is None else str(speaker))]


def _is_withheld(record: Any, summary: Summary) -> bool:
    withheld = isinstance(record, dict) and is_private(record)
    tally(summary, "private posts", withheld)
    return withheld


def _run_of(record: Any) -> tuple[bool, Any]:
    """Whether a record is a bare message, and the dialogue that it says it belongs to."""
    if not isinstance(record, dict) or isinstance(_first_of(record, _DIALOGUE), list):
        return False, None
    return "role" in record or "speaker" in record, _first_of(record, _DIALOGUE_ID)


def _first_of(record: dict[str, Any], names: tuple[str, ...]) -> Any:
    return next((record[name] for name in names if name in record), None)
