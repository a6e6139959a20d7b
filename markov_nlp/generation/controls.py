"""What a caller asks of the generated text."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple, TypedDict

from markov_nlp.errors import check_choice, check_count, check_keywords
from markov_nlp.generation.phrases import single_spaced
from markov_nlp.reading import clean_text
from markov_nlp.seeding import Seed

NOVELTY = ("prefer", "require", "off")
MOST_TOKENS = 100_000
MOST_SENTENCES = 10_000
MOST_PHRASES = 20
LONGEST_PHRASE = 1_000

_NARROWING = ("sentences", "start", "end", "contains", "exclude", "min_chars", "max_chars", "min_tokens", "max_tokens")


class ControlOptions(TypedDict, total=False):
    seed: Seed
    start: str | None
    end: str | None
    contains: str | Iterable[str] | None
    exclude: str | Iterable[str] | None
    min_chars: int | None
    max_chars: int | None
    min_tokens: int | None
    max_tokens: int | None
    novelty: str | None
    max_overlap: int | None
    temperature: float | None
    sentences: int | None


class Controls(NamedTuple):
    """The controls apart from the seed: checked, and hashable so that work on them can be kept."""

    start: str = ""
    end: str = ""
    contains: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    min_chars: int = 0
    max_chars: int | None = None
    min_tokens: int = 0
    max_tokens: int = 1_000
    novelty: str = "prefer"
    max_overlap: int | None = None
    temperature: float = 1.0
    sentences: int = 1

    @classmethod
    def parse(cls, options: Mapping[str, Any]) -> Controls:
        """Check a caller's keywords. None stands for the default."""
        if not options:
            return _DEFAULTS
        check_keywords(options, ControlOptions.__annotations__)
        controls = cls(**{name: _parse(name, value) for name, value in options.items() if value is not None})
        if controls.sentences > 1 and options.get("max_tokens") is None:
            controls = controls._replace(max_tokens=controls.max_tokens * controls.sentences)
        if controls.max_chars is not None and controls.min_chars > controls.max_chars:
            raise ValueError(f"min_chars={controls.min_chars} is above max_chars={controls.max_chars}")
        if controls.min_tokens > controls.max_tokens:
            raise ValueError(f"min_tokens={controls.min_tokens} is above max_tokens={controls.max_tokens}")
        return controls

    def describe(self) -> str:
        """The controls that narrow the choice, as the caller would write them."""
        parts = []
        for name in _NARROWING:
            value = getattr(self, name)
            default = self._field_defaults[name]
            if value != (default * self.sentences if name == "max_tokens" else default):
                if isinstance(value, tuple):
                    value = value[0] if len(value) == 1 else list(value)
                written = repr(value)
                parts.append(f"{name}={written if len(written) < 80 else written[:76] + '...'}")
        return ", ".join(parts)


_DEFAULTS = Controls()


def _parse(name: str, value: Any) -> Any:
    match name:
        case "start":
            return value if _text(name, value).strip() else ""
        case "end":
            return _phrase(name, value)
        case "contains" | "exclude":
            return _phrases(name, value)
        case "novelty":
            check_choice(name, value, NOVELTY)
            return value
        case "temperature":
            if isinstance(value, bool) or not isinstance(value, Real):
                raise TypeError(f"temperature must be a number, not {value!r}")
            if not 0 <= float(value) < math.inf:
                raise ValueError(f"temperature must be finite and 0 or more, not {value}")
            return float(value)
    most = {"max_tokens": MOST_TOKENS, "sentences": MOST_SENTENCES}.get(name)
    return check_count(name, value, 0 if name.startswith("min_") else 1, most)


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} takes text, not {value!r}")
    return value


def _phrase(name: str, value: object) -> str:
    phrase = single_spaced(clean_text(_text(name, value), "none"))
    if len(phrase) > LONGEST_PHRASE:
        raise ValueError(f"a phrase for {name} may have {LONGEST_PHRASE:,} characters, not {len(phrase):,}")
    return phrase


def _phrases(name: str, value: object) -> tuple[str, ...]:
    values = value if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]
    # Sorted, since a set's order differs between processes and the seed must not.
    phrases = sorted({_phrase(name, phrase) for phrase in values} - {""})
    if name == "contains" and len(phrases) > MOST_PHRASES:
        raise ValueError(f"contains takes up to {MOST_PHRASES} phrases, not {len(phrases)}")
    return tuple(phrases)
