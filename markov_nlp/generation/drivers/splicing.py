"""Fluent drafts: splices, drawn from among the best that might meet the constraints."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from markov_nlp.generation.drafts import MANY, write_each
from markov_nlp.generation.drivers import EFFORT_PER_DRAFT, Demand, Proposals
from markov_nlp.generation.fluency.ranking import Ranking
from markov_nlp.generation.fluency.supply import Share
from markov_nlp.generation.request import Request
from markov_nlp.index.rows import Row, row
from markov_nlp.index.splices import path_of
from markov_nlp.index.walker import Random, pick

_WIDENING = 0.3
"""With each miss, a call draws from this many pools more. So a long history still leaves a choice."""


def from_splices(request: Request, shares: list[Share], random: Random, demand: Demand) -> Proposals:
    draws = [_draw(share.rankings, random, demand) for share in shares]
    weights = [share.weight for share in shares]
    while draws:
        count = demand.count()
        paths: list[Row] = []
        while draws and len(paths) < count:
            at = pick([0, *accumulate(weights)], 0, len(draws), random) if draws[1:] else 0
            if path := next(draws[at], None):
                paths.append(row(path))
            else:
                del draws[at], weights[at]
        yield write_each(paths, request.lexicon, request.prompt), EFFORT_PER_DRAFT * len(paths)


def _draw(rankings: Iterable[Ranking], random: Random, demand: Demand) -> Iterator[list[int]]:
    """Each splice once. Whichever is drawn, the next in rank takes its place in the pool."""
    for cuts, pool, share in rankings:
        if share < 1 and demand.wanted < MANY and random() > share:
            continue
        moved: dict[int, int] = {}
        for done in range(len(cuts)):
            at = done + int(random() * min(len(cuts) - done, pool * (1 + _WIDENING * demand.misses)))
            chosen, moved[at] = moved.get(at, at), moved.get(done, done)
            yield path_of(cuts[chosen].tolist())
