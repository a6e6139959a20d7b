"""Errors and warnings in the command line's own terms."""

from typer import TyperException

from markov_nlp.cli.options import flag
from markov_nlp.errors import Explained, Option, shortened

_MOST_VALUES = 5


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
    return problem.worded(_as_flag) if isinstance(problem, Explained) else str(problem)


def _as_flag(option: Option) -> str:
    """As it would be typed."""
    name, value = option
    if name == "avoid":
        return "--history"
    if value is False:
        return flag(f"no_{name}")
    if value is ... or value is True:
        return flag(name)
    values = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
    return " ".join(f"{flag(name)} {shortened(each)}" for each in values) if len(values) <= _MOST_VALUES else flag(name)
