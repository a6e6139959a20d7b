"""Thousands of free walks in step: `proposals.from_opening` without a prompt, on arrays."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.brackets import is_balanced
from markov_nlp.chain.ngrams import ranges
from markov_nlp.chain.occurrences import START
from markov_nlp.generation.plan import Plan, Sentence
from markov_nlp.generation.proposals import RESTARTS
from markov_nlp.generation.walker import Random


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


def sentences_in_bulk(plan: Plan, count: int, random: Random) -> Iterator[Sentence]:
    """Those of `count` walks that meet a plan without phrases."""
    batch = _close_brackets(plan, _walk(plan, np.full(count, START), random), random)
    if plan.controls.novelty != "off":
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
    """Replace each sentence that leaves a bracket open by the first balanced one of a few that begin like it."""
    openers = np.flatnonzero(plan.lexicon.is_opener[plan.corpus.ids[batch.path]])
    quoting, firsts = np.unique(np.searchsorted(batch.starts, openers, "right") - 1, return_index=True)
    is_open = ~np.array(list(map(is_balanced, _texts(plan, batch.select(quoting)))), bool)
    if not is_open.any():
        return batch
    unclosed, lasts = quoting[is_open], np.append(firsts[1:], len(openers)) - 1
    cuts = openers[np.column_stack([firsts, lasts])[is_open][:, RESTARTS]].ravel() + 1
    rests = _walk(plan, plan.walker.occurrences.state_at[batch.path[cuts - 1] + 1], random)
    rest_starts = rests.starts + len(batch.path)
    starts = np.column_stack([np.repeat(batch.starts[unclosed], len(RESTARTS)), rest_starts[:-1]]).ravel()
    tries = batch.followed_by(rests).slices(starts, np.column_stack([cuts, rest_starts[1:]]).ravel(), each=2)
    texts = _texts(plan, tries)
    chosen = np.arange(len(batch.starts) - 1)
    chosen[unclosed] = [
        len(chosen) + next((at for at in range(first, first + len(RESTARTS)) if is_balanced(texts[at])), first)
        for first in range(0, len(texts), len(RESTARTS))
    ]
    return batch.followed_by(tries).select(chosen)
