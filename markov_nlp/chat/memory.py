"""What a bot knows at one moment, and the follows that it finds there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from random import Random

import numpy as np
from numpy.typing import NDArray

from markov_nlp.chain import Chain
from markov_nlp.chat.answers import Candidate, Step
from markov_nlp.chat.similarity import KeyIndex
from markov_nlp.chat.turns import Dialogue, key_of
from markov_nlp.chat.voting import Lender, elect, near_enough, votes_of
from markov_nlp.corpus import Corpus
from markov_nlp.index.occurrences import Occurrences

LONGEST_KEY = 8

Allows = Callable[[str], bool] | None
"""Which replies may be given. None allows all."""

_VOTERS = 100
"""How many follows are compared with one another."""
_VOTERS_PER_KEY = 10
_NEAR = 0.15
"""The least similarity at which the nearest key counts as near."""


class Memory:
    """Never changes: learning makes a new one, so readers need no lock."""

    def __init__(self, dialogues: Sequence[Dialogue], earlier: Memory | None = None) -> None:
        """`earlier` is a memory of the first of these dialogues, whose indexes are then extended."""
        self.dialogues = dialogues
        added = dialogues[len(earlier.dialogues) :] if earlier else dialogues
        self.turns: Corpus = _corpus(dialogue.turns for dialogue in added)
        """Its words are whole turns and its sentences are dialogues."""
        self._keys: Corpus = _corpus(map(key_of, dialogue.turns) for dialogue in added)
        self.sayable: NDArray[np.bool_] = np.array([flag for one in added for flag in (*one.sayable, False)], bool)
        """(positions,) whether the bot may say the turn there."""
        self._index: KeyIndex | None = None
        """The latest that was built, here or by an earlier memory."""
        if earlier:
            self.turns = Corpus.concatenate([earlier.turns, self.turns])
            self._keys = Corpus.concatenate([earlier._keys, self._keys])
            self.sayable = np.append(earlier.sayable, self.sayable)
            self._index = earlier._index
        self.chain = Chain(Occurrences(self._keys.ids, 1), self._keys.words, marked=False)
        """The chain of keys, position for position with `turns`."""
        self.replies = np.flatnonzero(self.sayable[1:] & self.turns.ids[:-1].astype(bool)) + 1
        """The positions of the sayable turns that follow another turn."""

    def known(self, turns: Sequence[str], allows: Allows = None) -> Step | None:
        """The follows of the longest run of the latest turns that has any."""
        keys = [key_of(turn) for turn in turns[-LONGEST_KEY:]]
        runs = (self._follows_of(keys[-length:]) for length in range(1, len(keys) + 1))
        for length, positions in reversed(list(enumerate(takewhile(len, runs), 1))):
            if counts := self._count(positions, allows):
                candidates = self._rank(counts, turns[-1])
                key = tuple(map(self._text_at, range(positions[0] - length, positions[0])))
                return Step(candidates[0].follow, "known", key=key, candidates=candidates)
        return None

    def nearest(self, turn: str, allows: Allows = None) -> Step | None:
        """The follows of the nearest keys, ranked by how far the follows of a wider circle agree with them."""
        lenders = self._lenders(key_of(turn), _VOTERS, allows)
        if not lenders:
            return None
        near = near_enough(lenders)
        candidates = elect(votes_of(lenders), len({follow for one in near for follow in one.counts}), turn)
        neighbours = tuple((lender.text, lender.similarity) for lender in near)
        return Step(candidates[0].follow, "nearest", neighbours=neighbours, candidates=candidates)

    def any_reply(self, random: Random, allows: Allows = None) -> Step | None:
        text: str | None = self._text_at(self.replies.item(random.randrange(len(self.replies))))
        if allows and not allows(text or ""):
            others = list(self._count(self.replies))
            random.shuffle(others)
            text = next(filter(allows, others), None)
        return Step(text, "random") if text else None

    def _rank(self, counts: Counter[str], turn: str) -> tuple[Candidate, ...]:
        """A known key's follows, likeliest first. Most are seen once, so ties are the rule: the typical one wins."""
        total = counts.total()
        ranked = [Candidate(follow, count / total) for follow, count in counts.most_common()]
        most, voters = counts[ranked[0].follow], dict(counts.most_common(_VOTERS))
        if (tied := sum(count == most for count in voters.values())) > 1:
            borrowed = votes_of(self._lenders(key_of(turn), _VOTERS - len(voters)))
            elected = elect({**voters, **borrowed, **voters}, tied, turn)
            ranked[:tied] = [Candidate(follow, most / total) for follow, _ in elected]
        return tuple(ranked)

    def _lenders(self, key: str, room: int, allows: Allows = None) -> list[Lender]:
        """The nearest keys, as many as hold about `room` follows. A follow that only echoes `key` is left out."""
        found = []
        for near_key, similarity in self._near_keys(key) if room > 0 else ():
            positions = self._follows_of([near_key])
            commonest = self._count(positions, allows).most_common(_VOTERS_PER_KEY)
            if counts := Counter({follow: count for follow, count in commonest if key_of(follow) != key}):
                found.append(Lender(self._text_at(positions[0] - 1), similarity, counts))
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
        """The keys that have a reply, in order of their first, so that learning only adds to the end."""
        answered = dict.fromkeys(self._keys.ids[self.replies - 1].tolist())
        keys = [self._keys.words[key] for key in answered]
        self._index = KeyIndex(keys, self._index)
        return keys, self._index

    def _follows_of(self, keys: list[str]) -> NDArray[np.int32]:
        positions = self.chain.locate(keys)
        return positions[self.sayable[positions]]

    def _count(self, positions: NDArray[np.integer], allows: Allows = None) -> Counter[str]:
        counts = Counter(map(self.turns.words.__getitem__, self.turns.ids[positions].tolist()))
        return Counter({follow: count for follow, count in counts.items() if allows(follow)}) if allows else counts

    def _text_at(self, position: int) -> str:
        return self.turns.words[self.turns.ids[position]]


def dialogues_of(turns: Corpus, sayable: NDArray[np.bool_]) -> list[Dialogue]:
    """The dialogues behind a memory's arrays."""
    texts, flags = [turns.words[turn] for turn in turns.ids.tolist()], sayable.tolist()
    spans = map(slice, turns.starts.tolist(), turns.ends.tolist())
    return [Dialogue(tuple(texts[span]), tuple(flags[span])) for span in spans]


def _corpus(dialogues: Iterable[Iterable[str]]) -> Corpus:
    return Corpus.from_sentences(((turn, "") for turn in turns) for turns in dialogues)
