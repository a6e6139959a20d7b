"""From drafts to sentences: the newest kind that can be found, each once while others remain."""

from collections.abc import Callable, Iterable, Iterator

from markov_nlp.generation import failures
from markov_nlp.generation.bulk import sentences_in_bulk
from markov_nlp.generation.guide import Guide
from markov_nlp.generation.plan import Draft, Novelty, Plan, Sentence
from markov_nlp.generation.proposals import around_goal, from_corpus, from_opening, prompt_alone
from markov_nlp.generation.search import STEP_EFFORT, Search
from markov_nlp.generation.walker import Random

# Effort is counted in steps, never in seconds, so that a seed gives the same text on any machine.
_WALK_EFFORT = 30_000
_SEARCH_EFFORT = 30_000 * STEP_EFFORT
_SEARCH_EFFORT_WITH_FALLBACK = 2_000 * STEP_EFFORT
_MOST_SAVED_EFFORT = 150_000
_FEWEST_IN_BULK, _MOST_IN_BULK = 60, 6_000
_LEAST_BULK_SUCCESS = 0.01
_ENOUGH_FALLBACKS = 5
_LARGE_CHAIN = 100_000


class Selection:
    """Free walks come first: keeping those that meet the controls leaves the chain's odds exact."""

    def __init__(self, plan: Plan, guide_for: Callable[[Plan], Guide], random: Random, wanted: int) -> None:
        """`wanted` is how many sentences the caller will take, which decides how they are best made."""
        self._plan, self._guide_for, self._random, self._wanted = plan, guide_for, random, wanted
        self._may_repeat = plan.controls.novelty == "off"
        self._made: dict[str, Sentence] = {}
        self._passed_over: list[Draft] = []
        """Drafts that met every control but novelty, in case nothing better turns up."""

    def __iter__(self) -> Iterator[Sentence]:
        """Sentences without end, or else NoSentenceError before the first."""
        controls, order = self._plan.controls, self._plan.walker.occurrences.order
        yield from self._from_chain(Novelty.COPY if self._may_repeat else Novelty.NEW)
        if not self._made:
            for sentence in self._from_fallbacks():
                if controls.novelty == "require":
                    raise failures.not_new(controls, order)
                yield sentence
        if not self._made:
            raise failures.unmet(controls, order)
        while True:
            yield from sorted(self._made.values(), key=lambda _: self._random())

    def _from_chain(self, least: Novelty) -> Iterator[Sentence]:
        plan, controls, random = self._plan, self._plan.controls, self._random
        if controls.temperature:
            effort = min(_WALK_EFFORT, 2_000 + 20 * len(plan.corpus.ids))
            if least != Novelty.VARIANT and not (controls.start or plan.goals):
                yield from self._in_bulk(least == Novelty.NEW)
            if controls.start or not plan.goals:
                yield from self._sift(from_opening(plan, random), least, effort)
            if plan.goals and plan.opening.starts_sentences:
                yield from self._sift(around_goal(plan, random), least, effort)
        if not self._made:
            yield from self._sift(prompt_alone(plan), least)
        if effort := self._search_effort():
            yield from self._sift(Search(self._guide_for(plan), random).proposals(), least, effort)

    def _search_effort(self) -> int:
        """Less where there is something to fall back on, and none for a second try with looser phrases."""
        plan = self._plan
        if not plan.strict:
            return 0
        if self._made:
            return _SEARCH_EFFORT_WITH_FALLBACK
        fallbacks = len(self._passed_over) if plan.controls.novelty == "prefer" else 0
        if fallbacks >= _ENOUGH_FALLBACKS and plan.walker.occurrences.state_count > _LARGE_CHAIN:
            # The controls are easy and only novelty is wanting, which passes over a large chain would seldom mend.
            return 0
        return _SEARCH_EFFORT_WITH_FALLBACK if fallbacks else _SEARCH_EFFORT

    def _in_bulk(self, must_be_new: bool) -> Iterator[Sentence]:
        """Batches of walks, for as long as many sentences are wanted and the batches yield well."""
        success_rate = 0.5
        while self._wanted >= _FEWEST_IN_BULK and success_rate > _LEAST_BULK_SUCCESS:
            walks, wanted_before = min(_MOST_IN_BULK, int(self._wanted / success_rate)), self._wanted
            for sentence in sentences_in_bulk(self._plan, walks, must_be_new, self._random):
                if self._may_repeat or sentence.text not in self._made:
                    self._made[sentence.text] = sentence
                    self._wanted -= 1
                    yield sentence
            success_rate = (wanted_before - self._wanted) / walks

    def _from_fallbacks(self) -> Iterator[Sentence]:
        """With nothing new in reach: variants, or failing those, copies."""
        drafts = [(draft, 0) for draft in self._passed_over]
        for least in (Novelty.VARIANT, Novelty.COPY):
            yield from self._sift(drafts, least)
            if self._made:
                yield from self._from_chain(least)
                break
        if least == Novelty.COPY:
            yield from self._sift(from_corpus(self._plan, self._random), least)

    def _sift(
        self, proposals: Iterable[tuple[Draft | None, int]], least: Novelty, allowance: int = 0
    ) -> Iterator[Sentence]:
        """Accept drafts until the effort allowed is spent. Each success earns the allowance again."""
        patience = allowance
        for draft, effort in proposals:
            patience -= effort
            text = draft and self._accept(draft, least)
            if draft and text and (self._may_repeat or text not in self._made):
                sentence = self._made[text] = Sentence(text, len(draft.ids))
                patience = min(patience + allowance, max(allowance, _MOST_SAVED_EFFORT))
                yield sentence
            elif patience < 0:
                return

    def _accept(self, draft: Draft, least: Novelty) -> str | None:
        text = self._plan.text_if_met(draft)
        if not text or least == Novelty.COPY or self._plan.novelty(draft, least) >= least:
            return text
        if not self._made:
            self._passed_over.append(draft)
        return None
