"""A Doc as the sentences that a model learns or scores."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from operator import add
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from markov_nlp.corpus import BOUNDARY, GAPS, Corpus, gap_code
from markov_nlp.prediction.keyboard import is_finished
from markov_nlp.reading import clean_text
from markov_nlp.spacy_plugin.layout import Layout, lay_out
from markov_nlp.spacy_plugin.offsets import locate
from markov_nlp.text.characters import unify_line_ends
from markov_nlp.text.scripts import UNSPACED
from markov_nlp.text.spans import special_spans
from markov_nlp.tokenizers import Token
from markov_nlp.tokenizers.numbering import number, numbering
from markov_nlp.tokenizers.routing import may_hold_japanese
from markov_nlp.training import Analyzer

_BATCH_TOKENS = 100_000
_SAMPLED_TOKENS = 1000

Placed = tuple[Token, int]
"""A token, and where it starts in the Doc's text."""


class Reading(NamedTuple):
    layout: Layout
    sentences: list[list[str]]
    offsets: list[int]
    """(tokens,) where each starts in the Doc's text."""
    recut: list[list[Token]] | None = None
    """The sentences with their spacing, if they are not simply the Doc's words."""

    def gaps(self) -> list[int]:
        """(tokens,) the spacing before each, as an index into GAPS."""
        if self.recut is not None:
            return [gap_code(token.space) for sentence in self.recut for token in sentence]
        text = self.layout.text
        if not any(gap in text for gap in GAPS[2:]):
            return [text[offset - 1].isspace() for offset in self.offsets]
        ends = [0, *map(add, self.offsets, map(len, self.layout.words))]
        return [gap_code(_space(text[end:start])) for end, start in zip(ends, self.offsets, strict=False)]

    def context(self, lang: str) -> list[str]:
        """The sentence that the next word would continue; empty if it would start one."""
        if not self.sentences:
            return []
        text = self.layout.text
        last = _spell(self.recut[-1]) if self.recut else text[self.offsets[self.layout.edges[-2]] :]
        return [] if is_finished(text, last, lang) else self.sentences[-1]


@dataclass(frozen=True)
class Reader:
    """Takes a Doc's own words where it can. Text that needs cleaning goes to the analyzer, as raw text would."""

    analyzer: Analyzer
    same_tokens: bool = True
    """Whether the analyzer cuts text as the pipeline does. If not, the Doc's words would mean nothing to the model."""
    tokenizer: Any = None
    """The pipeline's, if known, to tell which words a later step has merged."""

    def read(self, sources: Sequence[Doc | Span]) -> list[Reading]:
        return list(map(self._read, lay_out(sources, self.analyzer.settings)))

    def read_batches(self, sources: Iterable[Doc | Span]) -> Iterator[list[Reading]]:
        batch, tokens = [], 0
        for source in sources:
            batch.append(source)
            tokens += len(source)
            # Asking for the next Doc may close this one's memory zone.
            if tokens >= _BATCH_TOKENS or source.vocab.in_memory_zone:  # type: ignore[attr-defined]
                yield self.read(batch)
                batch, tokens = [], 0
        if batch:
            yield self.read(batch)

    def encode(self, sources: Iterable[Doc | Span]) -> Corpus:
        corpus = Corpus.concatenate(map(_encode, self.read_batches(sources)))
        self.analyzer.warn_if_unsplit([corpus.words[word] for word in corpus.ids[:_SAMPLED_TOKENS].tolist()])
        return corpus

    def _read(self, layout: Layout) -> Reading:
        if self.same_tokens and self._is_plain(layout):
            return Reading(layout, [layout.words[start:stop] for start, stop in pairwise(layout.edges)], layout.offsets)
        placed = list(filter(None, self._recut(layout)))
        if self.same_tokens:
            placed = self._with_merges(placed, layout)
        recut = [[token for token, _ in sentence] for sentence in placed]
        surfaces = [[token.text for token in sentence] for sentence in recut]
        return Reading(layout, surfaces, [offset for sentence in placed for _, offset in sentence], recut)

    def _is_plain(self, layout: Layout) -> bool:
        """Whether the analyzer would find the same words, unless the pipeline has changed them on purpose."""
        text, settings = layout.text, self.analyzer.settings
        if settings.tokenizer == "spacy" and settings.routes.japanese == "janome" and may_hold_japanese(text):
            return False
        sentences = [text[start:stop] for start, stop in layout.sentence_spans()]
        # In a spaced script, the tokenizer read across any boundary that has no space.
        run_on = settings.lang != "ja" and not all(sentence[-1].isspace() for sentence in sentences[:-1])
        if (layout.disturbed or run_on) and not layout.own_edges:
            return False
        return not special_spans("\n".join(sentences)) and clean_text(text, settings.markup) == unify_line_ends(text)

    def _recut(self, layout: Layout) -> Iterator[list[Placed]]:
        text = layout.text
        for start, stop in layout.sentence_spans() if layout.own_edges else [(0, len(text))]:
            sentences = self.analyzer.sentences(text[start:stop])
            if layout.own_edges:
                sentences = [_joined(sentences)]
            offsets = locate(text[start:stop], chain.from_iterable(sentences), self.analyzer.settings.keep_links)
            for sentence in sentences:
                yield [(token, start + next(offsets)) for token in sentence]

    def _with_merges(self, placed: list[list[Placed]], layout: Layout) -> list[list[Placed]]:
        """The same, with the words that were merged in the Doc, such as names, made whole again."""
        merged = [list(_merge(sentence, layout)) for sentence in placed]
        if merged == placed or self.tokenizer is None:
            return merged
        untouched = [token.text for token in self.tokenizer(layout.text) if not token.is_space] == layout.words
        return placed if untouched else merged


def _encode(readings: list[Reading]) -> Corpus:
    surfaces: list[str] = []
    for sentence in chain.from_iterable(reading.sentences for reading in readings):
        surfaces += sentence
        surfaces.append("")
    ids = number(surfaces, index := numbering())
    gaps, is_token = np.zeros(len(ids), np.uint8), ids != BOUNDARY
    gaps[is_token] = np.frombuffer(b"".join([bytes(reading.gaps()) for reading in readings]), np.uint8)
    return Corpus(list(index), ids, gaps * np.roll(is_token, 1))


def _merge(sentence: list[Placed], layout: Layout) -> Iterator[Placed]:
    for after, group in groupby(sentence, lambda placed: bisect_right(layout.offsets, placed[1])):
        parts, word = list(group), layout.words[after - 1]
        if len(parts) > 1 and _spell(token for token, _ in parts) == word:
            yield Token(word, parts[0][0].space), parts[0][1]
        else:
            yield from parts


def _space(gap: str) -> str:
    """The space in the text between two words. A line break counts as one, as it does in unwrapped text."""
    return " " if "\n" in gap else gap[len(gap.rstrip()) :]


def _spell(tokens: Iterable[Token]) -> str:
    return "".join([token.space + token.text for token in tokens]).lstrip()


def _joined(sentences: list[list[Token]]) -> list[Token]:
    """One sentence of several. A space parts them unless the script has none."""
    tokens: list[Token] = []
    for first, *rest in sentences:
        tokens += [Token(first.text, " " if tokens and tokens[-1].text[-1] < UNSPACED else ""), *rest]
    return tokens
