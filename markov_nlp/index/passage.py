"""Some sentences of a corpus, side by side, with what stands to the left and right of each position."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.index.lazy import Lazy
from markov_nlp.index.ngrams import Numbers, context_keys, group, ranges, ranks
from markov_nlp.index.word_classes import WordClasses

MOST_POSITIONS = 2**18


class Passage(Lazy):
    """Arrays are (positions,), by the passage's own positions. A position stands for the point before its token."""

    def __init__(self, sentences: Numbers, classes: WordClasses, order: int) -> None:
        super().__init__()
        self.sentences, self.classes, self.order = sentences, classes, order
        self.corpus = corpus = classes.corpus
        starts, stops = corpus.starts[sentences], corpus.ends[sentences] + 1
        self.origin = ranges(starts, stops)
        """The position in the corpus."""
        self.ids = corpus.ids[self.origin]
        self.sentence = np.repeat(sentences, stops - starts)
        """The sentence's number in the corpus."""
        self.before, self.after = _distances(self.ids == BOUNDARY)
        """The tokens of the sentence on each side."""
        self.by_state, is_first = group(context_keys(self.ids, order), overwrite=True)
        self.state = ranks(self.by_state, is_first)
        self.state_counts = np.bincount(self.state)
        """(states,)"""
        self.is_fork = (self.state_counts > 1)[self.state] & (self.before > 1)
        """Whether another place has the same state."""
        self.mean_length = len(self.ids) / len(sentences) - 1
        self.is_unspaced = np.count_nonzero(corpus.gaps[self.origin]) < len(self.ids) / 5

    def __len__(self) -> int:
        return len(self.ids)

    def running(self, values: NDArray[Any]) -> NDArray[Any]:
        """The sum of the values before each position."""
        return np.cumsum(values) - values

    def shared_run(self, here: Numbers, there: Numbers) -> NDArray[np.int32]:
        """How many tokens in a row are the same before each pair of positions that have one state."""
        runs = np.minimum(self.before[here], self.order)
        pairs = np.flatnonzero(self.before[here] > self.order)
        for back in range(self.order + 1, self.order + 16):
            words = self.ids[here[pairs] - back]
            pairs = pairs[(words == self.ids[there[pairs] - back]) & (words != BOUNDARY)]
            if not len(pairs):
                break
            runs[pairs] += 1
        return runs

    @cached_property
    def nesting(self) -> Numbers:
        """The same for two positions that wait for the same brackets and quotes, as a rule."""
        classes, sentence_start = self.classes, np.arange(len(self)) - self.before
        depth, quotes = self.running(classes.opened[self.ids]), self.running(classes.quotes[self.ids])
        return 2 * (depth - depth[sentence_start]) + ((quotes - quotes[sentence_start]) & 1)

    @cached_property
    def clause(self) -> tuple[Numbers, Numbers]:
        """The words on each side, up to the nearest punctuation."""
        return _distances(self.classes.is_wordless[self.ids])

    def marks_before(self, marks: Numbers) -> Numbers:
        """The bits that (vocabulary,) `marks` give the sentence's tokens before each position, 16 at most."""
        return _united(np.roll(marks[self.ids], 1), self.before)

    def marks_after(self, marks: Numbers) -> Numbers:
        return _united(marks[self.ids[::-1]], self.after[::-1].copy())[::-1].copy()

    def nearest(self, is_wanted: NDArray[np.bool_], count: int) -> tuple[list[Numbers], list[Numbers]]:
        """The ids of the `count` nearest wanted words on each side, nearest first; BOUNDARY where there is none."""
        is_kept = is_wanted[self.ids] | (self.ids == BOUNDARY)
        kept, passed = self.ids[is_kept], self.running(is_kept)
        sides = []
        for offsets in (range(-1, -count - 1, -1), range(count)):
            words: list[Numbers] = []
            for offset in offsets:
                word = np.roll(kept, -offset)
                words.append(word * (words[-1] != BOUNDARY) if words else word)
            sides.append([word[passed] for word in words])
        return sides[0], sides[1]


def _distances(is_break: NDArray[np.bool_]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The tokens between each position and the last break, and between it and the next. The last token is a break."""
    positions = np.arange(len(is_break), dtype=np.int32)
    breaks = positions[is_break]
    sizes = np.diff(breaks, prepend=np.int32(-1))
    return positions - np.repeat(breaks - sizes + 1, sizes), np.repeat(breaks, sizes) - positions


def _united(marks: Numbers, reach: Numbers) -> Numbers:
    """Each mark with those before it, `reach` in all, by doubling."""
    united = marks * (reach > 0)
    for step in (1, 2, 4, 8):
        united[step:] |= united[:-step] * (reach[step:] > step)
    return united
