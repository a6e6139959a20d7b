"""Japanese for spaCy through the Janome backend, with no SudachiPy and no download."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from markov_nlp.spacy_plugin.parts_of_speech import fine_tag, universal_tag
from markov_nlp.text.sentences import split_sentences
from markov_nlp.tokenizers import read_user_dictionary
from markov_nlp.tokenizers.backends import load_engine
from markov_nlp.tokenizers.ipadic import Morpheme

_DICTIONARY_FILE = "user_dictionary.csv"
_SEPARATORS = str.maketrans("=|,", "___")  # of spaCy's morphological features

_Attributes = tuple[str, str, str, str, str]
"""A token's text, tag, part of speech, lemma and features."""


class JanomeTokenizer:
    """Cuts text as training does, and gives each token its tags, lemma, reading and inflection."""

    def __init__(self, vocab: Vocab, user_dictionary: str | Path | None = None) -> None:
        self.vocab = vocab
        # A saved pipeline's config still names the file, so a missing one is an error only if no copy is then loaded.
        self._unread = user_dictionary
        self._dictionary: str | None = None
        if user_dictionary is not None and Path(user_dictionary).is_file():
            self._dictionary = self.user_dictionary

    @property
    def user_dictionary(self) -> str | None:
        """The text of the CSV file."""
        if self._unread is not None:
            self._dictionary, self._unread = read_user_dictionary(self._unread), None
        return self._dictionary

    def __call__(self, text: str) -> Doc:
        text = re.sub("[\ud800-\udfff]", "\ufffd", text)  # no Doc can hold a lone surrogate
        rows: list[_Attributes] = []
        spaces: list[bool] = []
        for gap, morpheme in self._analyse(text):
            if gap.startswith(" ") and spaces:
                spaces[-1], gap = True, gap[1:]
            if gap:
                rows.append((gap, "記号-空白", "SPACE", gap, ""))
                spaces.append(False)
            if morpheme:
                rows.append(_attributes(morpheme))
                spaces.append(False)
        if not rows:
            return Doc(self.vocab)
        words, fine, universal, lemmas, features = map(list, zip(*rows, strict=True))
        return Doc(self.vocab, words, spaces, tags=fine, pos=universal, lemmas=lemmas, morphs=features)

    def pipe(self, texts: Iterable[str], **_: Any) -> Iterator[Doc]:
        return map(self, texts)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return Scorer.score_tokenization(examples)

    def to_bytes(self, **_: Any) -> bytes:
        return (self.user_dictionary or "").encode()

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        if data:
            self._dictionary, self._unread = data.decode(), None
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _DICTIONARY_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self.from_bytes(Path(path, _DICTIONARY_FILE).read_bytes())

    def _analyse(self, text: str) -> Iterator[tuple[str, Morpheme | None]]:
        """Each morpheme with the white space before it, and last the white space at the end."""
        engine, done = load_engine("janome", self.user_dictionary), 0
        for sentence in split_sentences(text, "ja", line_breaks="split"):
            for morpheme in engine.morphemes(sentence):
                start = text.index(morpheme.text, done)
                yield text[done:start], morpheme
                done = start + len(morpheme.text)
        yield text[done:], None


@lru_cache(maxsize=50_000)
def _attributes(morpheme: Morpheme) -> _Attributes:
    values = {"Inflection": morpheme.inflection.replace(",", ";"), "Reading": morpheme.reading}
    features = "|".join(f"{name}={value.translate(_SEPARATORS)}" for name, value in values.items() if value)
    return morpheme.text, fine_tag(morpheme), universal_tag(morpheme), morpheme.lemma, features
