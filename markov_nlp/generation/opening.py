"""Where in the chain a prompt leaves off."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus
from markov_nlp.generation.lexicon import Lexicon
from markov_nlp.generation.phrases import Phrase, is_word_edge, single_spaced
from markov_nlp.generation.spelling import Spelling, spell
from markov_nlp.generation.walker import Walker
from markov_nlp.index.occurrences import START
from markov_nlp.reading import clean_text
from markov_nlp.text.scripts import KATAKANA, is_spaced_letter

UNKNOWN = -1
_LONGEST_WORD = 30
_LONGEST_CONTEXT = 300


class Opening(NamedTuple):
    """The beginning of a sentence, and the states from which the chain goes on."""

    text: str
    ids: list[int]
    states: NDArray[np.integer]
    weights: NDArray[np.float64]
    starts_sentences: bool
    """Whether the chain can reach the whole text from BEGIN."""


NO_OPENING = Opening("", [], np.array([START]), np.ones(1), True)


def find_opening(prompt: str, lexicon: Lexicon, walker: Walker, *, strict: bool) -> Opening | None:
    """Go on from the longest tail of the prompt that the chain can spell.

    Strictly, a prompt that can start a sentence goes on only as a sentence's start would.
    """
    cleaned = single_spaced(clean_text(prompt, "none"))
    corpus, may_overhang = lexicon.corpus, not prompt[-1].isspace()
    for head, tail in _tails(cleaned, walker.occurrences.order):
        phrase = Phrase(tail, strict=False)
        # Of an unknown word, neither a lone last character nor the end of some other word says much.
        spellings = [
            spelling
            for spelling in spell(phrase, lexicon, walker)
            if not (head and spelling.lead)
            and (spelling.text == tail or (may_overhang and (not head or len(tail) > 1)))
        ]
        if spellings:
            choices = [_open(spelling, corpus, walker, strict and not head) for spelling in spellings]
            spelling, weights, initial = max(
                choices, key=lambda one: (one[0].text == tail, not one[0].lead, one[2], one[1].sum())
            )
            ids = [*_guess_tokens(head, corpus), *spelling.ids]
            text = prompt + spelling.text[len(tail) :]
            return Opening(text, ids, spelling.exit[weights > 0], weights[weights > 0], initial)
    return None


def _open(
    spelling: Spelling, corpus: Corpus, walker: Walker, prefer_start: bool
) -> tuple[Spelling, NDArray[np.float64], bool]:
    """The weight of each of a spelling's contexts, and whether only the start of a sentence counts."""
    chain = walker.occurrences
    if prefer_start and not spelling.lead:
        first_tokens = corpus.starts[corpus.ids[corpus.starts] == spelling.ids[0]]
        weights = spelling.odds * np.isin(spelling.entry, chain.state_at[first_tokens[:1] + 1])
        if weights.any():
            return spelling, weights * chain.weights_at(first_tokens).sum(), True
    return spelling, spelling.odds * walker.visits(spelling.entry), False


def _tails(prompt: str, order: int) -> Iterator[tuple[str, str]]:
    """Each (head, tail) to try, the longest tail first; as typed, then as a book might print it."""
    context_words = len(prompt) - len(" ".join(prompt.split(" ")[-order - 1 :]))
    for at in range(max(0, len(prompt) - _LONGEST_CONTEXT), len(prompt)):
        if at and not (_can_begin_tail(prompt, at) and at >= context_words and _is_near_end(prompt, at, order)):
            continue
        tail = prompt[at:]
        for form in dict.fromkeys([tail, tail.replace("'", "’"), tail.replace("’", "'"), tail.lower()]):
            yield prompt[:at], form


def _can_begin_tail(prompt: str, at: int) -> bool:
    if prompt[at].isspace() or not is_word_edge(prompt, at):
        return False
    pair = prompt[at - 1 : at + 1]
    return pair.isascii() or not re.fullmatch(f"[{KATAKANA}]+", pair)


def _is_near_end(prompt: str, at: int, order: int) -> bool:
    """Without spaces to count, a state's tokens are taken to span a few characters each."""
    return is_spaced_letter(prompt[at]) or len(prompt) - at <= 4 * (order + 1)


def _guess_tokens(text: str, corpus: Corpus) -> list[int]:
    """Cut text by its longest known words, to count its tokens and compare it with the corpus."""
    ids: list[int] = []
    for chunk in text.split():
        at, in_unknown = 0, False
        while at < len(chunk):
            stops = range(min(len(chunk), at + _LONGEST_WORD), at, -1)
            stop = next((to for to in stops if chunk[at:to] in corpus.index and is_word_edge(chunk, to)), None)
            if stop and is_word_edge(chunk, at):
                ids.append(corpus.index[chunk[at:stop]])
                at, in_unknown = stop, False
            else:
                ids += [] if in_unknown else [UNKNOWN]
                at, in_unknown = at + 1, True
    return ids
