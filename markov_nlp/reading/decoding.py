"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from markov_nlp.errors import InputError
from markov_nlp.reading.summary import Summary

MODEL_MAGIC = b"\x89MARKOV\n"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc-jp", "iso-2022-jp", "cp1252")
# Candidates only so that text in these is not taken for Japanese or cp1252. They are read when named.
_OTHER_ENCODINGS = ("utf-32", "cp1251", "cp949", "gb18030", "big5hkscs")
_LEAST_CONFIDENCE = 0.0005  # Right answers for cp1252 score low too, since ASCII carries no evidence.
_SAMPLE_BYTES = 16_384
_LEAD_IN_BYTES = 64
# Up to the first of these, a file is plain ASCII, which says nothing about its encoding.
_TELLING_BYTE = rb"[\0\x80-\xff]|\x1b[$]"
_REMEDY = "name its encoding with --encoding (encoding= in Python), or save it as UTF-8"


class NotTextError(InputError):
    """The file is a picture, a saved model or other binary data."""

    def __init__(self, name: str, what: str, remedy: str) -> None:
        super().__init__(name, what, remedy)
        self.name, self.what, self.remedy = name, what, remedy

    def __str__(self) -> str:
        return f"{self.name} is {self.what}, not text; {self.remedy}"


class TextFile:
    """A file's decoded text, with "\\n" line ends and its markup. It is a stream: read it once."""

    def __init__(self, name: str, suffix: str, blocks: Iterator[str]) -> None:
        self.name = name
        self.suffix = suffix
        self.head = next(blocks, "")
        """The first block, for a look at the format."""
        # Asking for a second block closes a small file at once.
        self.blocks = chain([self.head, next(blocks, "")], blocks)

    def read(self) -> str:
        return "".join(self.blocks)

    def lines(self) -> Iterator[str]:
        """Each line, with its line end."""
        unfinished: list[str] = []
        for block in self.blocks:
            *lines, rest = block.split("\n")
            if lines:
                lines[0] = "".join([*unfinished, lines[0]])
                unfinished.clear()
                yield from (line + "\n" for line in lines)
            unfinished.append(rest)
        if last := "".join(unfinished):
            yield last


def check_encoding(encoding: str | None) -> str | None:
    """The codec to use for the name that the user gave."""
    if encoding is None:
        return None
    try:
        "a".encode(encoding)
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}; try utf-8, utf-16, cp932, euc-jp or cp1252") from None
    name = codecs.lookup(encoding).name
    # What people call Shift_JIS is nearly always Windows' superset, with ① and 髙.
    return "cp932" if name == "shift_jis" else name


def decode(name: str, blocks: Iterable[bytes], encoding: str | None, summary: Summary) -> Iterator[str]:
    """Decode strictly: a byte that does not fit is an error, never a replacement character."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder, line = None, 1
    blocks = iter(blocks)
    for block in chain(blocks, [b""]):
        if decoder is None and (start := _telling_offset(block)) is not None:
            block += next(blocks, b"")
            sample = block[start : start + _SAMPLE_BYTES + 1]
            _refuse_binary(name, sample, encoding)
            encoding = encoding or _detect(name, sample)
        if decoder is None and (start is not None or encoding):
            decoder = codecs.getincrementaldecoder(encoding or "ascii")()
        try:
            text = decoder.decode(block, not block) if decoder else block.decode("ascii")
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            raise InputError(f"{name}, line {line}: not valid {encoding}; {_REMEDY}") from None
        text = newlines.decode(text.removeprefix("\ufeff") if line == 1 else text, not block)
        line += text.count("\n")
        yield text
    summary.files += 1
    summary.encodings[(encoding or "ascii").removesuffix("-sig")] += 1


def _telling_offset(block: bytes) -> int | None:
    """Where a sample for the detector starts, in step with UTF-16 and UTF-32; None in plain ASCII."""
    if block.isascii() and b"\0" not in block and b"\x1b$" not in block:
        return None
    found = re.search(_TELLING_BYTE, block)
    return found and max(0, found.start() - _LEAD_IN_BYTES) // 4 * 4


def _refuse_binary(name: str, sample: bytes, given: str | None) -> None:
    """Naming an encoding does not make text of a model or a picture."""
    if sample.startswith(MODEL_MAGIC):
        raise NotTextError(name, "a saved model", "open it with Model.load, or give the text that it was made from")
    if given and b"\0\0" in sample and not given.startswith(("utf-16", "utf-32")):
        raise NotTextError(name, "binary data", f"if it is text, it is not {given}")


def _detect(name: str, sample: bytes) -> str:
    import chardet

    found = chardet.detect(
        sample,
        max_bytes=_SAMPLE_BYTES,
        include_encodings=_ENCODINGS + _OTHER_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )
    if found["encoding"] is None and found["confidence"]:
        raise NotTextError(name, "binary data", f"if it is text, {_REMEDY}")
    if found["encoding"] is None or found["encoding"] in _OTHER_ENCODINGS or found["confidence"] < _LEAST_CONFIDENCE:
        raise InputError(f"{name} does not look like UTF-8, UTF-16, cp932, euc-jp or cp1252; {_REMEDY}")
    return found["encoding"]
