"""The bytes of a file: a fixed preamble with the version and checksums, then sections."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from markov_nlp.errors import ModelFileError
from markov_nlp.reading.refusals import MODEL_MAGIC as MAGIC

VERSION = 2
KINDS = ("model", "chatbot")
MAX_BYTES = 4 * 2**30

_FIELDS = struct.Struct("<8sHHQI")  # magic, version, kind, the body's size, the body's checksum
_LENGTH = struct.Struct("<I")
PREAMBLE_BYTES = _FIELDS.size + _LENGTH.size

_OPENED_BY = {"model": "Model.load", "chatbot": "Chatbot.load or `markov-nlp chat`"}


class Preamble(NamedTuple):
    name: str
    """Of the file, for messages."""
    version: int
    kind: str
    size: int
    checksum: int

    @classmethod
    def parse(cls, data: bytes, name: str) -> Preamble:
        """Read the first PREAMBLE_BYTES. They have a checksum of their own, so damage is not taken for a version."""
        if not data:
            raise ModelFileError(f"{name} is empty, not a saved model; train and save one first")
        intact = data[_FIELDS.size :] == _LENGTH.pack(crc32(MAGIC + data[len(MAGIC) : _FIELDS.size]))
        if not intact and not MAGIC.startswith(data[: len(MAGIC)]):
            raise ModelFileError(f"{name} is not a markov-nlp model file; if it is text, train a model on it")
        if len(data) < PREAMBLE_BYTES:
            raise damaged(name, f"truncated: it ends after {len(data)} bytes")
        magic, version, kind, size, checksum = _FIELDS.unpack_from(data)
        if not intact or magic != MAGIC:
            raise damaged(name, "altered: the checksum of its first bytes does not match")
        if version > VERSION:
            raise ModelFileError(
                f"{name} has the newer format version {version}, and this release reads up to {VERSION}; "
                "upgrade markov-nlp"
            )
        if not version or kind >= len(KINDS):
            raise damaged(name, "invalid: its version or kind does not exist")
        if size > MAX_BYTES:
            raise damaged(name, f"invalid: it claims a size of {size:,} bytes, and the limit is {MAX_BYTES:,}")
        return cls(name, version, KINDS[kind], size, checksum)

    def check_size(self, size: int) -> None:
        if size < self.size:
            raise damaged(self.name, f"truncated: its last {self.size - size:,} bytes are missing")
        if size > self.size:
            raise damaged(self.name, f"altered: {size - self.size:,} bytes were added")

    def sections(self, body: bytes | memoryview, kind: str) -> list[memoryview]:
        """Verify what follows the preamble, and cut it up without copying."""
        if self.kind != kind:
            remedy = f"open it with {_OPENED_BY[self.kind]}"
            raise ModelFileError(f"{self.name} is a saved {self.kind}, not a {kind}; {remedy}")
        self.check_size(len(body))
        if crc32(body) != self.checksum:
            raise damaged(self.name, "altered: its checksum does not match")
        rest = memoryview(body)
        sections: list[memoryview] = []
        while rest:
            end = _LENGTH.size + int.from_bytes(rest[: _LENGTH.size], "little")
            if end > len(rest) or len(sections) == 100:
                raise damaged(self.name, "invalid: its sections do not add up to its size")
            sections.append(rest[_LENGTH.size : end])
            rest = rest[end:]
        return sections


def pack(kind: str, sections: Sequence[bytes]) -> bytes:
    body = b"".join(part for section in sections for part in (_LENGTH.pack(len(section)), section))
    if len(body) > MAX_BYTES:
        raise ModelFileError(f"the {kind} needs {len(body):,} bytes, and a file holds {MAX_BYTES:,}; train on less")
    fields = _FIELDS.pack(MAGIC, VERSION, KINDS.index(kind), len(body), crc32(body))
    return fields + _LENGTH.pack(crc32(fields)) + body


def damaged(name: str, how: str) -> ModelFileError:
    return ModelFileError(f"{name} is {how}; restore it from a copy, or train it again")
