"""How the follows of near keys choose one of their number."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from markov_nlp.chat.answers import Candidate
from markov_nlp.chat.similarity import agreement


class Lender(NamedTuple):
    text: str
    """The key as it was learned."""
    similarity: float
    counts: Counter[str]
    """Its follows."""


def votes_of(lenders: list[Lender]) -> dict[str, float]:
    """The lenders' follows, nearest first. A common key counts for more, but does not take over."""
    votes: dict[str, float] = defaultdict(float)
    for lender in lenders:
        weight = lender.similarity**2 / lender.counts.total() ** 0.5
        for follow, count in lender.counts.items():
            votes[follow] += count * weight
    return votes


def elect(votes: Mapping[str, float], eligible: int, message: str) -> tuple[Candidate, ...]:
    """The first `eligible` follows, by their share of the support. The message has a small vote for its own words."""
    support = agreement([*votes, message], [*votes.values(), sum(votes.values()) / 10])[:eligible]
    candidates = map(Candidate, votes, (support / support.sum()).tolist())
    return tuple(sorted(candidates, key=lambda candidate: -round(candidate.probability, 9)))


def near_enough(lenders: list[Lender]) -> list[Lender]:
    """More distant keys only vote. One that stands out, as after a typo, lends alone, or a crowd would outvote it."""
    best = lenders[0].similarity
    stands_out = best >= 0.5 and all(2 * other.similarity <= best for other in lenders[1:2])
    return lenders[:1] if stands_out else [lender for lender in lenders if 3 * lender.similarity >= best]
