"""The one way from text to tokens, for one line or for a stream of documents."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus
from markov_nlp.errors import BadValueError, Option
from markov_nlp.text.links import remove_links
from markov_nlp.text.scripts import HIRAGANA
from markov_nlp.tokenizers import BACKENDS, Token, Tokenizer, custom
from markov_nlp.tokenizers.garbage_collection import collector_paused
from markov_nlp.tokenizers.routing import is_japanese_throughout
from markov_nlp.training.batches import Batch, chars_per_second, make_batches, sentences_of
from markov_nlp.training.settings import Settings
from markov_nlp.training.workers import check_workers, run_jobs

if TYPE_CHECKING:
    from markov_nlp.reading import Summary

_READING_CHARS_PER_SECOND = 40_000_000  # one process reads and joins, so it can supply only so many
_SCANNED_TOGETHER = 100  # sentences; most runs of so many hold no link
_SAMPLED_TOKENS = 1000


class _Encoded(NamedTuple):
    """What a worker makes of a batch."""

    corpus: Corpus
    documents: NDArray[np.int64]
    """(sentences,) the number of each one's document."""
    chars: int
    links: int


class Analyzer:
    """Applies a model's settings to text. It loads no backend until it gets some, and threads can share it."""

    def __init__(self, settings: Settings, tokenizer: Any = None) -> None:
        """`tokenizer` hands back a callable or spaCy Language, which its name in `settings` cannot restore."""
        if isinstance(tokenizer, str) and tokenizer == settings.tokenizer:
            tokenizer = None
        if tokenizer is not None:
            if isinstance(tokenizer, str) or ":" not in settings.tokenizer:
                raise BadValueError(
                    "the model was made with ", Option("tokenizer", settings.tokenizer), " and cannot take another"
                )
            custom.describe(tokenizer)
        self.settings = settings
        self._tokenizer = Tokenizer(settings.routes, tokenizer)

    def sentences(self, text: str) -> list[list[Token]]:
        """The tokens of each sentence of raw text, as training would find them."""
        return list(self._tokenize(text, iter))

    def last_sentence(self, text: str) -> list[Token]:
        """The last of `sentences`, without tokenizing the others."""
        return next(self._tokenize(text, reversed), [])

    def encode(self, documents: Iterable[str], **running: Any) -> Corpus:
        """As `encode_each`, without the counts."""
        return self.encode_each(documents, **running)[0]

    def encode_each(
        self,
        documents: Iterable[str],
        *,
        workers: Any = None,
        progress: Callable[[int, int], None] | None = None,
        summary: Summary | None = None,
    ) -> tuple[Corpus, NDArray[np.int64]]:
        """Tokenize a stream of clean documents, and count the sentences of each.

        `progress` is told the characters done and seen so far.
        """
        workers, name = self._usable(workers), self.settings.tokenizer
        seen = count = 0
        owners = [np.empty(0, np.int64)]

        def counted() -> Iterator[str]:
            nonlocal seen, count
            for document in documents:
                seen, count = seen + len(document), count + 1
                yield document

        def parts(results: Iterable[_Encoded]) -> Iterator[Corpus]:
            done = 0
            for encoded in results:
                done += encoded.chars
                owners.append(encoded.documents)
                if summary is not None and encoded.links:
                    summary.left_out["links and mentions"] += encoded.links
                if progress:
                    progress(min(done, seen), seen)
                yield encoded.corpus

        jobs = (partial(self._encode_batch, batch) for batch in make_batches(counted(), self.settings))
        prepare = partial(self._tokenizer.load, name) if name in BACKENDS else None
        useful = _READING_CHARS_PER_SECOND // chars_per_second(name)
        with closing(run_jobs(jobs, workers, useful, prepare, is_busy=name == "spacy")) as results:
            corpus = self._tokenizer.join(parts(results))
        if progress:
            progress(seen, seen)
        sample = corpus.ids[:: len(corpus.ids) // _SAMPLED_TOKENS + 1].tolist()
        self.warn_if_unsplit([corpus.words[word] for word in sample])
        return corpus, np.bincount(np.concatenate(owners), minlength=count)

    def warn_if_unsplit(self, surfaces: list[str]) -> None:
        """Warn if much of these tokens is Japanese that was left in whole phrases."""
        if self.settings.routes.japanese in ("janome", "mecab", "char") or (text := "".join(surfaces)).isascii():
            return
        lengths = [len(surface) for surface in filter(re.compile(f"[{HIRAGANA}]").search, surfaces)]
        if sum(lengths) > len(text) / 4 and sum(lengths) >= 4 * len(lengths):
            warnings.warn(
                f"the text is Japanese, which the {self.settings.tokenizer!r} tokenizer does not split into words; "
                "set the tokenizer to 'janome' or 'mecab'",
                stacklevel=3,
            )

    def _tokenize(self, text: str, order: Callable[[list[str]], Iterator[str]]) -> Iterator[list[Token]]:
        from markov_nlp.reading import clean_text

        text = clean_text(text, self.settings.markup)
        found, japanese = self._treat_links(sentences_of(text, self.settings))[0], is_japanese_throughout(text)
        return filter(None, (self._tokenizer.tokens(sentence, japanese) for sentence in order(found) if sentence))

    def _usable(self, workers: Any) -> Any:
        check_workers(workers)
        if workers is None:
            # Nothing is known of another's tokenizer: how fast it is, or whether a copy behaves the same.
            return None if self.settings.tokenizer in BACKENDS else 1
        if workers != 1 and not self._tokenizer.portable:
            warnings.warn("the tokenizer cannot be pickled for workers, so it runs in this process", stacklevel=3)
            return 1
        return workers

    @collector_paused()
    def _encode_batch(self, batch: Batch) -> _Encoded:
        found, japanese = batch.documents(self.settings)
        counts = list(map(len, found))
        sentences, links = self._treat_links(list(chain.from_iterable(found)))
        corpus = self._tokenizer.encode(sentences, np.repeat(japanese, counts).tolist())
        documents = np.repeat(np.arange(batch.first, batch.first + len(counts)), counts)
        # Removing links may leave nothing of a sentence, and so may another's tokenizer.
        if not (has_tokens := corpus.starts < corpus.ends).all():
            corpus, documents = corpus.select(has_tokens), documents[has_tokens]
        return _Encoded(corpus, documents, sum(map(len, batch.texts)), links)

    def _treat_links(self, sentences: list[str]) -> tuple[list[str], int]:
        """What to learn of each sentence, and how many links were left out."""
        if self.settings.keep_links:
            return sentences, 0
        kept, links = [], 0
        for start in range(0, len(sentences), _SCANNED_TOGETHER):
            group = sentences[start : start + _SCANNED_TOGETHER]
            if found := remove_links("\n".join(group))[1]:
                links += found
                group = [remove_links(sentence)[0].strip() for sentence in group]
            kept += group
        return kept, links
