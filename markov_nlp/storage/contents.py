"""What a model and a chatbot put in the file."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus
from markov_nlp.errors import MarkovError, ModelFileError
from markov_nlp.index.occurrences import check_order
from markov_nlp.storage.container import PREAMBLE_BYTES, Preamble, damaged, pack
from markov_nlp.storage.corpus_sections import (
    ORIGIN_SECTIONS,
    TEXT_SECTIONS,
    decode_bits,
    decode_corpus,
    decode_text,
    encode_bits,
    encode_corpus,
    require,
)
from markov_nlp.storage.disk import FilePath, read_file, write_file
from markov_nlp.text.characters import printable
from markov_nlp.training import Settings

T = TypeVar("T")


class StoredModel(NamedTuple):
    corpus: Corpus
    settings: Settings
    order: int


class StoredChatbot(NamedTuple):
    turns: Corpus
    """Its words are whole turns and its sentences are dialogues."""
    settings: Settings
    order: int
    own: NDArray[np.bool_]
    """(positions,) whether the bot may say the turn there."""
    speaker: str | None


def read_model(path: FilePath) -> StoredModel:
    return _decode("model", _model, *read_file(path))


def read_chatbot(path: FilePath) -> StoredChatbot:
    return _decode("chatbot", _chatbot, *read_file(path))


def model_from_bytes(data: bytes) -> StoredModel:
    view = memoryview(data)
    return _decode("model", _model, Preamble.parse(bytes(view[:PREAMBLE_BYTES]), "the data"), view[PREAMBLE_BYTES:])


def write_model(path: FilePath, stored: StoredModel) -> None:
    write_file(path, [model_to_bytes(stored)], "model")


def write_chatbot(path: FilePath, stored: StoredChatbot) -> None:
    more = [encode_bits(stored.own.view(np.uint8)), printable(stored.speaker or "").encode()]
    write_file(path, [_encode("chatbot", _chatbot, stored, *more)], "chatbot")


def model_to_bytes(stored: StoredModel) -> bytes:
    return _encode("model", _model, stored)


def _encode(
    kind: str, parse: Callable[[Sequence[memoryview]], object], stored: StoredModel | StoredChatbot, *more: bytes
) -> bytes:
    try:
        header = json.dumps({"order": stored.order, "settings": asdict(stored.settings)}, ensure_ascii=False)
        sections = [header.encode(errors="backslashreplace"), *encode_corpus(stored[0]), *more]
        parse([memoryview(section) for section in sections])  # never replace a file with one that will not load
    except ValueError as error:
        raise ModelFileError(f"cannot save this {kind}: {error}; nothing was written") from error
    return pack(kind, sections)


def _decode(kind: str, parse: Callable[[Sequence[memoryview]], T], preamble: Preamble, body: bytes | memoryview) -> T:
    sections = preamble.sections(body, kind)
    if preamble.version == 1:  # it kept no origins
        sections[1 + TEXT_SECTIONS : 1 + TEXT_SECTIONS] = [memoryview(b"")] * ORIGIN_SECTIONS
    try:
        return parse(sections)
    except (ValueError, TypeError, RecursionError, MarkovError) as error:
        reason = printable(str(error)[:200])  # it may quote the file
        raise damaged(preamble.name, f"invalid: {reason}") from error


def _model(sections: Sequence[memoryview], *, multiline: bool = False) -> StoredModel:
    require(len(sections) == 1 + TEXT_SECTIONS + ORIGIN_SECTIONS, "a section is missing or extra")
    header = json.loads(str(sections[0], "utf-8"))
    require(isinstance(header, dict) and header.keys() == {"order", "settings"}, "the header is malformed")
    settings, order = Settings(**header["settings"]), check_order(header["order"])
    return StoredModel(decode_corpus(sections[1:], multiline=multiline), settings, order)


def _chatbot(sections: Sequence[memoryview]) -> StoredChatbot:
    turns, settings, order = _model(sections[:-2], multiline=True)
    own, speaker = decode_bits(sections[-2], len(turns.ids), 1).view(np.bool_), decode_text(sections[-1])
    require(not own[turns.ends].any() and own.sum() > own[turns.starts].sum(), "its replies are missing or misplaced")
    return StoredChatbot(turns, settings, order, own, speaker or None)
