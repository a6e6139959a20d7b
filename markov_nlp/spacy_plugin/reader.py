"""Docs as the sentences that a model learns or scores."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, compress, groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from markov_nlp.corpus import BOUNDARY, GAPS, Corpus, gap_code
from markov_nlp.reading import clean_text
from markov_nlp.spacy_plugin.layout import Layout
from markov_nlp.spacy_plugin.offsets import locate
from markov_nlp.text.characters import unify_line_ends
from markov_nlp.text.scripts import space_between
from markov_nlp.text.sentences import paragraphs
from markov_nlp.tokenizers import Token
from markov_nlp.tokenizers.garbage_collection import collector_paused
from markov_nlp.tokenizers.numbering import number, numbering, with_spans
from markov_nlp.tokenizers.routing import is_japanese, is_japanese_throughout
from markov_nlp.training import Analyzer

_BATCH_TOKENS = 100_000
_SAMPLED_TOKENS = 1000

Placed = tuple[Token, int]
"""A token, and where it starts in the Doc's text."""


class Reading(NamedTuple):
    """One Doc, as a model sees it."""

    text: str
    sentences: list[list[str]]
    offsets: list[int]
    """(tokens,) where each starts in the text."""
    gaps: bytes
    """(tokens,) the spacing before each, as an index into GAPS."""

    def last_sentence(self) -> str:
        last = self.sentences[-1]
        return "".join([GAPS[gap] + word for gap, word in zip(self.gaps[-len(last) :], last, strict=True)]).lstrip()


@dataclass(frozen=True)
class Reader:
    """Takes a Doc's own words where the analyzer would find the same. Other text goes to it, as raw text would."""

    analyzer: Analyzer
    backend: str | None
    """The one of the model's backends that cuts text as the pipeline does, if any."""
    tokenizer: Any = None
    """The pipeline's, if known, to tell which words a later step has merged."""

    @collector_paused()
    def read(self, layout: Layout) -> list[Reading]:
        (words, gaps), offsets, opens = layout.words(), layout.offsets.tolist(), layout.opens.tolist()
        sentences = list(chain.from_iterable(layout.sentences))
        ends = list(accumulate(map(len, layout.sentences)))
        special = {bisect_right(ends, sentence) for sentence in with_spans(sentences)}
        readings = []
        for at, (first, last) in enumerate(pairwise(layout.word_edges)):
            edges = pairwise([*compress(range(first, last), opens[first:last]), last])
            own = Reading(layout.texts[at], [words[i:j] for i, j in edges], offsets[first:last], gaps[first:last])
            is_plain = at not in special and self._is_plain(layout, at)
            readings.append(own if is_plain else self._recut(own, at in layout.has_own_edges))
        return readings

    def read_batches(self, sources: Iterable[Doc | Span]) -> Iterator[list[Reading]]:
        return (self.read(Layout(batch, self.analyzer.settings)) for batch in _batches(sources))

    def encode(self, sources: Iterable[Doc | Span]) -> Corpus:
        corpus = Corpus.concatenate(map(_encode, self.read_batches(sources)))
        self.analyzer.warn_if_unsplit([corpus.words[word] for word in corpus.ids[:_SAMPLED_TOKENS].tolist()])
        return corpus

    def _is_plain(self, layout: Layout, at: int) -> bool:
        """Whether the analyzer would find the Doc's words, unless the pipeline has changed them on purpose."""
        text, sentences, settings = layout.texts[at], layout.sentences[at], self.analyzer.settings
        if self.backend == "spacy":
            is_same = not any(map(is_japanese, sentences)) or settings.routes.japanese == "spacy"
        elif self.backend == "janome":
            is_same = all(map(is_japanese, sentences)) or is_japanese_throughout(text)
        else:
            is_same = self.backend is not None
        if at not in layout.has_own_edges and is_same:
            if settings.lang == "ja" or self.backend == "janome":  # a line may be wrapped inside a word
                is_same = len(paragraphs(text, settings.line_breaks)) == len(paragraphs(text, "split"))
            elif len(sentences) > 1:  # the tokenizer read across any boundary that has no space
                is_same = not any(left[-9:] + right[:9] in text for left, right in pairwise(sentences))
            is_same = is_same and at not in layout.has_cut_word
        return is_same and clean_text(text, settings.markup) == unify_line_ends(text)

    def _recut(self, own: Reading, keeps_edges: bool) -> Reading:
        text, placed = own.text, []
        starts = [own.offsets[word] for word in accumulate(map(len, own.sentences[:-1]))] if keeps_edges else []
        merged = self._merged_words(own) if self.backend else {}
        for start, stop in pairwise([0, *starts, len(text)]):
            sentences = self.analyzer.sentences(text[start:stop])
            offsets = locate(text[start:stop], chain.from_iterable(sentences), self.analyzer.settings.keep_links)
            for sentence in [_joined(sentences)] if keeps_edges and sentences else sentences:
                tokens = [(token, start + next(offsets)) for token in sentence]
                placed.append(list(_merge(tokens, own.offsets, merged)) if merged else tokens)
        surfaces = [[token.text for token, _ in sentence] for sentence in placed]
        flat = list(chain.from_iterable(placed))
        return Reading(text, surfaces, [at for _, at in flat], bytes([gap_code(token.space) for token, _ in flat]))

    def _merged_words(self, own: Reading) -> dict[int, str]:
        """The words that a component has merged, such as names, by their number."""
        words = dict(enumerate(chain.from_iterable(own.sentences)))
        if self.tokenizer is None:
            return {at: word for at, word in words.items() if " " in word}
        unmerged = {(token.idx, token.text) for token in self.tokenizer(own.text)}
        return {at: word for at, word in words.items() if (own.offsets[at], word) not in unmerged}


def _batches(sources: Iterable[Doc | Span]) -> Iterator[Sequence[Doc | Span]]:
    batch, tokens = [], 0
    for source in sources:
        batch.append(source)
        tokens += len(source)
        # Asking for the next Doc may close this one's memory zone.
        if tokens >= _BATCH_TOKENS or source.vocab.in_memory_zone:  # type: ignore[attr-defined]
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


def _encode(readings: list[Reading]) -> Corpus:
    surfaces: list[str] = []
    for sentence in chain.from_iterable(reading.sentences for reading in readings):
        surfaces += sentence
        surfaces.append("")
    ids = number(surfaces, index := numbering())
    gaps, is_token = np.zeros(len(ids), np.uint8), ids != BOUNDARY
    gaps[is_token] = np.frombuffer(b"".join([reading.gaps for reading in readings]), np.uint8)
    return Corpus(list(index), ids, gaps * np.roll(is_token, 1))


def _merge(sentence: list[Placed], word_offsets: list[int], merged: dict[int, str]) -> Iterator[Placed]:
    """The same tokens, with the merged words made whole again."""
    for word, group in groupby(sentence, lambda placed: bisect_right(word_offsets, placed[1]) - 1):
        (first, offset), *_ = parts = list(group)
        if "".join([token.space + token.text for token, _ in parts]).lstrip() == merged.get(word):
            yield Token(merged[word], first.space), offset
        else:
            yield from parts


def _joined(sentences: list[list[Token]]) -> list[Token]:
    """One sentence of several."""
    tokens: list[Token] = []
    for first, *rest in sentences:
        tokens += [Token(first.text, space_between(tokens[-1].text if tokens else "", first.text)), *rest]
    return tokens
