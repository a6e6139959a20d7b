"""The package's errors, and the argument checks that every part shares."""

from collections.abc import Collection, Iterable
from numbers import Integral


class MarkovError(Exception):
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


def check_count(name: str, value: object, least: int = 1, most: int | None = None) -> int:
    """Return `value` as an int, if it is a whole number from `least` up to `most`."""
    if isinstance(value, bool) or not isinstance(value, (int, Integral)):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be {least} or more, not {value}")
    if most is not None and int(value) > most:
        raise ValueError(f"{name} must be {most:,} or less, not {int(value):,}")
    return int(value)


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            from difflib import get_close_matches

            close = get_close_matches(name.replace("words", "tokens"), known, 1)  # markovify counts words
            remedy = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
            raise TypeError(f"unknown option {name!r}; {remedy}")
