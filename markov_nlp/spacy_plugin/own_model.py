"""The model of one Doc or Span alone, behind `._.markov_generate`."""

from functools import lru_cache
from typing import Any
from weakref import ref

from spacy.tokens import Doc, Span

from markov_nlp.index.occurrences import check_order
from markov_nlp.model import Model
from markov_nlp.spacy_plugin.extensions import OPTIONS
from markov_nlp.spacy_plugin.layout import token_table
from markov_nlp.spacy_plugin.reader import Reader
from markov_nlp.training import choose_analyzer


def own_model(source: Doc | Span, order: int, *options: Any) -> Model:
    """The last few are kept, and serve until the tokens or sentences change. `options` are the component's."""
    start = source.start if isinstance(source, Span) else 0
    state = token_table(source).tobytes()
    # spaCy may read a tuple back as a list.
    options = tuple(tuple(option) if isinstance(option, list) else option for option in options)
    return _build(ref(source.doc), start, start + len(source), state, check_order(order), options)


@lru_cache(maxsize=16)
def _build(doc: "ref[Doc]", start: int, stop: int, _state: bytes, order: int, options: tuple[Any, ...]) -> Model:
    source = doc()
    assert source is not None
    named = dict(zip(OPTIONS, options, strict=False))
    analyzer, _ = choose_analyzer([], lang=source.lang_ or "xx", **named)
    return Model(Reader(analyzer, analyzer.settings.tokenizer).encode([source[start:stop]]), analyzer, order)
