"""What a bot knows at one moment, and the follows that it finds there."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.chain import Chain
from markov_nlp.chat.answers import Candidate, Step
from markov_nlp.chat.dialogues import Dialogue, key_of
from markov_nlp.chat.similarity import KeyIndex, agreement
from markov_nlp.corpus import Corpus

LONGEST_KEY = 8

_VOTERS = 100
"""How many follows are compared with one another."""
_VOTERS_PER_KEY = 10
_NEAR = 0.15
"""The least similarity at which the nearest key counts as near."""


class _Lender(NamedTuple):
    text: str
    """The key as it was learned."""
    similarity: float
    counts: Counter[str]
    """Its follows."""


class Memory:
    """Never changes: learning makes a new one, so readers need no lock. Each index is built on first use."""

    def __init__(self, dialogues: Sequence[Dialogue]) -> None:
        self.dialogues = dialogues

    @classmethod
    def from_arrays(cls, turns: Corpus, own: NDArray[np.bool_]) -> Memory:
        texts, flags = [turns.words[turn] for turn in turns.ids.tolist()], own.tolist()
        spans = map(slice, turns.starts.tolist(), turns.ends.tolist())
        return cls([Dialogue(tuple(texts[span]), tuple(flags[span])) for span in spans])

    @cached_property
    def turns(self) -> Corpus:
        """Its words are whole turns and its sentences are dialogues."""
        return Corpus.from_sentences(((turn, "") for turn in dialogue.turns) for dialogue in self.dialogues)

    @cached_property
    def own(self) -> NDArray[np.bool_]:
        """(positions,) whether the bot may say the turn there."""
        return np.array([own for dialogue in self.dialogues for own in (*dialogue.own, False)], bool)

    @cached_property
    def replies(self) -> NDArray[np.int64]:
        """The positions of the bot's own turns that follow another turn."""
        return np.flatnonzero(self.own[1:] & self.turns.ids[:-1].astype(bool)) + 1

    @cached_property
    def chain(self) -> Chain:
        """The chain of keys, position for position with `turns`."""
        return Chain.from_sequences(map(key_of, dialogue.turns) for dialogue in self.dialogues)

    def known(self, turns: Sequence[str]) -> Step | None:
        """The follows of the longest known run of the latest turns."""
        keys = [key_of(turn) for turn in turns[-LONGEST_KEY:]]
        runs = (self._follows_of(keys[-length:]) for length in range(1, len(keys) + 1))
        if not (found := list(takewhile(len, runs))):
            return None
        positions = found[-1]
        candidates = self._rank(self._count(positions), turns[-1])
        key = tuple(map(self._text_at, range(positions[0] - len(found), positions[0])))
        return Step(candidates[0].follow, "known", key=key, candidates=candidates)

    def nearest(self, turn: str) -> Step | None:
        """The follows of the nearest keys, ranked by how far the follows of a wider circle agree with them."""
        lenders = self._lenders(key_of(turn), _VOTERS)
        if not lenders:
            return None
        near = _near_enough(lenders)
        candidates = _elect(_votes(lenders), len({follow for one in near for follow in one.counts}), turn)
        neighbours = tuple((lender.text, lender.similarity) for lender in near)
        return Step(candidates[0].follow, "nearest", neighbours=neighbours, candidates=candidates)

    def any_reply(self, random: Random) -> Step:
        return Step(self._text_at(self.replies[random.randrange(len(self.replies))]), "random")

    def _rank(self, counts: Counter[str], turn: str) -> tuple[Candidate, ...]:
        """A known key's follows, likeliest first. Most are seen once, so ties are the rule: the typical one wins."""
        total = counts.total()
        ranked = [Candidate(follow, count / total) for follow, count in counts.most_common()]
        most, voters = counts[ranked[0].follow], dict(counts.most_common(_VOTERS))
        if (tied := sum(count == most for count in voters.values())) > 1:
            borrowed = _votes(self._lenders(key_of(turn), _VOTERS - len(voters)))
            elected = _elect({**voters, **borrowed, **voters}, tied, turn)
            ranked[:tied] = [Candidate(follow, most / total) for follow, _ in elected]
        return tuple(ranked)

    def _lenders(self, key: str, room: int) -> list[_Lender]:
        """The nearest keys, as many as hold about `room` follows. A follow that only echoes `key` is left out."""
        found = []
        for near_key, similarity in self._near_keys(key) if room > 0 else ():
            positions = self._follows_of([near_key])
            commonest = self._count(positions).most_common(_VOTERS_PER_KEY)
            if counts := Counter({follow: count for follow, count in commonest if key_of(follow) != key}):
                found.append(_Lender(self._text_at(positions[0] - 1), similarity, counts))
            if (room := room - len(counts)) <= 0:
                break
        return found

    def _near_keys(self, key: str) -> list[tuple[str, float]]:
        keys, index = self._key_index
        similarities = index.similarities(key)
        if similarities.max() < _NEAR:
            return []
        least = np.partition(similarities, -_VOTERS)[-_VOTERS] if len(keys) > _VOTERS else 0
        near = np.flatnonzero(similarities >= max(least, 0.01))
        near = near[np.argsort(-similarities[near], kind="stable")[:_VOTERS]]
        return [(keys[at], min(1.0, similarities[at].item())) for at in near.tolist()]

    @cached_property
    def _key_index(self) -> tuple[list[str], KeyIndex]:
        answered = np.unique(self.chain.occurrences.ids[self.replies - 1])
        keys = [self.chain.items[key] for key in answered.tolist()]
        return keys, KeyIndex(keys)

    def _follows_of(self, keys: list[str]) -> NDArray[np.int32]:
        positions = self.chain.locate(keys)
        return positions[self.own[positions]]

    def _count(self, positions: NDArray[np.int32]) -> Counter[str]:
        return Counter(map(self.turns.words.__getitem__, self.turns.ids[positions].tolist()))

    def _text_at(self, position: int) -> str:
        return self.turns.words[self.turns.ids[position]]


def _votes(lenders: list[_Lender]) -> dict[str, float]:
    """The lenders' follows, nearest first. A common key counts for more, but does not take over."""
    votes: dict[str, float] = defaultdict(float)
    for lender in lenders:
        weight = lender.similarity**2 / lender.counts.total() ** 0.5
        for follow, count in lender.counts.items():
            votes[follow] += count * weight
    return votes


def _elect(votes: Mapping[str, float], eligible: int, message: str) -> tuple[Candidate, ...]:
    """The first `eligible` follows, by their share of the support. The message has a small vote for its own words."""
    support = agreement([*votes, message], [*votes.values(), sum(votes.values()) / 10])[:eligible]
    candidates = map(Candidate, votes, (support / support.sum()).tolist())
    return tuple(sorted(candidates, key=lambda candidate: -round(candidate.probability, 9)))


def _near_enough(lenders: list[_Lender]) -> list[_Lender]:
    """More distant keys only vote. One that stands out, as after a typo, lends alone, or a crowd would outvote it."""
    best = lenders[0].similarity
    stands_out = best >= 0.5 and all(2 * other.similarity <= best for other in lenders[1:2])
    return lenders[:1] if stands_out else [lender for lender in lenders if 3 * lender.similarity >= best]
