"""Which drivers are tried for a request, in what order, and with how much effort."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus
from markov_nlp.generation.calls import Call
from markov_nlp.generation.constraints.novelty import Level
from markov_nlp.generation.drivers import Demand, Proposals
from markov_nlp.generation.drivers.copies import prompt_alone
from markov_nlp.generation.drivers.lookahead import Lookahead
from markov_nlp.generation.drivers.moves import MoveTable
from markov_nlp.generation.drivers.search import STEP_EFFORT, Search, smoothest_first
from markov_nlp.generation.drivers.splicing import from_splices
from markov_nlp.generation.drivers.walks import around_goal, from_prompt, to_the_unit
from markov_nlp.generation.fluency.supply import Supply
from markov_nlp.generation.request import Request
from markov_nlp.index.lazy import Lazy
from markov_nlp.index.ngrams import distinct, evenly, places_in_group
from markov_nlp.index.walker import Random

_SPLICE_EFFORT, _GLANCE = 60_000, 35
_WALK_EFFORT = 30_000
_SHORT_SEARCH_EFFORT, _SEARCH_EFFORT = 2_000 * STEP_EFFORT, 20_000 * STEP_EFFORT
_NEAR_SENTENCES = 80
_PART, _PART_WITH_GOALS = 200_000, 10_000
"""How many tokens of a large corpus the search looks at first. Each goal needs many passes over them."""


class Stage(NamedTuple):
    driver: Callable[[Demand], Proposals]
    allowance: int = 0
    """The effort that it may spend without a success."""


StagesFor = Callable[[Request, Call, Level, Callable[[], bool]], Iterator[Stage]]
"""The last argument tells whether the call has something to fall back on by now."""


class Stages(Lazy):
    """Keeps the tables that the drivers can use again."""

    def __init__(self) -> None:
        super().__init__()
        self._moves = lru_cache(2)(_moves)

    def usual(self, request: Request, call: Call, level: Level, has_fallback: Callable[[], bool]) -> Iterator[Stage]:
        controls, random = request.controls, call.random
        if level == Level.NEW and controls.is_fluent:
            shares = self.part(Supply, request.indexes).shares(request, random, call.is_seeded)
            effort = _GLANCE + 4 * request.effort if call.has_long_history else _SPLICE_EFFORT
            yield Stage(partial(from_splices, request, shares, random), effort)
        if controls.temperature:
            yield from _walks(request, random)
        yield Stage(lambda _: prompt_alone(request))
        yield from self._search(request, random, searches_near(request), has_fallback())

    def last_resort(self, request: Request, call: Call, _: Level, has_fallback: Callable[[], bool]) -> Iterator[Stage]:
        yield from self._search(request, call.random, False, has_fallback())

    def _search(self, request: Request, random: Random, is_near: bool, has_fallback: bool) -> Iterator[Stage]:
        if request.context.strict:  # a second try with looser phrases is not worth new tables
            effort = _SHORT_SEARCH_EFFORT if has_fallback or (is_near and request.goals) else _SEARCH_EFFORT
            yield Stage(lambda _: self._searched(request, random, is_near), effort)

    def _searched(self, request: Request, random: Random, is_near: bool) -> Proposals:
        proposals = Search(self._moves(request, is_near), random).proposals()
        return (
            smoothest_first(proposals, request.lexicon) if request.controls.is_fluent and request.exact else proposals
        )


def _walks(request: Request, random: Random) -> Iterator[Stage]:
    effort = min(_WALK_EFFORT, 2_000 + 20 * len(request.indexes.corpus.ids))
    if (exact := request.exact) and not request.prompt.text:
        yield Stage(lambda _: to_the_unit(request, exact, random), effort)
        if not request.goals:
            return
    if request.controls.is_fluent and (exact or len(request.holders) > 1):
        effort //= 5  # they seldom meet so much, and a fluent call owes nothing to their odds
    if request.prompt.text or not request.goals:
        yield Stage(partial(from_prompt, request, random), effort)
    if request.goals and request.prompt.starts_sentences:
        yield Stage(lambda _: around_goal(request, random), effort)


def searches_near(request: Request) -> bool:
    """Tables for a large chain take seconds. Those for a part of it bend the odds, which some calls must not."""
    controls, most = request.controls, _PART // 2 if request.goals else _PART
    return len(request.indexes.corpus.ids) > most and controls.novelty != "off" and controls.temperature > 0


def _moves(request: Request, is_near: bool) -> MoveTable:
    if not is_near:
        return MoveTable(Lookahead(request))
    near = [sentences[:_NEAR_SENTENCES] for sentences in request.steering_sentences]
    corpus, tokens = request.indexes.corpus, _PART_WITH_GOALS if request.goals else _PART
    # Of repeated sentences one will do, or they could crowd out all that leads anywhere new.
    unlike = np.flatnonzero(request.indexes.part(_is_first_copy, corpus))
    others = evenly(unlike, 1 + len(corpus) * tokens // len(corpus.ids))
    return MoveTable(Lookahead(request, distinct(np.concatenate([*near, others]))))


def _is_first_copy(corpus: Corpus) -> NDArray[np.bool_]:
    return places_in_group(corpus.sentence_prints) == 0
