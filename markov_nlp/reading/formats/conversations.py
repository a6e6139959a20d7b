"""Dialogues as language models are trained on them: JSON records of messages, each with a role."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from markov_nlp.errors import InputError
from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import posts, visibility
from markov_nlp.reading.formats.fields import AUTHOR, MACHINERY, SPOKEN, named, pair
from markov_nlp.reading.formats.json_file import without_styles
from markov_nlp.reading.formats.json_values import has_keys, is_json, records
from markov_nlp.reading.input_file import InputFile

_DIALOGUE = ("messages", "conversations", "conversation", "dialogue", "turns")
_ROLE = r'"(?:role|from)"\s*:\s*"(?:user|assistant|human|gpt)"'
_EXAMPLE = '{"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]}'


def recognises(file: InputFile) -> bool:
    if file.reading.field is not None or not is_json(file):
        return False
    is_likely = file.reading.wants_turns or re.search(_ROLE, file.head) or has_keys(file, "prompt", "completion")
    return bool(is_likely) and any(_messages(record) is not None for _, record in islice(records(file), 1))


def read(file: InputFile) -> Iterator[Document]:
    """Each record is a dialogue, except that a run of bare messages is one."""
    for number, (line, record) in enumerate(records(file), 1):
        messages = _messages(record)
        if messages is None:
            _refuse(file, line, "there is no list of messages")
        elif _is_message(record):
            yield from _turns(file, line, [record], "all")
        elif not (isinstance(record, dict) and visibility.is_withheld(file, record)):
            yield from _turns(file, line, messages, f"record {number}")


def _is_message(record: Any) -> bool:
    return isinstance(record, dict) and ("role" in record or "speaker" in record) and _listed(record) is None


def _listed(record: dict[str, Any]) -> list[Any] | None:
    return next((record[name] for name in _DIALOGUE if isinstance(record.get(name), list)), None)


def _messages(record: Any) -> list[Any] | None:
    if not isinstance(record, dict):
        return record if isinstance(record, list) else None
    if _is_message(record):
        return [record]
    if (listed := _listed(record)) is not None:
        return listed
    roles = zip(("user", "assistant"), pair(tuple(record)), strict=False)
    return [{"role": role, "content": record[field]} for role, field in roles] or None


def _turns(file: InputFile, line: int, messages: list[Any], thread: str) -> Iterator[Document]:
    for given in messages:
        message = given if isinstance(given, dict) else {"content": given}
        field, role = _fields(tuple(message))
        content = message.get(field)
        calls_tool = message.get("tool_calls") or message.get("function_call")
        if isinstance(content, list):
            parts = [part if isinstance(part, dict) else {"text": part} for part in without_styles(content)]
            content = "\n".join(part["text"] for part in parts if isinstance(part.get("text"), str))
            calls_tool = any(part.get("type") in ("tool_use", "tool_result") for part in parts)
        if str(message.get(role)).lower() in MACHINERY or (calls_tool and not content):
            file.leave_out("system and tool messages")
        elif visibility.is_withheld(file, message):
            yield posts.described(file, line, message, "", field, thread)
        elif isinstance(content, str):
            yield posts.described(file, line, message, posts.plain(file, content), field, thread)
        else:
            _refuse(file, line, 'a message has no text in "content"')


@lru_cache(maxsize=64)
def _fields(names: tuple[str, ...]) -> tuple[str, str]:
    return named(names, SPOKEN) or "", named(names, AUTHOR) or ""


def _refuse(file: InputFile, line: int, problem: str) -> None:
    """A post that is missing costs the model little. A turn that is missing would pair the wrong two."""
    if file.reading.wants_turns:
        raise InputError(f"{file.name}, line {line}: {problem}; write each dialogue as {_EXAMPLE}")
    file.leave_out("records with no text")
