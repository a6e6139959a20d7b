"""Which encoding a file has."""

import codecs
import re
from collections.abc import Iterable

from markov_nlp.errors import BadValueError, Option

# With every encoding that it knows, chardet often takes a short cp1252 text for one of DOS or the Mac.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "euc-jp", "iso-2022-jp"),
    *("gb18030", "big5hkscs", "cp949", "cp874", "cp1252", "cp1250", "iso8859-2", "cp1251", "koi8-r"),
    *("cp1253", "cp1254", "cp1255", "cp1256"),
)
_SAMPLE_BYTES = 16_384
_LEAD_IN_BYTES = 64
_TELLING_BYTE = rb"[\0\x80-\xff]|\x1b[$]"


def check_encoding(encoding: str | None) -> str | None:
    """The codec to use for the name that the user gave."""
    if encoding is None:
        return None
    try:
        "a".encode(encoding)
    except LookupError:
        remedy = "try utf-8, utf-16, cp932, euc-jp or cp1252"
        raise BadValueError(Option("encoding", encoding), f" is an unknown encoding; {remedy}") from None
    name = codecs.lookup(encoding).name
    # What people call Shift_JIS is nearly always Windows' superset, with ① and 髙.
    return "cp932" if name == "shift_jis" else name


def detect(blocks: Iterable[bytes]) -> str | None:
    """The encoding, or None for binary data. The sample starts where plain ASCII, which says nothing, ends."""
    blocks = iter(blocks)
    for block in blocks:
        if (not block.isascii() or b"\0" in block or b"\x1b$" in block) and (found := re.search(_TELLING_BYTE, block)):
            import chardet

            start = max(0, found.start() - _LEAD_IN_BYTES) // 4 * 4  # in step with UTF-16 and UTF-32
            sample = (block + next(blocks, b""))[start:]
            options = {"include_encodings": _ENCODINGS, "no_match_encoding": None, "compat_names": False}
            return chardet.detect(sample, max_bytes=_SAMPLE_BYTES, **options)["encoding"]  # type: ignore[arg-type]
    return "ascii"
