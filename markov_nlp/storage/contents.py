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
from markov_nlp.storage import container
from markov_nlp.storage.arrays import check_printable, decode_bits, decode_corpus, encode_bits, encode_corpus, require
from markov_nlp.storage.files import FilePath, read_sections, write_file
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
    return _decode(_model, read_sections(path, "model"), str(path))


def read_chatbot(path: FilePath) -> StoredChatbot:
    return _decode(_chatbot, read_sections(path, "chatbot"), str(path))


def model_from_bytes(data: bytes) -> StoredModel:
    return _decode(_model, container.unpack(data, "model", "the data"), "the data")


def write_model(path: FilePath, stored: StoredModel) -> None:
    write_file(path, "model", model_to_bytes(stored))


def write_chatbot(path: FilePath, stored: StoredChatbot) -> None:
    more = [encode_bits(stored.own.view(np.uint8)), (stored.speaker or "").encode(errors="replace")]
    write_file(path, "chatbot", _encode("chatbot", _chatbot, stored, *more))


def model_to_bytes(stored: StoredModel) -> bytes:
    return _encode("model", _model, stored)


def _encode(
    kind: str, parse: Callable[[Sequence[memoryview]], object], stored: StoredModel | StoredChatbot, *more: bytes
) -> bytes:
    try:
        header = json.dumps({"order": stored.order, "settings": asdict(stored.settings)}, ensure_ascii=False)
        sections = [header.encode(), *encode_corpus(stored[0]), *more]
        parse([memoryview(section) for section in sections])  # never replace a file with one that will not load
    except ValueError as error:
        raise ModelFileError(f"cannot save this {kind}: {error}; nothing was written") from error
    return container.pack(kind, sections)


def _decode(parse: Callable[[Sequence[memoryview]], T], sections: Sequence[memoryview], name: str) -> T:
    try:
        return parse(sections)
    except (ValueError, TypeError, RecursionError, MarkovError) as error:
        reason = "".join(char if char.isprintable() else "?" for char in str(error)[:200])  # it may quote the file
        raise container.damaged(name, f"invalid: {reason}") from error


def _model(sections: Sequence[memoryview], *, multiline: bool = False) -> StoredModel:
    require(len(sections) == 6, "a section is missing or extra")
    header = json.loads(str(sections[0], "utf-8"))
    require(isinstance(header, dict) and header.keys() == {"order", "settings"}, "the header is malformed")
    settings, order = Settings(**header["settings"]), check_order(header["order"])
    return StoredModel(decode_corpus(sections[1:], multiline=multiline), settings, order)


def _chatbot(sections: Sequence[memoryview]) -> StoredChatbot:
    turns, settings, order = _model(sections[:-2], multiline=True)
    own, speaker = decode_bits(sections[-2], len(turns.ids), 1).view(np.bool_), str(sections[-1], "utf-8")
    require(not own[turns.ends].any() and own.sum() > own[turns.starts].sum(), "its replies are missing or misplaced")
    check_printable(speaker)
    return StoredChatbot(turns, settings, order, own, speaker or None)
