"""The `._.` attributes. A Doc stores only plain values, which DocBin and worker processes can carry."""

from bisect import bisect_left
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

DEFAULT_PREFIX = "markov"
DEFAULT_ORDER = 2
OPTIONS = ("keep_links", "line_breaks", "abbreviations")
"""The settings that a config can give. A Doc keeps them, after the order, for `markov_generate`."""


def key(prefix: str, name: str) -> Any:
    """Where `doc.user_data` holds a value. With this form, spaCy leaves it out of Docs that it cuts or joins."""
    return "._.", f"{prefix}_{name}", None, None


def register_extensions(prefix: str) -> None:
    Doc.set_extension(f"{prefix}_perplexity", default=None, force=True)
    Span.set_extension(f"{prefix}_perplexity", getter=partial(_perplexity, prefix), force=True)
    Doc.set_extension(f"{prefix}_next", getter=partial(_next, prefix), force=True)
    Token.set_extension(f"{prefix}_surprisal", getter=partial(_surprisal, prefix), force=True)
    Token.set_extension(f"{prefix}_known", getter=partial(_known, prefix), force=True)
    Doc.set_extension(f"{prefix}_generate", method=partial(_generate, prefix), force=True)
    Span.set_extension(f"{prefix}_generate", method=partial(_generate, prefix), force=True)


def _next(prefix: str, doc: Doc) -> list[str] | None:
    stored = doc.user_data.get(key(prefix, "next"))
    return None if stored is None else list(stored)  # spaCy reads a list back as a tuple


def _perplexity(prefix: str, span: Span) -> float | None:
    """A sentence's end counts for the Span that holds its last token."""
    bits = [
        each for name in ("bits", "ends") for each in _within(span.doc, prefix, name, span.start_char, span.end_char)
    ]
    return 2 ** (sum(bits) / len(bits)) if bits else None


def _surprisal(prefix: str, token: Token) -> float | None:
    bits = _within(token.doc, prefix, "bits", token.idx, token.idx + len(token))
    return sum(bits) if bits else None


def _known(prefix: str, token: Token) -> bool | None:
    known = _within(token.doc, prefix, "known", token.idx, token.idx + len(token))
    return all(known) if known else None


def _within(doc: Doc, prefix: str, name: str, start: int, stop: int) -> Any:
    """Values are found by character offset, so that they stay right when a later component merges tokens."""
    offsets, values = doc.user_data.get(key(prefix, name), ((), ()))
    return values[bisect_left(offsets, start) : bisect_left(offsets, stop)]


def _generate(prefix: str, source: Doc | Span, /, *, order: int | None = None, **controls: Any) -> str:
    from markov_nlp.spacy_plugin.own_model import own_model

    own_order, *options = source.doc.user_data.get(key(prefix, "options"), (DEFAULT_ORDER,))
    return own_model(source, own_order if order is None else order, *options).generate(**controls)
