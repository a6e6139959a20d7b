"""JSON and JSON Lines of no known service. A nested field is a dotted path, to which lists add nothing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import posts, visibility
from markov_nlp.reading.formats.json_values import is_json, records
from markov_nlp.reading.input_file import InputFile

_UNNAMED = "(items)"

_Path = tuple[str, ...]

recognises = is_json


def read(file: InputFile) -> Iterator[Document]:
    values = ((line, row) for line, value in records(file) for row in _rows(value))
    first = list(islice(values, posts.SAMPLE_RECORDS))
    samples: dict[_Path, list[str]] = {}
    for _, value in first:
        _sample(value, (), samples)
    if not samples:
        return
    paths = {".".join(path) or _UNNAMED: path for path in samples}
    is_bare = list(paths) == [_UNNAMED] and file.reading.field is None
    path = () if is_bare else paths[posts.text_field(file, {name: samples[path] for name, path in paths.items()})]
    field = "".join(path[-1:])
    for number, (line, value) in enumerate(chain(first, values), 1):
        if len(path) == 1 and type(value) is dict and type(value.get(field)) is str:  # the usual case, and quicker
            yield posts.post(file, line, value, field)
            continue
        if not (found := list(_texts(file, value, path, {}))):
            file.leave_out("records with no text")
        for text, record in found:
            document = posts.described(file, line, record, text, field)
            # Several speakers' texts in one record are a dialogue of their own.
            yield replace(document, thread=f"record {number}") if found[1:] and document.thread == "all" else document


def without_styles(parts: list[Any]) -> list[Any]:
    """Telegram cuts one message at each change of style: ["See ", {"type": "bold", "text": "this"}]."""
    styled = [part for part in parts if not isinstance(part, str)]
    is_mixed = 0 < len(styled) < len(parts)
    if is_mixed and all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in styled):
        return ["".join(part if isinstance(part, str) else part["text"] for part in parts)]
    return parts


def _rows(value: Any) -> list[Any]:
    """pandas writes a table by columns: {"text": {"0": "Hi"}, "visibility": {"0": "direct"}}."""
    columns = value.values() if isinstance(value, dict) else ()
    if type(next(iter(columns), None)) is not dict:
        return [value]
    if not all(isinstance(column, dict) and all(map(str.isdigit, column)) for column in columns):
        return [value]
    labels = dict.fromkeys(chain.from_iterable(columns))
    return [{name: column.get(label) for name, column in value.items()} for label in labels]


def _sample(value: Any, path: _Path, samples: dict[_Path, list[str]]) -> None:
    if isinstance(value, list):
        for item in without_styles(value[: posts.SAMPLE_RECORDS]):
            _sample(item, path, samples)
    elif isinstance(value, dict):
        for key, item in value.items():  # A key that is a number, such as an id, counts as a place in a list.
            _sample(item, path if key.isdigit() else (*path, key), samples)
    else:
        samples.setdefault(path, []).extend([value] if isinstance(value, str) and value.strip() else ())


def _texts(file: InputFile, value: Any, path: _Path, record: posts.Record) -> Iterator[tuple[str, posts.Record]]:
    """Each text at the path, with the record that holds it."""
    if isinstance(value, list):
        for item in without_styles(value):
            yield from _texts(file, item, path, record)
    elif isinstance(value, dict):
        if visibility.is_withheld(file, value):
            yield "", value
        elif path and path[0] in value:
            yield from _texts(file, value[path[0]], path[1:], value)
        else:
            yield from _texts(file, [item for key, item in value.items() if key.isdigit()], path, record)
    elif isinstance(value, str) and not path:
        yield posts.plain(file, value), record
