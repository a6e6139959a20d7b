"""What kind of word each is, as far as counts and spelling tell. No dictionary is needed, so any language will do."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.ngrams import Numbers, evenly, ranges, stable_order
from markov_nlp.text.brackets import PAIRS

_RANK_BITS = 6
FUNCTION_WORDS = 2**_RANK_BITS - 1
"""So many of the commonest tokens are taken to carry the grammar."""
COMMON_WORDS = 150

_SAMPLED_TOKENS = 250_000
_TABLE_BITS = 20
_NEIGHBOURS = 40
_OBSERVED_WORDS = 4_000
"""Rarer words are known by their spelling alone."""
_WORDS_PER_ENDING = 10
_PRIOR_USES = 2
_SUBJECTS = ("i", "he", "she", "we", "they", "who")
_VERB_SHARE = 0.06
_HASH = np.uint64(0x9E3779B97F4A7C15)
# Single quotes are left out, as they are apostrophes too.
_BRACKETS = {opener: closer for opener, closer in PAIRS.items() if closer not in "’‘“"}


class WordClasses:
    """Arrays are (vocabulary,)."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.corpus = corpus = lexicon.corpus
        ranks, counts, shapes = lexicon.ranks, lexicon.counts, _shapes(lexicon)
        self.is_wordless = lexicon.is_wordless
        self.is_function = ranks <= FUNCTION_WORDS
        self.is_content = (ranks > COMMON_WORDS) & ~self.is_wordless
        self.rarity = np.log(len(corpus.ids) / counts)
        self._function_rank = (ranks * self.is_function).astype(np.int32)
        self.function_bit = (np.uint64(1) << self._function_rank.astype(np.uint64)) >> np.uint64(1)
        hashes = _scrambled(len(ranks))
        self.content_bits = [
            (np.uint64(1) << (hashes >> np.uint64(at) & np.uint64(63))) * self.is_content for at in (58, 52)
        ]
        """Two choices of one bit in 64. Sets of words that share a bit by both most likely share a word."""
        self.opened = lexicon.count_of("".join(_BRACKETS)) - lexicon.count_of("".join(_BRACKETS.values()))
        """How many more brackets it opens than it closes."""
        self.quotes = lexicon.count_of('"')
        self.is_quote = (self.opened > 0) | (self.is_wordless & (lexicon.count_of("\"'‘") > 0)) | (self.quotes > 0)
        self.opens_sentences, self.ends_sentences = (
            np.sqrt(np.bincount(corpus.ids[positions], minlength=len(ranks)) / (counts + _PRIOR_USES), dtype=np.float32)
            for positions in (corpus.starts, corpus.ends - 2)
        )
        """How apt it is to come first, and to come just before the full stop."""
        some = evenly(np.arange(len(corpus)), 1 + len(corpus) * _SAMPLED_TOKENS // len(corpus.ids))
        sample = corpus.ids[ranges(corpus.starts[some], corpus.ends[some] + 1)]
        self.left_company, self.right_company = _company(sample, ranks, shapes)
        """Bits that mostly agree for two words if the same function words stand on that side of them."""
        self.is_verb = _verbs(sample, lexicon, shapes)
        skeleton = sample[self.is_function[sample]]
        self._is_seen = np.zeros(1 << _TABLE_BITS, np.uint8)
        self._is_seen[_slot(self.grammar_code([np.roll(skeleton, back) for back in (3, 2, 1, 0)]))] = 1

    def grammar_code(self, columns: list[Numbers]) -> Numbers:
        """Runs of function words, given as their first ids, their second ids and so on, each as one number."""
        return reduce(lambda code, ranks: code << _RANK_BITS | ranks, map(self._function_rank.take, columns))

    def unseen_runs(self, before: Numbers, after: Numbers) -> Numbers:
        """How many runs of four function words are never seen, where the codes of two runs of three meet."""
        joined = before.astype(np.int64) << 3 * _RANK_BITS | after
        runs = (joined >> skipped * _RANK_BITS & (1 << 4 * _RANK_BITS) - 1 for skipped in range(3))
        return sum((self._is_seen[_slot(each)] ^ 1 for each in runs), np.zeros(len(joined), np.uint8))


def _slot(runs: Numbers) -> Numbers:
    return runs.astype(np.uint32) * np.uint32(0x9E3779B1) >> np.uint32(32 - _TABLE_BITS)


def _company(sample: Numbers, ranks: Numbers, shapes: Numbers) -> list[NDArray[np.uint64]]:
    """For each side: the counts of a word's commonest neighbours, hashed by the signs of 64 projections."""
    observed = stable_order(ranks)[:_OBSERVED_WORDS]
    rows = np.where(ranks < _OBSERVED_WORDS, ranks, len(observed) + shapes)
    row_shapes = np.append(shapes[observed], np.arange(shapes.max() + 1))
    planes = (_scrambled(_NEIGHBOURS)[:, None] >> np.arange(64, dtype=np.uint64) & np.uint64(1)).astype(
        np.float32
    ) - 0.5
    neighbours, company = np.minimum(ranks, _NEIGHBOURS - 1)[sample], []
    for side in (1, -1):
        cells = rows[sample] * _NEIGHBOURS + np.roll(neighbours, side)
        counts = np.bincount(cells, minlength=len(row_shapes) * _NEIGHBOURS).reshape(-1, _NEIGHBOURS)
        by_shape = np.full((shapes.max() + 1, _NEIGHBOURS), 0.01)
        np.add.at(by_shape, row_shapes[COMMON_WORDS:], _shares(counts[COMMON_WORDS:]))
        profiles = np.sqrt(_shares(counts + _PRIOR_USES * _shares(by_shape)[row_shapes]))
        profiles -= np.average(profiles, 0, np.sqrt(counts.sum(axis=1)))
        company.append(np.packbits(profiles @ planes > 0, axis=1).view(np.uint64)[rows, 0])
    return company


def _verbs(sample: Numbers, lexicon: Lexicon, shapes: Numbers) -> NDArray[np.bool_]:
    """In English: the words that often follow a subject, and the rare ones that end like most of those."""
    index, size = lexicon.corpus.index, len(lexicon.ranks)
    is_subject = np.zeros(size, bool)
    is_subject[[index[form] for word in _SUBJECTS for form in (word, word.title()) if form in index]] = True
    uses, as_verb = (
        np.bincount(sample, minlength=size),
        np.bincount(sample[1:][is_subject[sample[:-1]]], minlength=size),
    )
    is_content = lexicon.ranks > COMMON_WORDS
    by_shape = np.bincount(shapes, as_verb * is_content) / (np.bincount(shapes, uses * is_content) + 1)
    return ((as_verb + 4 * by_shape[shapes]) / (uses + 4) > _VERB_SHARE) & ~lexicon.is_wordless


def _shapes(lexicon: Lexicon) -> Numbers:
    """Numbers from 0 up: one for capitals, one for each last letter that many words have, and one for the rest."""
    _, endings, sizes = np.unique(lexicon.finals, return_inverse=True, return_counts=True)
    is_common = sizes >= _WORDS_PER_ENDING
    shapes = ((np.cumsum(is_common) + 1) * is_common)[endings]
    return np.where(np.strings.isupper(lexicon.initials().view("U1")), 1, shapes)


def _shares(counts: NDArray[np.number]) -> NDArray[np.floating]:
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)


def _scrambled(count: int) -> NDArray[np.uint64]:
    """Numbers that look random, and are the same in every process and release of NumPy."""
    numbers = np.arange(1, count + 1, dtype=np.uint64) * _HASH
    numbers = (numbers ^ numbers >> np.uint64(31)) * _HASH
    return numbers ^ numbers >> np.uint64(29)
