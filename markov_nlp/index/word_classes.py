"""What kind of word each is, as far as counts and spelling tell. No dictionary is needed, so any language will do."""

from functools import reduce

import numpy as np

from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.ngrams import Numbers
from markov_nlp.text.brackets import PAIRS

_RANK_BITS = 6
FUNCTION_WORDS = 2**_RANK_BITS - 1
"""So many of the commonest tokens are taken to carry the grammar."""
COMMON_WORDS = 150
_SAMPLED_TOKENS = 300_000

# Single quotes are left out, as they are apostrophes too.
_BRACKETS = {opener: closer for opener, closer in PAIRS.items() if closer not in "’‘“"}


class WordClasses:
    """Arrays are (vocabulary,)."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.corpus, ranks = lexicon.corpus, lexicon.ranks
        self.is_wordless = lexicon.is_wordless
        self.is_function = ranks <= FUNCTION_WORDS
        self.is_content = (ranks > COMMON_WORDS) & ~self.is_wordless
        self._function_rank = (ranks * self.is_function).astype(np.int32)
        self.function_bit = (np.uint64(1) << self._function_rank.astype(np.uint64)) >> np.uint64(1)
        self.rarity = np.log(len(self.corpus.ids) / lexicon.counts, dtype=np.float32)
        self.opened = lexicon.count_of("".join(_BRACKETS)) - lexicon.count_of("".join(_BRACKETS.values()))
        """How many more brackets it opens than it closes."""
        self.quotes = lexicon.count_of('"')
        self.is_quote = (self.opened > 0) | (self.quotes > 0)
        openings = np.bincount(self.corpus.ids[self.corpus.starts], minlength=len(ranks))
        self.opens_sentences = np.sqrt(openings / (lexicon.counts + 2), dtype=np.float32)
        # The function words alone, in a row, are a sentence's skeleton.
        ids = self.corpus.ids[:_SAMPLED_TOKENS]
        skeleton = ids[self.is_function[ids]]
        self._is_unseen = np.ones(1 << 4 * _RANK_BITS, np.uint8)
        self._is_unseen[self.grammar_code([np.roll(skeleton, back) for back in (3, 2, 1, 0)])] = 0

    def grammar_code(self, columns: list[Numbers]) -> Numbers:
        """Runs of function words, given as their first ids, their second ids and so on, each as one number."""
        return reduce(lambda code, ranks: code << _RANK_BITS | ranks, map(self._function_rank.take, columns))

    def unseen_runs(self, before: Numbers, after: Numbers) -> Numbers:
        """How many runs of four are never seen, where the codes of two runs of three meet."""
        joined, mask = before.astype(np.int64) << 3 * _RANK_BITS | after, len(self._is_unseen) - 1
        return sum((self._is_unseen[joined >> skipped * _RANK_BITS & mask] for skipped in range(3)), np.uint8(0))
