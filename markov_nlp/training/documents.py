"""From documents to a corpus that remembers them, leaving out what the model has already."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import replace
from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus
from markov_nlp.errors import EmptyCorpusError, Option
from markov_nlp.origins import NO_KEY, Labels, Origins, label, source_label
from markov_nlp.reading import Document, Summary
from markov_nlp.training.analyzer import Analyzer
from markov_nlp.training.batches import put_back
from markov_nlp.training.repeats import repeated_sentences

_DISTINCTIVE_CHARS = 1000
"""Nobody writes so long a text twice, so it identifies itself."""

_AHEAD_CHARS = 20_000_000
"""Reading is far quicker than tokenizing, so reading ahead tells the size of a job for next to nothing."""

_STANDARD_INPUT = "standard input"
_NO_FILE = -1


class Intake:
    """One stream of documents on its way into a model: `encode` its `new_texts`.

    A document with an id or a time, or a long one from a file, has a key, and is passed over if that is known.
    Other text from a file is compared once it is tokenized. Text that is neither counts each time it is given.
    """

    def __init__(
        self,
        summary: Summary | None = None,
        known_keys: Callable[[], Set[int]] = frozenset,
        earlier: Callable[[], Corpus | None] = lambda: None,
    ) -> None:
        """The functions give what the model holds. Most texts need neither, and both take time."""
        self._new_keys: set[int] = set()
        self._known_keys, self._earlier = known_keys, earlier
        self._left_out = (summary or Summary()).left_out
        self._chars = 0
        self._sources: list[str] = []
        self._authors: list[str] = []
        self._ids: list[str] = []
        self._keys = array("Q")
        self._files = array("q")
        """For each document that only its words identify, the number of its file."""

    def new_texts(self, documents: Iterable[Document]) -> Iterator[str]:
        for file, document, key in _keyed(documents):
            if key != NO_KEY:
                if key in self._new_keys or key in self._known_keys():
                    self._left_out["documents already known"] += 1
                    continue
                self._new_keys.add(key)
            self._sources.append(source_label(document.source))
            self._authors.append(label(document.author))
            self._ids.append(label(document.id))
            self._keys.append(key)
            self._files.append(_NO_FILE if self._ids[-1] or document.time else file)
            self._chars += len(document.text)
            yield document.text

    def encode(self, analyzer: Analyzer, texts: Iterator[str], **running: Any) -> Corpus:
        """The new sentences, with their origins."""
        if progress := running.get("progress"):
            head = []
            while self._chars < _AHEAD_CHARS and (text := next(texts, None)) is not None:
                head.append(text)
            texts = put_back(head, texts)
            running["progress"] = lambda done, _: progress(done, self._chars)
        return self._labelled(*analyzer.encode_each(texts, **running))

    def _labelled(self, corpus: Corpus, sizes: NDArray[np.int64]) -> Corpus:
        if not (any(self._sources) or any(self._authors) or any(self._keys)):
            return corpus
        sources, keys, files = Labels.of(self._sources), np.array(self._keys, np.uint64), np.array(self._files)
        origins = Origins(sizes, sources, Labels.of(self._authors), np.array(self._ids, object), keys)
        corpus = replace(corpus, given_origins=origins.resized(sizes))
        if (files == _NO_FILE).all():
            return corpus
        before = self._earlier()
        is_known = repeated_sentences(corpus, origins.per_sentence(files), before)
        if not is_known.any():
            return corpus
        self._left_out["sentences already known"] += int(is_known.sum())
        # A key vouches for its whole text. That would be wrong once the source with the other part is forgotten.
        is_renamed = ~np.isin(sources.names, before.source_names if before else [])[sources.codes]
        is_partial = np.bincount(origins.per_sentence(np.arange(len(sizes))), is_known, len(sizes)) > 0
        keys[is_renamed & is_partial] = NO_KEY
        return replace(corpus, given_origins=origins).select(~is_known)


def _keyed(documents: Iterable[Document]) -> Iterator[tuple[int, Document, int]]:
    """Each document, between the number of its file and its key."""
    file, last = 0, Document("")
    copies: Counter[int] = Counter()
    parts: dict[int, int] = {}
    for document in documents:
        is_from_file = document.line is not None and document.source not in ("", _STANDARD_INPUT)
        if document.source != last.source or (is_from_file and (document.line or 0) <= (last.line or 0)):
            file, copies, parts = file + 1, Counter(), {}
        last, key = document, NO_KEY
        if document.service and document.id:
            # The first text under an id keeps its key when it is edited. Further ones are parts of the same post.
            post = _hash(document.service, document.id)
            if (part := hash((post, document.text))) not in parts:
                parts[part] = copies[post]
                copies[post] += 1
            key = post + parts[part]
        elif label(document.id) or document.time or (is_from_file and len(document.text) >= _DISTINCTIVE_CHARS):
            # Such an id may be a row's number, and a time may be a whole minute, so identical ones are counted.
            record = _hash(document.id, document.author, document.time, document.text)
            key = record + copies[record]
            copies[record] += 1
        yield file if is_from_file else _NO_FILE, document, key


def _hash(*facts: object) -> int:
    """63 bits, never NO_KEY. Model files keep the results, so it cannot change."""
    data = "\0".join(["" if fact is None else str(fact) for fact in facts]).encode(errors="surrogatepass")
    return 1 + (int.from_bytes(blake2b(data, digest_size=8).digest(), "little") >> 1)


def nothing_to_learn(where: str = "the text", summary: Summary | None = None) -> EmptyCorpusError:
    """The error, with what may be the reason."""
    left_out = +summary.left_out if summary else Counter()
    listed = ", ".join(f"{what} ({count:,})" for what, count in left_out.most_common())
    cause = f"there is no sentence in {where}"
    if any("private" in what for what in left_out):
        return EmptyCorpusError(f"{cause} but {listed}; to learn what is private, give ", Option("keep_private", True))
    if listed:
        return EmptyCorpusError(f"{cause} once these are left out: {listed}; give some more text")
    return EmptyCorpusError(f"{cause}: it is empty, or only markup, links and files that are not text")
