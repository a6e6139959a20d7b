"""The ways in which the chain can spell a phrase.

A phrase is matched against the vocabulary character by character and never tokenized, so it is found however the
corpus happened to cut it, and a loaded model needs no tokenizer.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, GAPS
from markov_nlp.generation.goals import NO_STEP, Goal
from markov_nlp.generation.phrases import Phrase, find_all, is_closing
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.ngrams import distinct, stable_order
from markov_nlp.index.occurrences import Occurrences
from markov_nlp.index.walker import Walker

_MOST_CLOSING_TOKENS = 6
_MOST_SPELLINGS = 5_000


class Spelling(NamedTuple):
    """One run of tokens that holds the phrase, in each of the contexts where it can begin."""

    ids: tuple[int, ...]
    text: str
    """From the start of the phrase to the end of the last token, as the corpus writes it."""
    lead: int
    """How many characters of the first token come before the phrase."""
    entry: NDArray[np.integer]
    """(contexts,) the state just after the first token."""
    exit: NDArray[np.integer]
    """(contexts,) the state after the last."""
    odds: NDArray[np.float64]
    """(contexts,) of going from entry to exit this way."""
    steps: NDArray[np.int32]
    """(contexts, tokens - 1) the positions taken."""


def goal_for(phrase: Phrase, lexicon: Lexicon, walker: Walker) -> Goal | None:
    """All the spellings of a phrase as one goal; None if the chain has none."""
    if not (spellings := spell(phrase, lexicon, walker)):
        return None
    entry, exit, odds = (np.concatenate(column) for column in zip(*(each[3:6] for each in spellings), strict=True))
    steps = np.full((len(entry), max(len(each.ids) for each in spellings) - 1), NO_STEP, np.int32)
    done = 0
    for each in spellings:
        steps[done : done + len(each.steps), : each.steps.shape[1]] = each.steps
        done += len(each.steps)
    places = np.concatenate([_places(each, phrase.last, walker.occurrences) for each in spellings])
    return Goal(entry, exit, odds, steps, places[stable_order(places[:, 0])], phrase.last)


def spell(phrase: Phrase, lexicon: Lexicon, walker: Walker) -> list[Spelling]:
    """Every spelling. For a phrase that must come last, each runs on to the end of the sentence."""
    first_state, phrase = walker.occurrences.first_state, phrase._replace(text=phrase.fold(phrase.text))
    growing = []
    for word, lead in _first_tokens(phrase, lexicon):
        states = np.arange(first_state[word], first_state[word + 1])
        text, no_steps = lexicon.corpus.words[word][lead:], np.empty((len(states), 0), np.int32)
        growing.append((Spelling((word,), text, lead, states, states, np.ones(len(states)), no_steps), 0))
    found = []
    # The list grows while it is read: shorter spellings come first.
    for spelling, closers in growing:
        whole = len(spelling.text) >= len(phrase.text)
        if not _agrees(phrase, spelling.text) or closers > _MOST_CLOSING_TOKENS:
            continue
        if (whole and not phrase.last) or (whole and spelling.ids[-1] == BOUNDARY):
            found.append(spelling)
        elif spelling.ids[-1] != BOUNDARY and (not whole or len(growing) < _MOST_SPELLINGS):
            growing += [(longer, closers + whole) for longer in _extend(spelling, phrase, lexicon, walker)]
    return [_without_end(spelling) for spelling in found] if phrase.last else found


def _first_tokens(phrase: Phrase, lexicon: Lexicon) -> Iterable[tuple[int, int]]:
    """Each word in which the phrase can begin, and at what offset."""
    listing, text = lexicon.folded(phrase.fold), phrase.text
    offsets: list[int] = []
    for length in range(1, len(text) + 1):
        if text[:length] not in listing:
            break
        offsets += find_all(listing, text if length == len(text) else text[:length] + "\n")
    return lexicon.words_at([at for at in offsets if phrase.is_edge(listing, at)])


def _extend(spelling: Spelling, phrase: Phrase, lexicon: Lexicon, walker: Walker) -> Iterator[Spelling]:
    """The spelling, one token longer, in each way that still agrees with the phrase."""
    chain, corpus = walker.occurrences, lexicon.corpus
    states, state_of_context = np.unique(spelling.exit, return_inverse=True)
    rows, owners = chain.rows_of(states)
    positions = chain.positions[rows]
    symbols = corpus.symbols(positions)
    # Most followers are ruled out by their first letter, before any is looked at.
    ahead = phrase.text[len(spelling.text) :].lstrip()
    words = corpus.ids[positions]
    may_agree = lexicon.initials(phrase.fold)[words] == ord(ahead[0]) if ahead else lexicon.is_wordless[words]
    for symbol in distinct(symbols[may_agree]).tolist():
        word, gap = divmod(symbol, len(GAPS))
        text = spelling.text + GAPS[gap] + corpus.words[word]
        if not _agrees(phrase, text):
            continue
        taken = np.flatnonzero(symbols == symbol)
        odds = np.bincount(owners[taken], walker.odds(rows[taken], states[owners[taken]]), len(states))
        example = np.zeros(len(states), np.int32)
        example[owners[taken]] = positions[taken]
        kept = np.flatnonzero(odds[state_of_context])
        step = example[state_of_context[kept]]
        if len(kept):
            yield Spelling(
                (*spelling.ids, word),
                text,
                spelling.lead,
                spelling.entry[kept],
                chain.state_at[step + 1],
                spelling.odds[kept] * odds[state_of_context[kept]],
                np.column_stack([spelling.steps[kept], step]),
            )


def _agrees(phrase: Phrase, text: str) -> bool:
    """Whether `text` is on its way to the phrase, or holds it and overhangs only as the phrase allows."""
    size, text = len(phrase.text), phrase.fold(text)
    if len(text) <= size:
        return phrase.text.startswith(text)
    return text.startswith(phrase.text) and (is_closing(text[size:]) if phrase.last else phrase.is_edge(text, size))


def _without_end(spelling: Spelling) -> Spelling:
    return spelling._replace(ids=spelling.ids[:-1], steps=spelling.steps[:, :-1])


def _places(spelling: Spelling, last: bool, chain: Occurrences) -> NDArray[np.int32]:
    """(places, 2) the first and last position of each run of the spelling's tokens in the corpus."""
    firsts = chain.positions[chain.rows_of(spelling.entry)[0]] - 1
    for offset, word in enumerate([*spelling.ids[1:], *[BOUNDARY] * last], 1):
        firsts = firsts[chain.ids[firsts + offset] == word]
    return np.column_stack([firsts, firsts + len(spelling.ids) - 1])
