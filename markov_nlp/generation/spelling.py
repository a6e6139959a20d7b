"""The ways in which the chain can spell a phrase.

A phrase is matched against the vocabulary character by character and never tokenized, so it is found however the
corpus happened to cut it, and a loaded model needs no tokenizer.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, GAPS, Corpus
from markov_nlp.generation.goals import NO_STEP, Goal
from markov_nlp.generation.phrases import Phrase, find_all, is_closing
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.ngrams import Numbers, distinct, stable_order
from markov_nlp.index.occurrences import Occurrences
from markov_nlp.index.walker import Walker
from markov_nlp.text.scripts import is_spaced_letter

_MOST_CLOSING_TOKENS = 6
_MOST_SPELLINGS = 5_000
_LEAST_SHARE = 0.005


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
    bare = spell(phrase, lexicon, walker)
    if not (spellings := _with_endings(bare, lexicon, walker) if phrase.last else bare):
        return None
    entry, exit, odds = (np.concatenate(column) for column in zip(*(each[3:6] for each in spellings), strict=True))
    steps = np.full((len(entry), max(each.steps.shape[1] for each in spellings)), NO_STEP, np.int32)
    done = 0
    for each in spellings:
        steps[done : done + len(each.steps), : each.steps.shape[1]] = each.steps
        done += len(each.steps)
    places = np.concatenate([_places(each, walker.occurrences) for each in bare])
    places = _final(places, lexicon) if phrase.last else places
    return Goal(entry, exit, odds, steps, places[stable_order(places[:, 0])], phrase.last)


def spell(phrase: Phrase, lexicon: Lexicon, walker: Walker) -> list[Spelling]:
    first_state, phrase = walker.occurrences.first_state, phrase._replace(text=phrase.fold(phrase.text))
    growing = []
    for word, lead in _first_tokens(phrase, lexicon):
        if _agrees(phrase, text := lexicon.corpus.words[word][lead:]):
            states = np.arange(first_state[word], first_state[word + 1])
            no_steps = np.empty((len(states), 0), np.int32)
            growing.append(Spelling((word,), text, lead, states, states, np.ones(len(states)), no_steps))
    # The list grows while it is read: shorter spellings come first.
    for spelling in growing:
        if ahead := phrase.text[len(spelling.text) :]:
            # Most followers are ruled out by their first letter, before any is looked at.
            may_follow = lexicon.initials(phrase.fold) == ord(ahead.lstrip()[0])
            growing += _extend(spelling, may_follow, partial(_agrees, phrase), lexicon.corpus, walker)
    return [spelling for spelling in growing if len(spelling.text) >= len(phrase.text)]


def _with_endings(spellings: list[Spelling], lexicon: Lexicon, walker: Walker) -> list[Spelling]:
    """Each way to go on, by punctuation alone, to the end of a sentence; but not those far rarer than the rest."""
    growing, ended, total = [(spelling, 0) for spelling in spellings], [], 0.0
    for spelling, closers in growing:
        weight = float(spelling.odds @ walker.visits(spelling.entry))
        if spelling.ids[-1] == BOUNDARY:
            ended.append(spelling._replace(ids=spelling.ids[:-1], steps=spelling.steps[:, :-1]))
            total += weight
        elif closers <= _MOST_CLOSING_TOKENS and len(growing) < _MOST_SPELLINGS and weight > total * _LEAST_SHARE:
            longer = _extend(spelling, lexicon.is_wordless, bool, lexicon.corpus, walker)
            growing += [(each, closers + 1) for each in longer]
    return ended


def _first_tokens(phrase: Phrase, lexicon: Lexicon) -> Iterable[tuple[int, int]]:
    """Each word in which the phrase can begin, and at what offset."""
    listing, text = lexicon.folded(phrase.fold), phrase.text
    offsets: list[int] = []
    for length in range(1, len(text) + 1):
        if text[:length] not in listing:
            break
        if length == len(text):
            offsets += find_all(listing, text)
        else:  # a spaced word may go on in the next token, as `do` does, but only if it began with this one
            before = "\n" * is_spaced_letter(text[0])
            offsets += [at + len(before) for at in find_all(listing, f"{before}{text[:length]}\n")]
    return lexicon.words_at([at for at in offsets if phrase.is_edge(listing, at)])


def _extend(
    spelling: Spelling, may_follow: NDArray[np.bool_], agrees: Callable[[str], bool], corpus: Corpus, walker: Walker
) -> Iterator[Spelling]:
    """The spelling, longer by each word that (vocabulary,) `may_follow` marks and whose text `agrees`."""
    chain = walker.occurrences
    states, state_of_context = np.unique(spelling.exit, return_inverse=True)
    rows, owners = chain.rows_of(states)
    positions = chain.positions.take(rows)
    hopeful = np.flatnonzero(may_follow.take(corpus.ids.take(positions)))
    rows, owners, positions = rows[hopeful], owners[hopeful], positions[hopeful]
    symbols = corpus.symbols(positions)
    for symbol in distinct(symbols).tolist():
        word, gap = divmod(symbol, len(GAPS))
        text = spelling.text + GAPS[gap] + corpus.words[word]
        if not agrees(text):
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


def _places(spelling: Spelling, chain: Occurrences) -> Numbers:
    """(places, 2) the first and last position of each run of the spelling's tokens in the corpus."""
    firsts = chain.positions[chain.rows_of(spelling.entry)[0]] - 1
    for offset, word in enumerate(spelling.ids[1:], 1):
        firsts = firsts[chain.ids[firsts + offset] == word]
    return np.column_stack([firsts, firsts + len(spelling.ids) - 1])


def _final(places: Numbers, lexicon: Lexicon) -> Numbers:
    """Those that only punctuation follows, each run on to its sentence's last token."""
    ids, found = lexicon.corpus.ids, []
    for _ in range(_MOST_CLOSING_TOKENS + 1):
        following = ids[places[:, 1] + 1]
        found.append(places[following == BOUNDARY])
        places = places[lexicon.is_wordless[following] & (following != BOUNDARY)] + np.array([0, 1], np.int32)
    return np.concatenate(found)
