"""Tokenizers from outside the package: callables, spaCy pipelines, and names registered by entry point."""

import sys
from collections.abc import Iterable
from functools import cache, partial
from threading import RLock
from typing import Any

from markov_nlp.errors import BadTypeError, Option
from markov_nlp.text.patterns import compiled
from markov_nlp.tokenizers.alignment import Split
from markov_nlp.tokenizers.long_text import split_in_windows

ENTRY_POINT_GROUP = "markov_nlp.tokenizers"
_LONG_RUN = r"(?:[^\w\s]|_){100}"

# Others' code is called by one thread at a time: it may well wrap Janome's own Tokenizer.
_lock = RLock()


def describe(tokenizer: Any) -> str:
    """A name for a callable or a spaCy pipeline. The colon sets it apart from every backend's."""
    if is_pipeline(tokenizer):
        return f"pipeline:{tokenizer.meta['lang']}_{tokenizer.meta['name']}"
    if not callable(tokenizer):
        raise BadTypeError(Option("tokenizer"), f" must be a name, a spaCy Language or a callable, not {tokenizer!r}")
    named = getattr(tokenizer, "func", tokenizer)  # under functools.partial
    return f"callable:{getattr(named, '__qualname__', type(named).__qualname__)}"


def is_pipeline(tokenizer: Any) -> bool:
    language = getattr(sys.modules.get("spacy"), "Language", None)
    return language is not None and isinstance(tokenizer, language)


@cache
def registered() -> dict[str, Any]:
    """The entry points that other packages offer, by name."""
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def checked(tokenizer: Any) -> Split:
    """The tokenizer as a backend that returns plain strings and no white space, or says what is wrong."""
    if is_pipeline(tokenizer):
        tokenizer = partial(split_with_pipeline, tokenizer.tokenizer)

    def split(text: str) -> list[str]:
        with _lock:
            result = tokenizer(text)
            if isinstance(result, str | bytes) or not isinstance(result, Iterable):
                raise TypeError(f"the tokenizer must return a list of str, not {type(result).__name__}")
            surfaces = list(result)
        for surface in surfaces:
            if not isinstance(surface, str):
                raise TypeError(f"the tokenizer must return a list of str, not of {type(surface).__name__}")
        return [stripped for surface in surfaces if (stripped := str.strip(surface))]

    return split


def split_with_pipeline(tokenizer: Any, text: str) -> list[str]:
    """`tokenizer` is a pipeline's. spaCy is quadratic on a run of punctuation, and Sudachi refuses a long text."""
    size = 100 if compiled(_LONG_RUN).search(text) else 10_000
    return split_in_windows(lambda window: [token.text for token in tokenizer(window)], text, size)
