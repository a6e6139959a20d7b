"""One backend, applied to a sentence or to many."""

from __future__ import annotations

import pickle
import re
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from markov_nlp.corpus import BOUNDARY, Corpus, gap_code
from markov_nlp.errors import MarkovError
from markov_nlp.tokenizers import custom
from markov_nlp.tokenizers.alignment import Split, Token, find_tokens
from markov_nlp.tokenizers.backends import BACKENDS, load_backend
from markov_nlp.tokenizers.collector import collector_paused
from markov_nlp.tokenizers.words import encode_words, numbering, split_words, with_spans

_SPACE = re.compile(r"\s")


class Tokenizer:
    """Loads its backend when it first gets text. `given` is the callable or spaCy pipeline that `name` describes."""

    def __init__(self, name: str, lang: str, user_dictionary: str | None = None, given: Any = None) -> None:
        self.name, self.lang, self.user_dictionary, self._given = name, lang, user_dictionary, given
        self.backend = BACKENDS.get(name)
        self._by_word = self.backend is not None and self.backend.by_word

    def tokens(self, sentence: str) -> list[Token]:
        split = self._split
        if self._by_word:
            return find_tokens(sentence, lambda text: [piece for word in text.split() for piece in split(word)])
        return find_tokens(sentence, split)

    def encode(self, sentences: list[str]) -> tuple[Corpus, list[int]]:
        """The part of `tokens` that a worker does, for many stripped sentences. Join the results, then `finish`."""
        with collector_paused():
            if not self._by_word:
                return self._encode_in_context(sentences)
            words = encode_words(sentences)
            return words if self.name == "spacy" else split_words(words, self._split), []

    def finish(self, corpus: Corpus) -> Corpus:
        """spaCy's turn comes last, so that only one process imports it, and it sees each distinct word once."""
        with collector_paused():
            return split_words(corpus, self._split) if self.name == "spacy" and len(corpus.ids) else corpus

    def load(self) -> None:
        """Load the backend now, or raise the error that says why it cannot be."""
        _ = self._split

    @property
    def portable(self) -> bool:
        """Whether a copy in another process would work."""
        return self._given is None or self._pickled is not None

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.name, self.lang, self.user_dictionary, self._pickled)

    @cached_property
    def _pickled(self) -> bytes | None:
        if self._given is None:
            return None
        import cloudpickle

        try:
            return cloudpickle.dumps(self._given)
        except Exception:  # it may hold anything: a lock, a file, a C object
            return None

    @cached_property
    def _split(self) -> Split:
        if self._given is not None:
            return custom.checked(self._given)
        if ":" in self.name:
            raise MarkovError(
                f"this model was made with a tokenizer that it cannot keep ({self.name}); "
                "to give it text, pass the same one as `tokenizer=` to Model.load"
            )
        if self.backend is None and self.name not in custom.registered():
            raise MarkovError(f"this model needs the tokenizer {self.name!r}; install the package that provides it")
        with collector_paused():
            return load_backend(self.name, self.lang, self.user_dictionary)

    def _encode_in_context(self, sentences: list[str]) -> tuple[Corpus, list[int]]:
        split = self._split
        index = numbering()
        ids: list[int] = []
        empty = []
        spaced: dict[int, int] = {}  # position -> gap
        special = with_spans(sentences)
        for which, sentence in enumerate(sentences):
            first = len(ids)
            if self.backend and which not in special and not _SPACE.search(sentence):
                surfaces = split(sentence)
            else:
                tokens = find_tokens(sentence, split)
                surfaces = [token.text for token in tokens]
                spaced.update((at, gap_code(space)) for at, (_, space) in enumerate(tokens[1:], first + 1) if space)
            if surfaces:
                # Numbered at once, while the strings are still in the processor's cache.
                ids += map(index.__getitem__, surfaces)
                ids.append(BOUNDARY)
            else:
                empty.append(which)
        gaps = np.zeros(len(ids), np.uint8)
        gaps[list(spaced)] = list(spaced.values())
        return Corpus(list(index), np.fromiter(ids, np.int32, len(ids)), gaps), empty


@lru_cache(maxsize=4)  # a worker is sent the same tokenizer with every batch
def _restore(name: str, lang: str, user_dictionary: str | None, given: bytes | None) -> Tokenizer:
    return Tokenizer(name, lang, user_dictionary, given and pickle.loads(given))
