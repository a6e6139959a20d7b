"""Errors and warnings in the command line's own terms."""

import re
from dataclasses import fields

from typer import TyperException

from markov_nlp.cli.options import Training, flag
from markov_nlp.cli.steering import Steering
from markov_nlp.reading.decoding import NotTextError

_KEYWORDS = [field.name for group in (Steering, Training) for field in fields(group)]
_KEYWORDS += ["order", "k", "top", "follow", "key_length", "weights", "speaker"]

_QUOTED = r"""(?<!\w)(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
_NAME = "|".join(_KEYWORDS)
_COMPOUND = "|".join(name for name in _KEYWORDS if "_" in name)
# Quoted text is the user's, and is matched only to be passed over. A plain word is a keyword only by its place.
_MENTION = (
    rf"{_QUOTED}|(?<!\S)(?P<assigned>{_NAME})=(?:(?P<values>\[(?:{_QUOTED}|, )+\])|(?={_QUOTED}|\d+(?:[ ,;]|$)))"
    rf"|(?<!\S)(?P<named>(?:{_COMPOUND})(?=[ ,;]|$)|^(?:{_NAME})(?= must | takes )|(?<=by )exclude|(?<=or )contains$)"
)


def explain(problem: Exception | str) -> str:
    """The cause and the remedy."""
    if isinstance(problem, TyperException):
        command = getattr(getattr(problem, "ctx", None), "command_path", "markov-nlp")
        cause = problem.format_message().replace("Value error, ", "").rstrip(".")
        return f"{cause}{' See' if cause.endswith('?') else '; see'} `{command} --help`"
    if isinstance(problem, MemoryError):
        return "out of memory; use less text, a lower --order or fewer --workers"
    if isinstance(problem, OSError) and problem.strerror:
        subject = f"cannot use {problem.filename}" if problem.filename else "cannot read or write"
        return f"{subject}: {problem.strerror.lower()}; check the path, its permissions and the free space"
    if isinstance(problem, NotTextError) and problem.what == "a saved model":
        return f"{problem.name} is a saved model, not text; unpack it if need be, and give its own path as a SOURCE"
    return re.sub(_MENTION, _as_flag, str(problem))


def _as_flag(mention: re.Match[str]) -> str:
    if mention["values"]:
        return " ".join(f"{flag(mention['assigned'])} {value}" for value in re.findall(_QUOTED, mention["values"]))
    if mention["assigned"]:
        return flag(mention["assigned"]) + " "
    return flag(mention["named"]) if mention["named"] else mention[0]
