"""What is measured of a splice. At a seam, the path leaves one sentence `here` and goes on in another `there`."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers
from markov_nlp.index.passage import Passage
from markov_nlp.index.splices import Splices

Features = Iterator[tuple[str, NDArray[np.generic]]]

_HASH = np.uint64(0x9E3779B97F4A7C15)
_LOG = np.log1p(np.arange(256, dtype=np.float32))


def of_path(splices: Splices) -> Features:
    passage, (begin, leave, enter, stop, _, _) = splices.passage, splices.cuts
    sides = passage.part(Sides, passage)
    yield "length", _log(splices.tokens)
    yield "punctuation", splices.summed(sides.punctuation)
    yield "returns", splices.returns
    yield "swapped_length", _log(stop - enter - passage.order) * splices.returns
    yield "opens_with_quote", sides.opening[leave] > 0
    yield "both_open_with_quote", (sides.opening[leave] > 0) & (sides.opening[leave] == sides.opening[enter])
    yield "usual_first_word", sides.opens_sentences[leave - passage.before[leave]]
    yield "prompt_out_of_place", passage.before[begin] != splices.lead


def of_seam(passage: Passage, here: Numbers, there: Numbers) -> Features:
    sides, run = passage.part(Sides, passage), passage.shared_run(here, there)
    parted_here, parted_there = here - run, there - run
    yield "shared_rarity", sides.rarity[here] - sides.rarity[parted_here]
    yield "shared_punctuation", sides.punctuation[here] - sides.punctuation[parted_here]
    yield "state_frequency", sides.state_frequency[here]
    yield "inside_brackets", passage.nesting[here] != 0
    yield "clause_before_differs", np.abs(sides.clause_before[here] - sides.clause_before[there])
    ahead_here, ahead_there = sides.clause_after[here], sides.clause_after[there]
    yield "clause_after_differs", np.abs(ahead_here - ahead_there)
    yield "clause_after_length", ahead_here + ahead_there
    yield "heads_alike", _overlap(sides.head_grammar[parted_here], sides.head_grammar[parted_there])
    yield "tails_alike", _overlap(sides.tail_grammar[here], sides.tail_grammar[there])
    yield "tails_share_a_word", (sides.tail_content[here] & sides.tail_content[there]) != 0
    yield "same_next_word", sides.next_word[here] == sides.next_word[there]
    yield "one_side_is_neutral", ~(sides.has_content_before[parted_here] & (sides.tail_content[there] != 0))
    yield "tail_can_open", sides.opens_sentences[there]
    yield "unseen_grammar", sides.unseen_grammar(here, there)


class Sides:
    """(positions,) what the features need to know of each side of a position."""

    def __init__(self, passage: Passage) -> None:
        classes, ids = passage.classes, passage.ids
        first = np.arange(len(ids)) - passage.before
        self.rarity = passage.running(classes.rarity[ids].astype(np.float64)) / 10
        self.punctuation = passage.running(classes.is_wordless[ids].astype(np.int32))
        self.opening = (ids * classes.is_wordless[ids])[first]
        self.state_frequency = np.log(passage.state_counts, dtype=np.float32)[passage.state]
        self.clause_before, self.clause_after = map(_log, passage.clause)
        self.head_grammar = passage.marks_before(classes.function_bit)
        self.tail_grammar = passage.marks_after(classes.function_bit)
        content = passage.running(classes.is_content[ids])
        self.has_content_before = content > content[first]
        # Each content word sets one of 64 bits, so a few words are taken for shared that are not.
        bits = np.uint64(1) << (np.arange(len(classes.rarity), dtype=np.uint64) * _HASH >> np.uint64(58))
        self.tail_content = passage.marks_after(bits * classes.is_content)
        self.next_word = passage.nearest(~classes.is_function & ~classes.is_wordless, 1)[1][0]
        self.opens_sentences = classes.opens_sentences[ids]
        before, after = passage.nearest(classes.is_function, 3)
        self._grammar_before = classes.grammar_code(before[::-1])
        self._grammar_after = classes.grammar_code(after)
        self._classes = classes

    def unseen_grammar(self, here: Numbers, there: Numbers) -> Numbers:
        """Of the runs of four function words that span the seam, how many the corpus never has."""
        return self._classes.unseen_runs(self._grammar_before[here], self._grammar_after[there])


def _log(counts: Numbers) -> NDArray[np.float32]:
    return _LOG.take(counts, mode="clip")


def _overlap(some: Numbers, others: Numbers) -> NDArray[np.float32]:
    """Of two sets of bits, from 0 to 1."""
    return (np.bitwise_count(some & others) + np.float32(0.5)) / (np.bitwise_count(some | others) + np.float32(1))
