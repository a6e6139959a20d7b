"""A model's backends, applied to a sentence or to many."""

from __future__ import annotations

import pickle
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np

from markov_nlp.corpus import BOUNDARY, Corpus, gap_code
from markov_nlp.tokenizers import custom
from markov_nlp.tokenizers.alignment import Split, Token, align, find_tokens
from markov_nlp.tokenizers.backends import BACKENDS, JAPANESE_BACKENDS, load_backend, load_engine
from markov_nlp.tokenizers.numbering import encode_words, join_parts, numbering, with_spans
from markov_nlp.tokenizers.routing import Routes, is_japanese, may_hold_japanese

_SPACE = re.compile(r"\s")
_SPLIT_WHEN_JOINED = ("spacy", "whitespace")


class Tokenizer:
    """Loads each backend when it first gets text. `given` is the callable or spaCy pipeline that the routes name.

    Where `japanese` is set, a sentence goes to the backend for Japanese whatever its own script.
    """

    def __init__(self, routes: Routes, given: Any = None) -> None:
        self.routes, self._given = routes, given

    def tokens(self, sentence: str, japanese: bool = False) -> list[Token]:
        routes = self.routes
        name = routes.japanese if routes.japanese == routes.other or japanese or is_japanese(sentence) else routes.other
        return find_tokens(sentence, _word_by_word(self.load(name)) if _is_by_word(name) else self.load(name))

    def encode(self, sentences: list[str], japanese: Sequence[bool]) -> Corpus:
        """The part of `tokens` that a worker does, for many stripped sentences. A sentence may come out empty."""
        routes = self.routes
        if routes.japanese == routes.other or all(japanese):
            return self._encode_with(routes.japanese, sentences)
        if not any(japanese) and not may_hold_japanese("".join(sentences)):
            return self._encode_with(routes.other, sentences)
        goes_apart = np.array([told or is_japanese(each) for each, told in zip(sentences, japanese, strict=True)])
        others = self._encode_with(routes.other, list(compress(sentences, ~goes_apart)))
        both = Corpus.concatenate([others, self._encode_with(routes.japanese, list(compress(sentences, goes_apart)))])
        places = np.repeat(np.argsort(goes_apart, kind="stable"), np.diff(both.ends, prepend=-1))  # (positions,)
        in_order = np.argsort(places, kind="stable")
        return Corpus(both.words, both.ids[in_order], both.gaps[in_order]).compacted()

    def join(self, parts: Iterable[Corpus]) -> Corpus:
        """spaCy's turn comes here, so that only one process imports it, and it sees each distinct word once."""
        return join_parts(parts, self.load("spacy") if self.routes.other == "spacy" else str.split)

    def load(self, name: str) -> Split:
        if self._given is not None and name == self.routes.other:
            return custom.checked(self._given)
        return load_backend(name, self.routes.lang, self.routes.user_dictionary)

    @property
    def portable(self) -> bool:
        """Whether a copy in another process would work."""
        return self._given is None or self._pickled is not None

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.routes, self._pickled)

    @cached_property
    def _pickled(self) -> bytes | None:
        if self._given is None:
            return None
        import cloudpickle

        try:
            return cloudpickle.dumps(self._given)
        except Exception:  # it may hold anything: a lock, a file, a C object
            return None

    def _encode_with(self, name: str, sentences: list[str]) -> Corpus:
        if name in _SPLIT_WHEN_JOINED or not sentences:
            return encode_words(sentences)
        split = self.load(name)
        if _is_by_word(name):
            return join_parts([encode_words(sentences)], split)
        index = numbering()
        ids: list[int] = []
        spaced: dict[int, int] = {}  # position -> gap
        special = with_spans(sentences)
        plain = [sentence for which, sentence in enumerate(sentences) if sentence and which not in special]
        is_engine = name in JAPANESE_BACKENDS
        found = load_engine(name, self.routes.user_dictionary).split_each(plain) if is_engine else map(split, plain)
        for which, sentence in enumerate(sentences):
            is_plain = sentence and which not in special
            if is_plain and is_engine and not _SPACE.search(sentence):
                surfaces = next(found)
            else:
                tokens = align(sentence, next(found)) if is_plain else find_tokens(sentence, split)
                surfaces = [token.text for token in tokens]
                spaced.update((at, gap_code(space)) for at, (_, space) in enumerate(tokens[1:], len(ids) + 1) if space)
            # Numbered at once, while the strings are still in the processor's cache.
            ids += map(index.__getitem__, surfaces)
            ids.append(BOUNDARY)
        gaps = np.zeros(len(ids), np.uint8)
        gaps[list(spaced)] = list(spaced.values())
        return Corpus(list(index), np.fromiter(ids, np.int32, len(ids)), gaps)


def _is_by_word(name: str) -> bool:
    return name in BACKENDS and BACKENDS[name].by_word


@lru_cache(maxsize=16)
def _word_by_word(split: Split) -> Split:
    split_word = lru_cache(maxsize=10_000)(split)  # typed and scored text brings the same words again
    return lambda text: [piece for word in text.split() for piece in split_word(word)]


@lru_cache(maxsize=4)  # a worker is sent the same tokenizer with every batch
def _restore(routes: Routes, given: bytes | None) -> Tokenizer:
    return Tokenizer(routes, given and pickle.loads(given))
