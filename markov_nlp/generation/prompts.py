"""Where in the chain a prompt leaves off."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.phrases import Phrase, as_learned, is_word_edge
from markov_nlp.generation.spelling import Spelling, spell
from markov_nlp.index.lazy import Indexes
from markov_nlp.index.occurrences import START
from markov_nlp.index.trace import cover
from markov_nlp.index.walker import Walker
from markov_nlp.text.scripts import KATAKANA, fold_in_place, is_spaced_letter, plain_apostrophes

_LONGEST_CONTEXT = 300


class Prompt(NamedTuple):
    """The beginning of a sentence, and the states from which the chain goes on."""

    text: str
    ids: list[int]
    states: NDArray[np.integer]
    weights: NDArray[np.float64]
    starts_sentences: bool
    """Whether the chain can reach the whole text from BEGIN."""


NO_PROMPT = Prompt("", [], np.array([START]), np.ones(1), True)


def find_prompt(start: str, indexes: Indexes, walker: Walker, *, strict: bool) -> Prompt | None:
    """Go on from the longest tail of `start` that the chain can spell, in any letter case.

    Strictly, a prompt that can start a sentence goes on only as a sentence's start would.
    """
    may_overhang = not start[-1].isspace()
    for head, tail in _tails(as_learned(start), indexes.order, indexes.lexicon.of_letters):
        # Of an unknown word, neither a lone last character nor the end of some other word says much.
        choices = [
            (spelling, *_open(spelling, indexes, walker, strict and not head))
            for spelling in spell(Phrase(tail, False, fold=fold_in_place), indexes.lexicon, walker)
            if not (head and spelling.lead)
            and (len(spelling.text) == len(tail) or (may_overhang and (not head or len(tail) > 1)))
        ]
        if choices:
            spelling, weights, initial = max(choices, key=lambda choice: _merit(tail, *choice))
            ids = [*(word for match in cover(head, indexes) for word in match.ids), *spelling.ids]
            text = start + spelling.text[len(tail) :]
            return Prompt(text, ids, spelling.exit[weights > 0], weights[weights > 0], initial)
    return None


def _merit(tail: str, spelling: Spelling, weights: NDArray[np.float64], initial: bool) -> tuple[float, ...]:
    has_case = plain_apostrophes(spelling.text).startswith(plain_apostrophes(tail))
    return len(spelling.text) == len(tail), not spelling.lead, initial, has_case, weights.sum()


def _open(spelling: Spelling, indexes: Indexes, walker: Walker, prefer_start: bool) -> tuple[NDArray[np.float64], bool]:
    """The weight of each of a spelling's contexts, and whether only the start of a sentence counts."""
    chain, corpus = walker.occurrences, indexes.corpus
    is_first = prefer_start and not spelling.lead and indexes.lexicon.first_words == spelling.ids[0]
    if np.any(is_first):
        first_tokens = corpus.starts[is_first]
        if (weights := spelling.odds * (spelling.entry == chain.state_at[first_tokens[0] + 1])).any():
            return weights * chain.weights_at(first_tokens).sum(), True
    return spelling.odds * walker.visits(spelling.entry), False


def _tails(prompt: str, order: int, of_letters: bool) -> Iterator[tuple[str, str]]:
    """Each (head, tail) to try, the longest tail first."""
    context_words = len(prompt) - len(" ".join(prompt.split(" ")[-order - 1 :]))
    for at in range(max(0, len(prompt) - _LONGEST_CONTEXT), len(prompt)):
        can_begin = not prompt[at].isspace() and (of_letters or _can_begin_word(prompt, at))
        if not at or (can_begin and at >= context_words and _is_near_end(prompt, at, order)):
            yield prompt[:at], prompt[at:]


def _can_begin_word(prompt: str, at: int) -> bool:
    pair = prompt[at - 1 : at + 1]
    return is_word_edge(prompt, at) and (pair.isascii() or not re.fullmatch(f"[{KATAKANA}]+", pair))


def _is_near_end(prompt: str, at: int, order: int) -> bool:
    """Without spaces to count, a state's tokens are taken to span a few characters each."""
    return is_spaced_letter(prompt[at]) or len(prompt) - at <= 4 * (order + 1)
