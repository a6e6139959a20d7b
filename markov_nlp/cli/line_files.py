"""The lists that a bot keeps, one entry a line: what it must not say, and what it has said."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from markov_nlp import atomic
from markov_nlp.cli.saving import check_not_source
from markov_nlp.errors import InputError, NoSentenceError
from markov_nlp.reading import decoded_lines
from markov_nlp.text.characters import unify_line_ends

_LINE_BREAK = "\\n"
"""Stands for a line break inside an entry of a history, such as a verse."""


def banned_phrases(paths: Sequence[str] | None) -> list[str]:
    lines: list[str] = []
    for path in paths or ():
        lines += decoded_lines(path)
        # A few Japanese words are too little to detect. A missed phrase gets posted, and a garbled one bans nothing.
        for encoding in ("cp932", "euc-jp"):
            with suppress(InputError):
                lines += [line for line in decoded_lines(path, encoding) if line.strip().isprintable()]
    return list(filter(None, dict.fromkeys(map(str.strip, lines))))


def check_history(path: str | None, sources: Sequence[str]) -> None:
    """Refuse now, not after the training."""
    if path is not None:
        check_not_source(path, sources, "give --history a file of its own")
        if path == "-" or not Path(path).parent.is_dir() or (Path(path).exists() and not Path(path).is_file()):
            raise InputError(f"cannot keep a history in {path}; name a file in a folder that exists")


def unposted(history: str | None, write: Callable[[set[str]], list[str]]) -> list[str]:
    """What `write` makes, given the texts to avoid. It is in the history by the time anyone can print it."""
    if history is None:
        return write(set())
    with atomic.lock(history):
        data = Path(history).read_bytes() if Path(history).exists() else b""
        texts = write(_entries(data, history))
        if (new := len(set(texts))) < len(texts):
            raise NoSentenceError(f"found only {new:,} that {history} does not have; ask for fewer, or learn more text")
        ending = "\r\n" if data.endswith(b"\r\n") else "\n"
        lines = [""] * (data[-1:] not in b"\n") + [text.replace("\n", _LINE_BREAK) for text in texts]
        atomic.replace_file(history, [data, "".join(line + ending for line in lines).encode()])
    return texts


def _entries(data: bytes, name: str) -> set[str]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text, so it cannot be added to; save it as UTF-8") from None
    lines = unify_line_ends(text).split("\n")
    entries = {*lines, *map(str.strip, lines)}
    if _LINE_BREAK in text:  # both readings are kept, as a post may hold those two characters themselves
        entries |= {entry.replace(_LINE_BREAK, "\n") for entry in entries}
    return entries
