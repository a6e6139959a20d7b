"""The standard streams: always UTF-8, and never a channel for terminal escapes."""

import io
import locale
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from markov_nlp.errors import InputError
from markov_nlp.views.escaping import visible

_MOST_NAMED = 20


def use_utf8() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def settle_output() -> None:
    """Drop what a closed pipe or a full disk will not take, or Python complains of it on exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def note(text: str) -> None:
    """One line on standard error. The results still matter if nobody reads it."""
    with suppress(OSError):
        print(visible(text), file=sys.stderr, flush=True)


def write_lines(lines: Iterable[str]) -> None:
    """Results made of a model's text, which is clean already."""
    sys.stdout.writelines(line + "\n" for line in lines)
    sys.stdout.flush()


def write_facts(facts: dict[str, Any]) -> None:
    """Names and values in two columns."""
    width = max(map(len, facts))
    write_lines(f"{name.replace('_', ' '):{width}}  {_fact(value)}" for name, value in facts.items())


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def input_lines() -> Iterator[str]:
    """Each line of standard input as soon as it arrives, so that another program can hold a conversation."""
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            text = line.decode("utf-8-sig" if _is_utf8(line) else locale.getencoding())  # cmd.exe pipes cp932
        except UnicodeDecodeError:
            raise InputError(f"standard input, line {number}: not valid UTF-8; send it as UTF-8") from None
        yield text.rstrip("\r\n")


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data


def _fact(value: Any) -> str:
    match value:
        case dict():  # how many sentences each name has
            names = [f"{name or '(unnamed)'} ({count:,})" for name, count in Counter(value).most_common(_MOST_NAMED)]
            return _fact(names + [f"and {len(value) - len(names):,} more (see --json)"] * (len(value) > len(names)))
        case list() | tuple():
            return visible(", ".join(value)) or "none"
        case None | bool():
            return {None: "none", True: "yes", False: "no"}[value]
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.2f}"
    return visible(str(value))
