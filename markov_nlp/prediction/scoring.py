"""How well a model predicts a text, or each line of a stream."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from markov_nlp.errors import check_flag
from markov_nlp.prediction.predictor import Predictor
from markov_nlp.prediction.results import Score, scored
from markov_nlp.reading.cleaning import check_text, clean_text

if TYPE_CHECKING:
    from markov_nlp.training import Analyzer

_BULK_CHARS = 10_000
"""From here on, text is tokenized faster as training does it, each distinct word once."""
_BATCH_CHARS = 1_000_000


def score(predictor: Predictor, analyzer: Analyzer, text: str, *, fragment: bool = False) -> Score:
    """How well the model predicts `text`. A fragment is not taken to start or to end a sentence."""
    check_flag("fragment", fragment)
    if len(check_text(text)) < _BULK_CHARS:
        sentences = ([token.text for token in sentence] for sentence in analyzer.sentences(text))
        return predictor.score(sentences, fragment=fragment)
    return scored(next(score_lines(predictor, analyzer, [text], fragment=fragment)))


def score_lines(
    predictor: Predictor, analyzer: Analyzer, lines: Iterable[str], *, fragment: bool = False, workers: Any = 1
) -> Iterator[Score | None]:
    """The score of each line, or None for one with no tokens. It reads a million characters at a time."""
    for batch in _batches(lines):
        # Text without a line break takes the short way through cleaning and splitting.
        texts = [clean_text(line.removesuffix("\n"), analyzer.settings.markup) for line in batch]
        yield from predictor.score_parts(*analyzer.encode_each(texts, workers=workers), fragment=fragment)


def _batches(lines: Iterable[str]) -> Iterator[list[str]]:
    batch, chars = [], 0
    for line in lines:
        batch.append(line)
        chars += len(line) + 1
        if chars >= _BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    yield batch
