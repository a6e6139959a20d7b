"""Which part of a corpus is searched for splices, and what is kept for the next call.

The work for one sentence does not grow with the corpus: a large one is dealt out into shards, and a call uses one.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

import numpy as np

from markov_nlp.generation.constraints.novelty import Level
from markov_nlp.generation.fluency.candidates import Beginnings, find_splices
from markov_nlp.generation.fluency.ranking import NO_RANKING, POOL, Ranking, rank_by_merit, rank_like_source
from markov_nlp.generation.fluency.weights import scores
from markov_nlp.generation.request import Request
from markov_nlp.index.lazy import Indexes
from markov_nlp.index.ngrams import (
    Numbers,
    distinct,
    evenly,
    group,
    places_in_group,
    ranges,
    ranks,
    spread,
    stable_order,
)
from markov_nlp.index.passage import Passage
from markov_nlp.index.splices import Splices
from markov_nlp.index.walker import Random
from markov_nlp.index.word_classes import WordClasses
from markov_nlp.seeding import random_source

_LONGEST_SENTENCE = 200
# In tokens. No passage may reach `MOST_POSITIONS`.
_UNSHARDED, _SHARD, _DEALT_TOGETHER = 200_000, 100_000, 10_000
_OTHER_WEIGHTS, _FOCUS, _PARTNERS = 50_000, 8_000, 16_000
_PAIRS, _MORE_PAIRS, _PAIRS_IN_FOCUS = 1_500_000, 8_000_000, 20_000
_POOL_FOR_WORDS, _POOL_FOR_ANY = 4, 100
"""The least. A rare word has only a few good sentences; a call that names no word expects variety."""
_SHARDS_IN_USE = 4
_CALLS_PER_SHARD = 2_000


class Share(NamedTuple):
    """The splices whose frames are sentences of one weight."""

    weight: float
    rankings: Iterator[Ranking]


class Supply:
    def __init__(self, indexes: Indexes) -> None:
        self._shards = shards = _Shards(indexes)
        # No cache refers to self, so an outdated supply is freed at once.
        self._ranking = lru_cache(64)(partial(_ranking, shards, lru_cache(_SHARDS_IN_USE)(shards.passage)))
        self._calls = count(random_source(None).randrange(2**40))

    def shares(self, request: Request, random: Random, is_seeded: bool) -> list[Share]:
        # Seeded calls keep to a few shards, which are soon all ranked. The others move on through the rest.
        first = int(random() * _SHARDS_IN_USE) + (0 if is_seeded else next(self._calls) // _CALLS_PER_SHARD)
        return [Share(weight, self._rankings(request, kind, first)) for kind, weight in enumerate(self._shards.weights)]

    def _rankings(self, request: Request, kind: int, first: int) -> Iterator[Ranking]:
        shards = 1 if request.is_steered else self._shards.counts[kind]
        for turn in range(min(shards, _SHARDS_IN_USE)):
            yield self._ranking(request, kind, (first + turn) % shards)


class _Shards:
    """The sentences that can be spliced, by kind, which is their weight, and by shard."""

    def __init__(self, indexes: Indexes) -> None:
        corpus = indexes.corpus
        self._order, self._classes = indexes.order, WordClasses(indexes.lexicon)
        self.sizes = corpus.ends - corpus.starts + 1
        weights = np.ones(len(corpus)) if corpus.weights is None else corpus.weights
        usable = self.sizes <= _LONGEST_SENTENCE
        self.kinds = np.where(usable, ranks(*group(weights.astype(np.float32).view(np.int32))), -1)
        """(sentences,) -1 for one that is too long."""
        self.weights = np.bincount(self.kinds[usable], weights[usable]).tolist()
        tokens = np.bincount(self.kinds[usable], self.sizes[usable]).astype(int).tolist()
        self.counts = [1 if size <= _UNSHARDED else -(-size // _SHARD) for size in tokens]
        self.is_whole = self.counts == [1]

    def passage(self, kind: int, shard: int) -> Passage:
        """Runs of sentences from all over the corpus, with some of other weights to splice them to."""
        own = np.flatnonzero(self.kinds == kind)
        own = own[np.cumsum(self.sizes[own]) // _DEALT_TOGETHER % self.counts[kind] == shard]
        others = np.flatnonzero((self.kinds != kind) & (self.kinds >= 0))
        return self.passage_of(own, self.leading(evenly(others, _OTHER_WEIGHTS // 20), _OTHER_WEIGHTS))

    def passage_of(self, *parts: Numbers) -> Passage:
        return Passage(distinct(np.concatenate(parts)), self._classes, self._order)

    def leading(self, sentences: Numbers, tokens: int) -> Numbers:
        """The first usable ones, up to so many tokens."""
        sentences = sentences[self.kinds[sentences] >= 0]
        return sentences[: np.cumsum(self.sizes[sentences]).searchsorted(tokens) + 1]


def _ranking(
    shards: _Shards, passage_for: Callable[[int, int], Passage], request: Request, kind: int, shard: int
) -> Ranking:
    if not shards.weights[kind]:
        return NO_RANKING
    if request.is_steered:
        splices = _steered(shards, passage_for, request)
    else:
        passage = passage_for(kind, shard)
        splices = _allowed(passage.part(find_splices, passage, _PAIRS), request)
        if len(splices) < POOL < len(passage) / 10:
            splices = _allowed(passage.part(_find_more, passage), request)
    if splices and len(shards.weights) > 1:
        splices = splices.where(shards.kinds[splices.sentences[0]] == kind)
    if not splices:
        return NO_RANKING
    if request.is_steered:
        least_pool = _POOL_FOR_WORDS if any(request.controls.asked) else _POOL_FOR_ANY
        return rank_by_merit(splices, scores(splices), least_pool)
    return rank_like_source(splices, scores(splices))


def _find_more(passage: Passage) -> Splices:
    return find_splices(passage, _MORE_PAIRS)


def _steered(shards: _Shards, passage_for: Callable[[int, int], Passage], request: Request) -> Splices | None:
    """The splices of the sentences that cross the prompt and the goals."""
    steering = request.steering_sentences
    if shards.is_whole:
        focus, passage = np.concatenate(steering), passage_for(0, 0)
    else:
        focus = np.concatenate([shards.leading(sentences, _FOCUS // len(steering)) for sentences in steering])
        if not len(focus):
            return None
        passage = shards.passage_of(focus, shards.leading(_partners(focus, request), _PARTNERS))
    is_focus = np.zeros(len(shards.sizes), bool)
    is_focus[focus] = True
    prompt = Beginnings(request.prompt_places, len(request.prompt.ids)) if request.prompt.text else None
    return _allowed(find_splices(passage, _PAIRS_IN_FOCUS, is_focus[passage.sentence], prompt), request)


def _partners(focus: Numbers, request: Request) -> Numbers:
    """Other sentences that pass through the states of these: one for each state, then a second, and so on."""
    corpus, chain = request.indexes.corpus, request.walker.occurrences
    states = chain.state_at[ranges(corpus.starts[focus] + 1, corpus.ends[focus])]
    firsts, sizes = chain.first_row[states], chain.first_row[states + 1] - chain.first_row[states]
    turns, owners = spread(np.zeros_like(sizes), np.minimum(sizes, 1 + _PARTNERS // 10 // max(1, len(states))))
    rows = firsts[owners] + (owners * 7 + turns) % sizes[owners]
    sentences = corpus.ends.searchsorted(chain.positions[rows[stable_order(turns)]])
    return sentences[places_in_group(sentences) == 0]


def _allowed(splices: Splices, request: Request) -> Splices:
    for constraint in [*request.constraints, request.novelty[Level.NEW]]:
        splices = constraint.sift(splices)
    return splices
