"""Tracing the tokens of cleaned text back to the text as it was."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from unicodedata import normalize

from markov_nlp.text.links import is_link
from markov_nlp.text.spans import special_spans
from markov_nlp.tokenizers import Token

_REACH = 200  # how far ahead a character is sought, past text that cleaning removed


def locate(text: str, tokens: Iterable[Token], keep_links: bool) -> Iterator[int]:
    """Where each token starts in `text`."""
    chars = list(map(_fold, text))
    for start, end in [] if keep_links else special_spans(text):
        if is_link(text[start:end]):
            chars[start:end] = [""] * (end - start)
    origins = [at for at, char in enumerate(chars) for _ in char]  # (characters of the haystack,) into the text
    haystack, done, offset = "".join(chars), 0, 0
    for token in tokens:
        wanted = _fold(token.text)
        if wanted and haystack.startswith(wanted, done):
            offset, done = origins[done], done + len(wanted)
        else:
            found = []
            for char in wanted:
                if (at := haystack.find(char, done, done + _REACH)) >= 0:
                    found.append(at)
                    done = at + 1
            offset = origins[found[0]] if found else offset
        yield offset


@lru_cache(maxsize=10_000)
def _fold(text: str) -> str:
    """Cleaning composes accents and moves white space, and a tokenizer may change the case."""
    return "".join(normalize("NFD", text).casefold().split())
