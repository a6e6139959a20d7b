"""The `._.` attributes. A Doc stores only plain values, which DocBin and worker processes can carry."""

from bisect import bisect_left
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

DEFAULT_PREFIX = "markov"
DEFAULT_ORDER = 2


def key(prefix: str, name: str) -> Any:
    """Where `doc.user_data` holds a value. With this form, spaCy leaves it out of Docs that it cuts or joins."""
    return "._.", f"{prefix}_{name}", None, None


def register_extensions(prefix: str) -> None:
    Doc.set_extension(f"{prefix}_perplexity", default=None, force=True)
    Doc.set_extension(f"{prefix}_next", getter=partial(_next, prefix), force=True)
    Token.set_extension(f"{prefix}_surprisal", getter=partial(_surprisal, prefix), force=True)
    Doc.set_extension(f"{prefix}_generate", method=partial(_generate, prefix), force=True)
    Span.set_extension(f"{prefix}_generate", method=partial(_generate, prefix), force=True)


def _next(prefix: str, doc: Doc) -> list[str] | None:
    stored = doc.user_data.get(key(prefix, "next"))
    return None if stored is None else list(stored)  # spaCy reads a list back as a tuple


def _surprisal(prefix: str, token: Token) -> float | None:
    """Found by character offset, so that it stays right when a later component merges tokens."""
    offsets, bits = token.doc.user_data.get(key(prefix, "bits"), ((), ()))
    within = bits[bisect_left(offsets, token.idx) : bisect_left(offsets, token.idx + len(token))]
    return sum(within) if within else None


def _generate(prefix: str, source: Doc | Span, /, *, order: int | None = None, **controls: Any) -> str:
    from markov_nlp.spacy_plugin.own_model import own_model

    own_order, *options = source.doc.user_data.get(key(prefix, "options"), (DEFAULT_ORDER,))
    return own_model(source, own_order if order is None else order, *options).generate(**controls)
