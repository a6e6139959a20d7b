"""What a bot knows at one moment, and the follows that it finds there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from random import Random

import numpy as np
from numpy.typing import NDArray

from markov_nlp.chain import Chain
from markov_nlp.chat.answers import Candidate, Step
from markov_nlp.chat.dialogues import Dialogue, key_of
from markov_nlp.chat.similarity import KeyIndex, agreement
from markov_nlp.corpus import Corpus

LONGEST_KEY = 8

_VOTERS = 50
"""How many follows are compared with one another."""
_VOTERS_PER_KEY = 10
_NEAR = 0.15
"""The least similarity at which the nearest key counts as near."""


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
        follows, counts = zip(*self._count(positions).most_common(), strict=True)
        # Most follows are seen once, so ties are the rule. The most typical of the tied goes first.
        support = np.zeros(len(follows))
        if len(follows) > 1:
            support[:_VOTERS] = agreement(follows[:_VOTERS], np.array(counts[:_VOTERS], float))
        ranked = sorted(zip(counts, support.round(5), follows, strict=True), key=lambda row: row[:2], reverse=True)
        candidates = tuple(Candidate(follow, count / len(positions)) for count, _, follow in ranked)
        key = tuple(map(self._text_at, range(positions[0] - len(found), positions[0])))
        return Step(candidates[0].follow, "known", key=key, candidates=candidates)

    def nearest(self, turn: str) -> Step | None:
        """The follows of the nearest keys, ranked by how far they agree with one another."""
        key = key_of(turn)
        votes: dict[str, float] = {}
        neighbours = []
        for near_key, similarity in self._near_keys(key):
            positions = self._follows_of([near_key])
            neighbours.append((self._text_at(positions[0] - 1), similarity))
            weight = similarity / (1.1 - similarity)  # rises steeply, so that a typo's key outvotes a distant crowd
            for follow, count in self._count(positions).most_common(_VOTERS_PER_KEY):
                if key_of(follow) != key:
                    votes[follow] = votes.get(follow, 0) + weight * count / len(positions) ** 0.5
            if len(votes) >= _VOTERS:
                break
        if not votes:
            return None
        support = agreement(list(votes), np.array(list(votes.values())))
        shares = zip(votes, (support / support.sum()).tolist(), strict=True)
        candidates = tuple(Candidate(*share) for share in sorted(shares, key=lambda share: -round(share[1], 7)))
        return Step(candidates[0].follow, "nearest", neighbours=tuple(neighbours), candidates=candidates)

    def any_reply(self, random: Random) -> Step:
        return Step(self._text_at(self.replies[random.randrange(len(self.replies))]), "random")

    def _near_keys(self, key: str) -> list[tuple[str, float]]:
        keys, index = self._key_index
        similarities = index.similarities(key)
        if (best := similarities.max()) < _NEAR:
            return []
        near = np.flatnonzero(similarities >= best / 3)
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
