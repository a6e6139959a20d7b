"""The values in a JSON or JSON Lines file, each with its line number."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from markov_nlp.errors import InputError
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.patterns import compiled

_LINES_SUFFIXES = (".jsonl", ".ndjson")
_ASSIGNMENT = r"(?:window\.YTD|Grailbird\.data)\.[\w.]+ *=\s*"  # X's archives are scripts
_OBJECTS_OR_STRINGS = r'[\s\[]*+\{\s*"[^"\n]*"\s*:|\s*\[[\s\[]*+"[^"]*"\s*(?:,\s*"|]\s*\Z)'
_START = rf"\s*{_ASSIGNMENT}|{_OBJECTS_OR_STRINGS}"
_DECODER = json.JSONDecoder(strict=False)


def is_json(file: InputFile) -> bool:
    """By its suffix, or by its start where the suffix says nothing else."""
    if file.suffix in (".json", *_LINES_SUFFIXES):
        return True
    return file.suffix not in (".csv", ".tsv") and bool(compiled(_START).match(file.head))


def has_keys(file: InputFile, *keys: str) -> bool:
    """Whether the file is JSON, and names all these keys near its start. A key is a regular expression."""
    return is_json(file) and all(re.search(rf'"(?:{key})"\s*:', file.head) for key in keys)


def whole(file: InputFile) -> Any:
    """The value of a file that holds one object."""
    values = list(islice(records(file), 2))
    if values[1:]:
        raise InputError(f"{file.name}, line {values[1][0]}: a second export begins; keep each in a file of its own")
    return values[0][1] if values else {}


def records(file: InputFile) -> Iterator[tuple[int, Any]]:
    """Each line of JSON Lines. Of other JSON, each item of the outermost array, or else the whole value."""
    line = 1
    by_line = file.suffix in _LINES_SUFFIXES and not re.match(r"\s*[\[{]\s*\n", file.head)
    try:
        if by_line:
            for line, text in enumerate(file.lines(), 1):
                if text := text.strip().lstrip("\ufeff"):
                    yield line, _DECODER.decode(text)
        else:
            text, counted = file.text(), 0
            for start, value in _values(text):
                line += text.count("\n", counted, start)
                counted = start
                yield line, value
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and not by_line:
            line = error.lineno
        cause = getattr(error, "msg", "too deep or too long a value").removesuffix(" at")
        raise InputError(f"{file.name}, line {line}: malformed JSON ({cause}); mend it or export it again") from None


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Values with their offsets, parsed one by one, since a whole array of them takes far more memory."""

    def skip(pattern: str, at: int) -> int:
        found = re.compile(pattern).match(text, at)
        return found.end() if found else at

    at, in_array = skip(rf"\s*(?:{_ASSIGNMENT})?", 0), False
    while in_array or at < len(text):
        if text.startswith("]" if in_array else "[", at):
            at, in_array = skip(r".\s*;?\s*", at), not in_array
            continue
        value, end = _DECODER.raw_decode(text, at)
        yield at, value
        at = skip(r"\s*,?\s*", end)
