"""What a caller asks of the generated text."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from functools import partial
from numbers import Real
from typing import Any, NamedTuple, TypedDict

from markov_nlp.errors import (
    BadTypeError,
    BadValueError,
    Option,
    check_choice,
    check_count,
    check_flag,
    check_keywords,
)
from markov_nlp.generation.bans import ban_list
from markov_nlp.generation.forms import Form
from markov_nlp.generation.phrases import as_learned
from markov_nlp.seeding import Seed

NOVELTY = ("prefer", "require", "off")
MOST_TOKENS = 100_000
MOST_SENTENCES = 10_000
MOST_PHRASES = 20
LONGEST_PHRASE = 1_000
LONGEST_START = 10_000

_NOT_NARROWING = ("fluent", "novelty", "max_overlap", "temperature", "ignore_case", "reply_to", "form")


class ControlOptions(TypedDict, total=False):
    seed: Seed
    sentences: int | None
    start: str | None
    end: str | None
    contains: str | Iterable[str] | None
    ignore_case: bool | None
    reply_to: str | None
    mix: bool | None
    exclude: str | Iterable[str] | None
    avoid: str | Iterable[str] | None
    where: Callable[[str], object] | None
    min_chars: int | None
    max_chars: int | None
    min_tokens: int | None
    max_tokens: int | None
    fluent: bool | None
    novelty: str | None
    max_overlap: int | None
    temperature: float | None


class Controls(NamedTuple):
    """The controls apart from the seed, checked. Without `avoid` and `where` they hash, so work on them can be kept."""

    sentences: int = 1
    start: str = ""
    end: str = ""
    contains: tuple[str, ...] = ()
    ignore_case: bool = False
    reply_to: str = ""
    mix: bool = False
    exclude: frozenset[str] = frozenset()
    avoid: Collection[object] = ()
    where: Callable[[str], object] | None = None
    min_chars: int = 0
    max_chars: int | None = None
    min_tokens: int = 0
    max_tokens: int = 1_000
    fluent: bool = True
    novelty: str = "prefer"
    max_overlap: int | None = None
    temperature: float = 1.0
    form: Form | None = None

    @classmethod
    def parse(cls, options: Mapping[str, Any]) -> Controls:
        """Check a caller's keywords. None stands for the default."""
        if not options:
            return _DEFAULTS
        check_keywords(options, ControlOptions.__annotations__)
        controls = cls(**{name: _PARSERS[name](name, value) for name, value in options.items() if value is not None})
        if controls.sentences > 1 and options.get("max_tokens") is None:
            controls = controls._replace(max_tokens=controls.max_tokens * controls.sentences)
        if controls.max_chars is not None and controls.min_chars > controls.max_chars:
            raise BadValueError(controls.option("min_chars"), " is above ", controls.option("max_chars"))
        if controls.min_tokens > controls.max_tokens:
            raise BadValueError(controls.option("min_tokens"), " is above ", controls.option("max_tokens"))
        return controls

    @property
    def asked(self) -> tuple[str, ...]:
        """The caller's own words, which the text must hold."""
        return self.start, self.end, *self.contains

    @property
    def is_fluent(self) -> bool:
        return self.fluent and self.temperature == 1 and self.novelty != "off"

    @property
    def lasting(self) -> Controls:
        """Without what may change from one call to the next while it looks the same."""
        return self if self.avoid == () and self.where is None else self._replace(avoid=(), where=None)

    def is_avoided(self, text: str) -> bool:
        # A set is used as it is given, and may hold a file's lines with their ends, or poems as tuples.
        avoid = self.avoid
        return text in avoid or text + "\n" in avoid or text + "\r\n" in avoid or tuple(text.split("\n")) in avoid

    def is_chosen(self, text: str) -> bool:
        return not self.is_avoided(text) and (self.where is None or bool(self.where(text)))

    def allows(self, text: str) -> bool:
        """Whether a finished text, from wherever it came, passes `exclude`, `avoid` and `where`."""
        return not (self.exclude and ban_list(self.exclude).found_in(text)) and self.is_chosen(text)

    def option(self, name: str) -> Option:
        """A control as the caller would write it."""
        value = getattr(self, name)
        if name in ("avoid", "where") or (name == "exclude" and len(value) > MOST_PHRASES):
            return Option(name)
        if isinstance(value, tuple | frozenset):
            value = min(value) if len(value) == 1 else sorted(value)
        return Option(name, value)

    def narrowing(self) -> list[Option]:
        """The controls that narrow the choice."""
        defaults = _DEFAULTS._replace(max_tokens=_DEFAULTS.max_tokens * self.sentences)
        changed = [name for name, ours, usual in zip(self._fields, self, defaults, strict=True) if ours != usual]
        return [
            *(self.form.options if self.form else ()),
            *(self.option(n) for n in changed if n not in _NOT_NARROWING),
        ]


_DEFAULTS = Controls()


def _text(name: str, value: object, longest: float = math.inf) -> str:
    if not isinstance(value, str):
        raise BadTypeError(Option(name), f" takes text, not {value!r}")
    if len(value) > longest:
        raise BadValueError(Option(name), f" takes up to {longest:,} characters at a time, not {len(value):,}")
    return value


def _start(name: str, value: object) -> str:
    return text if (text := _text(name, value, LONGEST_START)).strip() else ""


def _phrase(name: str, value: object) -> str:
    return as_learned(_text(name, value, LONGEST_PHRASE))


def _listed(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]


def _required(name: str, value: object) -> tuple[str, ...]:
    # Sorted, since a set's order differs between processes and the seed must not.
    phrases = sorted({_phrase(name, phrase) for phrase in _listed(value)} - {""})
    if len(phrases) > MOST_PHRASES:
        raise BadValueError(Option(name), f" takes up to {MOST_PHRASES} phrases, not {len(phrases)}")
    return tuple(phrases)


class _LongList:
    """Parses a list that a loop may pass again and again. Comparing it with a copy is far quicker than parsing."""

    def __init__(self, parse: Callable[[str, Any], str]) -> None:
        self._parse = parse
        self._recent: deque[tuple[list[Any], frozenset[str]]] = deque(maxlen=4)

    def __call__(self, name: str, value: object) -> frozenset[str]:
        values = _listed(value)
        for copy, parsed in tuple(self._recent):
            if copy == values:
                return parsed
        parsed = frozenset(filter(None, map(partial(self._parse, name), values)))
        self._recent.appendleft((values.copy(), parsed))
        return parsed


def _posted(name: str, value: object) -> str:
    """A poem may be given as its lines."""
    return (
        "\n".join(_text(name, line) for line in value)
        if isinstance(value, list | tuple)
        else _text(name, value).strip()
    )


_posted_list = _LongList(_posted)


def _avoided(name: str, value: object) -> Collection[object]:
    return (value if isinstance(value, Set) else _posted_list(name, value)) or ()


def _test(name: str, value: object) -> object:
    if not callable(value):
        raise BadTypeError(Option(name), f" takes a function from the text to a bool, not {value!r}")
    return value


def _novelty(name: str, value: object) -> object:
    check_choice(name, value, NOVELTY)
    return value


def _temperature(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise BadTypeError(Option(name), f" must be a number, not {value!r}")
    if not 0 <= float(value) < math.inf:
        raise BadValueError(Option(name), f" must be finite and 0 or more, not {value}")
    return float(value)


_PARSERS: dict[str, Callable[[str, Any], Any]] = {
    "sentences": partial(check_count, most=MOST_SENTENCES),
    "start": _start,
    "end": _phrase,
    "contains": _required,
    "ignore_case": check_flag,
    "reply_to": _text,
    "mix": check_flag,
    "exclude": _LongList(_phrase),
    "avoid": _avoided,
    "where": _test,
    "min_chars": partial(check_count, least=0),
    "max_chars": check_count,
    "min_tokens": partial(check_count, least=0),
    "max_tokens": partial(check_count, most=MOST_TOKENS),
    "fluent": check_flag,
    "novelty": _novelty,
    "max_overlap": check_count,
    "temperature": _temperature,
}
