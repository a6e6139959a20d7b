"""The model of one Doc or Span alone, behind `._.markov_generate`."""

from functools import lru_cache
from weakref import ref

from spacy.tokens import Doc, Span

from markov_nlp.index.occurrences import check_order
from markov_nlp.model import Model
from markov_nlp.spacy_plugin.layout import token_table
from markov_nlp.spacy_plugin.reader import Reader
from markov_nlp.training import choose_analyzer


def own_model(source: Doc | Span, order: int, keep_links: bool = False, line_breaks: str = "auto") -> Model:
    """The last few are kept, and serve until the tokens or sentences change."""
    start = source.start if isinstance(source, Span) else 0
    state = token_table(source).tobytes()
    return _build(ref(source.doc), start, start + len(source), state, check_order(order), keep_links, line_breaks)


@lru_cache(maxsize=16)
def _build(doc: "ref[Doc]", start: int, stop: int, _state: bytes, order: int, keep_links: bool, breaks: str) -> Model:
    source = doc()
    assert source is not None
    analyzer, _ = choose_analyzer([], lang=source.lang_ or "xx", keep_links=keep_links, line_breaks=breaks)
    return Model(Reader(analyzer).encode([source[start:stop]]), analyzer, order)
