"""Janome: surfaces for training, and the full analysis for those who need tags."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from markov_nlp.tokenizers.alignment import Split, find_tokens
from markov_nlp.tokenizers.collector import collector_paused
from markov_nlp.tokenizers.ipadic import repair
from markov_nlp.tokenizers.janome_engine import create_engine
from markov_nlp.tokenizers.user_dictionary import parse_entries
from markov_nlp.tokenizers.windows import split_in_windows

_WINDOW = 500  # from here on Janome looks for a place to cut


class Morpheme(NamedTuple):
    text: str
    space: str
    """The white space before it."""
    tag: str
    """IPADIC's four levels, such as `名詞,固有名詞,地域,一般`."""
    lemma: str
    reading: str = ""
    """In katakana; empty where the dictionary has none."""
    inflection: str = ""
    """Type and form, such as `一段,連用形`; empty for a word that does not inflect."""


class _Analysed(str):
    """A surface that carries Janome's token through the steps that know only strings."""

    token: Any


def load_janome(user_dictionary: str | None = None) -> Split:
    return _splitter(user_dictionary, lambda engine, text: list(engine.tokenize(text, wakati=True)))


@collector_paused()
def morphemes(text: str, user_dictionary: str | None = None) -> list[Morpheme]:
    """The tokens that training finds in `text`, with their analysis. `user_dictionary` is the CSV's text."""
    split = _splitter(user_dictionary, _analyse)
    # Janome cannot encode a lone surrogate, so it sees a stand-in of the same length.
    tokens = find_tokens(text.encode("utf-16", "replace").decode("utf-16"), split)
    found, done = [], 0
    for surface, space in tokens:
        start = done + len(space)
        done = start + len(surface)
        # What a repair made, or what never reached Janome, is analysed alone.
        alone = [surface] if isinstance(surface, _Analysed) else _analyse(_engine(user_dictionary)[0], surface[:50])
        found.append(_morpheme(text[start:done], space, alone[0].token if len(alone) == 1 else None))
    return found


@lru_cache(maxsize=4)
def _engine(user_dictionary: str | None) -> tuple[Any, frozenset[str]]:
    entries = parse_entries(user_dictionary) if user_dictionary else []
    return create_engine(entries), frozenset(entry[0] for entry in entries)


def _splitter(user_dictionary: str | None, run: Callable[[Any, str], list[Any]]) -> Split:
    engine, user_words = _engine(user_dictionary)
    return partial(split_in_windows, lambda text: repair(text, run(engine, text), user_words), size=_WINDOW)


def _analyse(engine: Any, text: str) -> list[_Analysed]:
    surfaces = []
    for token in engine.tokenize(text):
        surfaces.append(_Analysed(token.surface))
        surfaces[-1].token = token
    return surfaces


def _morpheme(text: str, space: str, token: Any) -> Morpheme:
    if token is None or token.node_type == "UNKNOWN":
        if not any(map(str.isalnum, text)):  # Janome calls ASCII punctuation a noun
            return Morpheme(text, space, "記号,一般,*,*", text)
        if token is None:
            return Morpheme(text, space, "名詞,数,*,*" if text[0].isdigit() else "名詞,一般,*,*", text)
    lemma, kind = token.base_form, token.infl_type
    inflection = "" if kind == "*" else f"{kind},{token.infl_form}"
    return Morpheme(
        text, space, token.part_of_speech, text if lemma == "*" else lemma, token.reading.strip("*"), inflection
    )
