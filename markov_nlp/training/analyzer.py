"""How text becomes tokens, for one line or for a stream of documents."""

from __future__ import annotations

import re
import warnings
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus
from markov_nlp.text.sentences import split_sentences
from markov_nlp.text.spans import remove_links
from markov_nlp.tokenizers import Token, Tokenizer, custom
from markov_nlp.training.batches import Batch, make_batches
from markov_nlp.training.settings import Settings
from markov_nlp.training.workers import JOB_SECONDS, check_workers, run_jobs

if TYPE_CHECKING:
    from markov_nlp.reading import Summary

_CUSTOM_CHARS_PER_SECOND = 200_000
_READING_CHARS_PER_SECOND = 40_000_000  # one process reads and joins, so it can supply only so many
_SCANNED_TOGETHER = 100  # sentences; most runs of so many hold no link
_SAMPLED_TOKENS = 1000


class Analyzer:
    """Applies a model's settings to text. It loads no backend until it gets some, and threads can share it."""

    def __init__(self, settings: Settings, tokenizer: Any = None) -> None:
        """`tokenizer` hands back a callable or spaCy Language, which its name in `settings` cannot restore."""
        if isinstance(tokenizer, str) and tokenizer == settings.tokenizer:
            tokenizer = None
        if tokenizer is not None:
            if isinstance(tokenizer, str) or ":" not in settings.tokenizer:
                raise ValueError(
                    f"the model was made with the tokenizer {settings.tokenizer!r} and cannot take another"
                )
            custom.describe(tokenizer)
        self.settings = settings
        self._tokenizer = Tokenizer(settings.tokenizer, settings.lang, settings.user_dictionary, tokenizer)

    def sentences(self, text: str) -> list[list[Token]]:
        """The tokens of each sentence of raw text, as training would find them."""
        from markov_nlp.reading import clean_text

        settings = self.settings
        found = split_sentences(clean_text(text, settings.markup), settings.lang, line_breaks=settings.line_breaks)
        return [tokens for tokens in map(self._tokenizer.tokens, self._treat_links(found)[0]) if tokens]

    def encode(self, documents: Iterable[str], **running: Any) -> Corpus:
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
        workers = self._usable(workers)
        backend = self._tokenizer.backend
        rate = backend.chars_per_second if backend else _CUSTOM_CHARS_PER_SECOND
        seen = count = 0
        owners = array("q")

        def counted() -> Iterator[str]:
            nonlocal seen, count
            for document in documents:
                seen += len(document)
                count += 1
                yield document

        def parts(results: Iterable[tuple[Corpus, list[int], int, int]]) -> Iterator[Corpus]:
            done = 0
            for corpus, numbers, chars, links in results:
                owners.extend(numbers)
                done += chars
                if summary is not None and links:
                    summary.left_out["links and mentions"] += links
                if progress:
                    progress(min(done, seen), seen)
                yield corpus

        batches = make_batches(counted(), self.settings, int(JOB_SECONDS * rate))
        jobs = (partial(self._encode_batch, batch) for batch in batches)
        with closing(run_jobs(jobs, workers, _READING_CHARS_PER_SECOND // rate, self._tokenizer.load)) as results:
            corpus = self._tokenizer.finish(Corpus.concatenate(parts(results)))
        if progress:
            progress(seen, seen)
        sample = corpus.ids[:: len(corpus.ids) // _SAMPLED_TOKENS + 1].tolist()
        self.warn_if_unsplit([corpus.words[word] for word in sample])
        return corpus, np.bincount(np.frombuffer(owners, np.int64), minlength=count)

    def warn_if_unsplit(self, surfaces: list[str]) -> None:
        """Warn if much of these tokens is Japanese that was left in whole phrases."""
        if self.settings.tokenizer in ("janome", "mecab", "char") or (text := "".join(surfaces)).isascii():
            return
        lengths = [len(surface) for surface in filter(re.compile("[ぁ-ゖ]").search, surfaces)]
        if sum(lengths) > len(text) / 4 and sum(lengths) >= 4 * len(lengths):
            warnings.warn(
                f"the text is Japanese, which the {self.settings.tokenizer!r} tokenizer does not split into words; "
                "set the language to 'ja', and the tokenizer to 'janome' or 'mecab'",
                stacklevel=3,
            )

    def _usable(self, workers: Any) -> Any:
        check_workers(workers)
        if workers is None:
            # Nothing is known of another's tokenizer: how fast it is, or whether a copy behaves the same.
            return None if self._tokenizer.backend else 1
        if workers != 1 and not self._tokenizer.portable:
            warnings.warn("the tokenizer cannot be pickled for workers, so it runs in this process", stacklevel=3)
            return 1
        return workers

    def _encode_batch(self, batch: Batch) -> tuple[Corpus, list[int], int, int]:
        numbered = batch.sentences(self.settings)
        sentences, links = self._treat_links([sentence for _, sentence in numbered])
        corpus, empty = self._tokenizer.encode(list(filter(None, sentences)))
        owners = [owner for (owner, _), sentence in zip(numbered, sentences, strict=True) if sentence]
        return corpus, np.delete(owners, empty).tolist(), batch.chars, links

    def _treat_links(self, sentences: list[str]) -> tuple[list[str], int]:
        """The sentences to learn, and how many links were left out of them."""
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
