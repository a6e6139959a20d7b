"""A Doc as the sentences that a model learns or scores."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from operator import add
from typing import Any, NamedTuple
from unicodedata import normalize

from spacy.tokens import Doc, Span

from markov_nlp.corpus import Corpus
from markov_nlp.reading import clean_text
from markov_nlp.reading.characters import unify_line_ends
from markov_nlp.sentences import ends_sentence
from markov_nlp.social import is_link, special_spans
from markov_nlp.spacy_plugin.layout import Layout, lay_out
from markov_nlp.tokenizers import Token
from markov_nlp.training import Analyzer

_SAMPLED_TOKENS = 1000
_REACH = 200  # how far ahead a character is sought, past text that cleaning removed

Placed = tuple[Token, int]
"""A token, and where it starts in the Doc's text."""


class Reading(NamedTuple):
    layout: Layout
    sentences: list[list[str]]
    offsets: list[int]
    """(tokens,) where each starts in the Doc's text."""
    recut: list[list[Token]] | None = None
    """The sentences with their spacing, if they are not simply the Doc's words."""

    def tokens(self) -> Iterable[Iterable[tuple[str, str]]]:
        """Each sentence as (surface, space before it) pairs."""
        if self.recut is not None:
            return self.recut
        text, words = self.layout.text, self.layout.words
        ends = [0, *map(add, self.offsets, map(len, words))]
        spaces = [_space(text[end:start]) for end, start in zip(ends, self.offsets, strict=False)]
        return (zip(words[start:stop], spaces[start:stop], strict=True) for start, stop in pairwise(self.layout.edges))

    def context(self, lang: str) -> list[str]:
        """The sentence that the next word would continue; empty if it would start one."""
        text = self.layout.text
        trailing = text[len(text.rstrip()) :]
        if not self.sentences or "\n" in trailing or "\r" in trailing:
            return []
        if self.recut is None:
            last = " ".join(text[self.offsets[self.layout.edges[-2]] :].splitlines())
        else:
            last = _spell(self.recut[-1])
        return [] if ends_sentence(last, lang) else self.sentences[-1]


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

    def encode(self, sources: Iterable[Doc | Span]) -> Corpus:
        # Each Doc is read before the next is asked for: it may come from a memory zone that then closes.
        readings = (self.read([source])[0] for source in sources)
        corpus = Corpus.from_sentences(chain.from_iterable(reading.tokens() for reading in readings))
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
            offsets = _locate(text[start:stop], chain.from_iterable(sentences), self.analyzer.settings.keep_links)
            for sentence in sentences:
                yield [(token, start + next(offsets)) for token in sentence]

    def _with_merges(self, placed: list[list[Placed]], layout: Layout) -> list[list[Placed]]:
        """The same, with the words that were merged in the Doc, such as names, made whole again."""
        merged = [list(_merge(sentence, layout)) for sentence in placed]
        if merged == placed or self.tokenizer is None:
            return merged
        untouched = [token.text for token in self.tokenizer(layout.text) if not token.is_space] == layout.words
        return placed if untouched else merged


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
        tokens += [Token(first.text, " " if tokens and tokens[-1].text[-1] < "\u2e80" else ""), *rest]
    return tokens


def _locate(text: str, tokens: Iterable[Token], keep_links: bool) -> Iterator[int]:
    """Where each token starts in the text as it was before cleaning."""
    chars = list(text)
    for start, end in [] if keep_links else special_spans(text):
        if is_link(text[start:end]):
            chars[start:end] = " " * (end - start)
    chars = list(map(_fold, chars))
    sources = [at for at, char in enumerate(chars) if not char.isspace() for _ in char]
    haystack, done, offset = "".join("".join(chars).split()), 0, 0
    for token in tokens:
        found = []
        for char in _fold(token.text):
            if (at := haystack.find(char, done, done + _REACH)) >= 0:
                found.append(at)
                done = at + 1
        offset = sources[found[0]] if found else offset
        yield offset


def _fold(text: str) -> str:
    """Cleaning composes accents, and a tokenizer may change the case."""
    return normalize("NFD", text).casefold()
