"""What is measured of a splice. At a seam, the path leaves one sentence `here` and goes on in another `there`."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers
from markov_nlp.index.passage import Passage
from markov_nlp.index.splices import Splices

Features = Iterator[tuple[str, NDArray[np.generic]]]

_LOG = np.log1p(np.arange(256, dtype=np.float32))


def of_path(splices: Splices) -> Features:
    passage, (begin, leave, enter, stop, _, _) = splices.passage, splices.cuts
    sides = passage.part(Sides, passage)
    yield "length", _log(splices.tokens)
    yield "punctuation", splices.summed(sides.punctuation)
    yield "returns", splices.returns
    yield "swapped_length", _log(stop - enter - passage.order) * splices.returns
    yield "opens_with_quote", sides.opens_with_quote[leave]
    yield "both_open_with_quote", sides.opens_with_quote[leave] & sides.opens_with_quote[enter]
    yield "swap_state_frequency", (sides.state_frequency[leave] + sides.state_frequency[stop]) * splices.returns
    yield "swap_donor_tail", _log(passage.after[stop]) * splices.returns
    marks_in_state = sides.punctuation[stop] - sides.punctuation[stop - passage.order]
    yield "swap_after_punctuation", marks_in_state * splices.returns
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
    one, other = ((bits[here] & bits[there]) != 0 for bits in sides.tail_content)
    yield "tails_share_a_word", one & other
    yield "next_tokens_alike", _agreement(sides.left_company[here], sides.left_company[there])
    yield "last_tokens_alike", _agreement(sides.right_company[parted_here - 1], sides.right_company[parted_there - 1])
    yield "clauses_open_alike", _agreement(sides.clause_opening[here], sides.clause_opening[there])
    yield "followers_alike", sides.followers_alike[here]
    yield "head_could_end", sides.could_end[here]
    yield "after_punctuation", sides.after_punctuation[here]
    yield "both_heads_have_a_verb", sides.has_verb_before[here] & sides.has_verb_before[there]
    yield "one_tail_has_a_verb", sides.has_verb_after[here] != sides.has_verb_after[there]
    yield "no_verb", ~(sides.has_verb_before[here] | sides.has_verb_after[there])
    yield "same_next_word", sides.next_word[here] == sides.next_word[there]
    yield "one_side_is_neutral", ~(sides.has_content_before[parted_here] & (sides.tail_content[0][there] != 0))
    yield "shared_word_can_open", sides.opens_sentences[here - 1]
    yield "tail_can_open", sides.opens_sentences[there]
    yield "unseen_grammar", sides.unseen_grammar(here, there)


class Sides:
    """(positions,) what the features need to know of each side of a position."""

    def __init__(self, passage: Passage) -> None:
        classes, ids = passage.classes, passage.ids
        positions = np.arange(len(ids))
        first = positions - passage.before
        self.rarity = passage.running(classes.rarity[ids]) / 10
        self.punctuation = passage.running(classes.is_wordless[ids].astype(np.int32))
        self.opens_with_quote = classes.is_wordless[ids[first]]
        self.state_frequency = np.log(passage.state_counts, dtype=np.float32)[passage.state]
        self.clause_before, self.clause_after = map(_log, passage.clause)
        self.head_grammar = passage.marks_before(classes.function_bit)
        self.tail_grammar = passage.marks_after(classes.function_bit)
        content = passage.running(classes.is_content[ids])
        self.has_content_before = content > content[first]
        self.tail_content = list(map(passage.marks_after, classes.content_bits))
        self.left_company, self.right_company = classes.left_company[ids], classes.right_company[ids]
        self.clause_opening = self.right_company[np.roll(positions - passage.clause[0], 1)]
        self.followers_alike = _mean_agreement(self.left_company, passage)
        ends = classes.ends_sentences[ids]
        self.could_end = np.roll(ends, 1) + np.roll(ends, 2)
        self.after_punctuation = passage.clause[0] == 0
        verbs = passage.running(classes.is_verb[ids])
        self.has_verb_before, self.has_verb_after = verbs > verbs[first], verbs[positions + passage.after] > verbs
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


def _agreement(some: Numbers, others: Numbers) -> NDArray[np.float32]:
    """Of two rows of 64 bits, from -1 to 1."""
    return 1 - np.bitwise_count(some ^ others) / np.float32(32)


def _mean_agreement(bits: Numbers, passage: Passage) -> NDArray[np.float32]:
    """(positions,) how well the bits of the positions that have the same state agree."""
    states, bits = passage.state[passage.by_state], bits[passage.by_state]
    agreement = _agreement(bits[1:], bits[:-1]) * (states[1:] == states[:-1])
    return (np.bincount(states[1:], agreement) / passage.state_counts).astype(np.float32)[passage.state]
