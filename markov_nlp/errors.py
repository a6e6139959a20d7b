"""The package's errors, and the argument checks that every part shares."""

import re
from collections.abc import Callable, Collection, Iterable
from numbers import Integral
from typing import NamedTuple

_LONGEST_VALUE = 80


class Option(NamedTuple):
    """An option that a message names, with its value if that is part of the point."""

    name: str
    value: object = ...

    def __str__(self) -> str:
        return self.name if self.value is ... else f"{self.name}={shortened(self.value)}"


class Explained(Exception):
    """A message in parts. Options stay apart from the words, so each interface can name them in its own terms."""

    def __init__(self, *parts: str | Option) -> None:
        super().__init__(*parts)
        self.options = {part.name: part.value for part in parts if isinstance(part, Option)}
        """The options that the message names; `...` stands for one without a value."""

    def worded(self, name: Callable[[Option], str]) -> str:
        return "".join(name(part) if isinstance(part, Option) else part for part in self.args)

    def __str__(self) -> str:
        return self.worded(str)


class BadValueError(Explained, ValueError):
    """An argument is out of range, or at odds with another."""


class BadTypeError(Explained, TypeError):
    """An argument is of the wrong type, or unknown."""


class MarkovError(Explained):
    """The base of every error that is not a plain bad argument."""


class EmptyCorpusError(MarkovError):
    """There is no sentence to learn from."""


class NoSentenceError(MarkovError):
    """No sentence meets the controls."""


class InputError(MarkovError):
    """A file or text cannot be used."""


class ModelFileError(MarkovError):
    """A model file cannot be read or written."""


class MissingExtraError(MarkovError, ImportError):
    """An optional dependency is not installed."""


def shortened(value: object) -> str:
    written = repr(value)
    return written if len(written) <= _LONGEST_VALUE else written[: _LONGEST_VALUE - 3] + "..."


def check_count(name: str, value: object, least: int = 1, most: int | None = None) -> int:
    """Return `value` as an int, if it is a whole number from `least` up to `most`."""
    if isinstance(value, bool) or not isinstance(value, (int, Integral)):
        raise BadTypeError(Option(name), f" must be a whole number, not {value!r}")
    if int(value) < least:
        raise BadValueError(Option(name), f" must be {least} or more, not {value}")
    if most is not None and int(value) > most:
        raise BadValueError(Option(name), f" must be {most:,} or less, not {int(value):,}")
    return int(value)


def check_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise BadTypeError(Option(name), f" must be True or False, not {value!r}")
    return value


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise BadValueError(Option(name), f" must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_pattern(name: str, value: str | re.Pattern[str]) -> re.Pattern[str]:
    if not isinstance(getattr(value, "pattern", value), str):
        raise BadTypeError(Option(name), f" must be a regular expression, not {shortened(value)}")
    try:
        return re.compile(value)
    except re.error as error:
        remedy = "put \\ before a mark that means itself"
        raise BadValueError(Option(name, value), f" is not a regular expression: {error}; {remedy}") from None


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            from difflib import get_close_matches

            close = get_close_matches(name.replace("words", "tokens"), known, 1)  # markovify counts words
            remedy = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
            raise BadTypeError(f"unknown option {name!r}; {remedy}")
