"""Thousands of free walks in step: `proposals.from_opening` without a prompt, on arrays."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.closing import RESTARTS, close_brackets
from markov_nlp.generation.plan import Plan, Sentence
from markov_nlp.generation.walker import Random
from markov_nlp.index.ngrams import ranges
from markov_nlp.index.occurrences import START
from markov_nlp.text.brackets import is_balanced


class Batch(NamedTuple):
    """Sentences laid out as in a corpus."""

    path: NDArray[np.int32]
    """Corpus positions; each sentence's last is a BOUNDARY."""
    starts: NDArray[np.int64]
    """(sentences + 1,) where each begins in `path`."""

    def slices(self, starts: NDArray[np.int64], stops: NDArray[np.int64], each: int = 1) -> Batch:
        """A batch whose sentences are each made of `each` of these slices of the path."""
        return Batch(self.path.take(ranges(starts, stops)), np.append(0, np.cumsum(stops - starts))[::each])

    def select(self, sentences: NDArray[np.integer]) -> Batch:
        return self.slices(self.starts[sentences], self.starts[sentences + 1])

    def followed_by(self, other: Batch) -> Batch:
        return Batch(np.append(self.path, other.path), np.append(self.starts, other.starts[1:] + len(self.path)))


def sentences_in_bulk(plan: Plan, count: int, must_be_new: bool, random: Random) -> Iterator[Sentence]:
    """Those of `count` walks that meet a plan without phrases."""
    batch = _close_brackets(plan, _walk(plan, np.full(count, START), random), random)
    if must_be_new:
        is_new = plan.index.are_new(plan.corpus.ids[batch.path], batch.starts, plan.controls.max_overlap)
        batch = batch.select(np.flatnonzero(is_new))
    for text, tokens in zip(_texts(plan, batch), (np.diff(batch.starts) - 1).tolist(), strict=True):
        if plan.allows(text, tokens) and not plan.runs_on(text):
            yield Sentence(text, tokens)


def _walk(plan: Plan, states: NDArray[np.integer], random: Random) -> Batch:
    return Batch(*plan.walker.forward_many(states, plan.most_tokens, random))


def _texts(plan: Plan, batch: Batch) -> list[str]:
    return plan.lexicon.write(batch.path)


def _close_brackets(plan: Plan, batch: Batch, random: Random) -> Batch:
    """`close_brackets` for each sentence. Those with a rare mark are few, and go to that function itself."""
    unclosed, cuts = _find_unclosed(plan, batch)
    if not len(unclosed):
        return batch
    is_rare = np.logical_or.reduceat(plan.lexicon.is_rare_opener[plan.corpus.ids[batch.path]], batch.starts[:-1])
    singly, unclosed, cuts = unclosed[is_rare[unclosed]], unclosed[~is_rare[unclosed]], cuts[~is_rare[unclosed]]
    tries = _walk_on(plan, batch, np.repeat(batch.starts[unclosed], len(RESTARTS)), cuts.ravel(), random)
    texts = _texts(plan, tries)
    chosen = np.arange(len(batch.starts) - 1)
    for sentence, first in zip(unclosed.tolist(), range(0, len(texts), len(RESTARTS)), strict=True):
        balanced = (at for at in range(first, first + len(RESTARTS)) if is_balanced(texts[at]))
        chosen[sentence] = len(chosen) + next(balanced, first)
    chosen[singly] = len(chosen) + len(texts) + np.arange(len(singly))
    return batch.followed_by(tries).followed_by(_close_singly(plan, batch.select(singly), random)).select(chosen)


def _close_singly(plan: Plan, batch: Batch, random: Random) -> Batch:
    path: list[int] = []
    starts = [0]
    for start, stop in pairwise(batch.starts.tolist()):
        *walk, end = batch.path[start:stop].tolist()
        path += [*close_brackets(plan.draft(walk), plan, random)[0].path, end]
        starts.append(len(path))
    return Batch(np.array(path, np.int32), np.array(starts))


def _find_unclosed(plan: Plan, batch: Batch) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The unbalanced sentences that open a bracket, and (sentences, restarts) where in the path to walk on from."""
    openers = np.flatnonzero(plan.lexicon.is_opener[plan.corpus.ids[batch.path]])
    quoting, firsts = np.unique(np.searchsorted(batch.starts, openers, "right") - 1, return_index=True)
    lasts = np.append(firsts, len(openers))[1:] - 1
    is_unclosed = ~np.array(list(map(is_balanced, _texts(plan, batch.select(quoting)))), bool)
    first_and_last = openers[np.column_stack([firsts, lasts])[is_unclosed]]
    return quoting[is_unclosed], first_and_last[:, RESTARTS] + 1


def _walk_on(plan: Plan, batch: Batch, starts: NDArray[np.int64], cuts: NDArray[np.intp], random: Random) -> Batch:
    """Sentences that keep the path from each start to its cut, and end afresh."""
    endings = _walk(plan, plan.walker.occurrences.state_at[batch.path[cuts - 1] + 1], random)
    ending_starts = endings.starts + len(batch.path)
    slice_starts = np.column_stack([starts, ending_starts[:-1]]).ravel()
    slice_stops = np.column_stack([cuts, ending_starts[1:]]).ravel()
    return batch.followed_by(endings).slices(slice_starts, slice_stops, each=2)
