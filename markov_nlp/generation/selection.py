"""From drafts to sentences: the newest kind that can be found, each once while others remain."""

from collections.abc import Callable, Iterator
from itertools import islice

from markov_nlp.generation import failures
from markov_nlp.generation.bulk import sentences_in_bulk
from markov_nlp.generation.guide import Guide
from markov_nlp.generation.plan import Draft, Novelty, Plan, Sentence
from markov_nlp.generation.proposals import Proposals, around_goal, from_corpus, from_opening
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
        self._wanted = wanted
        self._plan, self._guide_for, self._random = plan, guide_for, random
        self._made: dict[str, Sentence] = {}
        self._repeats = plan.controls.novelty == "off"
        self._least = Novelty.COPY if self._repeats else Novelty.NEW
        self._passed_over: list[Draft] = []
        """Drafts that were not new enough. They are looked at only if nothing better turns up."""

    def __iter__(self) -> Iterator[Sentence]:
        """Sentences without end, or else NoSentenceError before the first."""
        controls, order = self._plan.controls, self._plan.walker.occurrences.order
        yield from self._from_chain()
        if not self._made:
            for sentence in self._from_fallbacks():
                if controls.novelty == "require":
                    raise failures.not_new(controls, order)
                yield sentence
        if not self._made:
            raise failures.unmet(controls, order)
        made = list(self._made.values())
        while True:
            yield from sorted(made, key=lambda _: self._random())

    def _from_chain(self) -> Iterator[Sentence]:
        plan, random = self._plan, self._random
        if plan.controls.temperature:
            if not (plan.controls.start or plan.goals):
                yield from self._in_bulk()
            effort = min(_WALK_EFFORT, 2_000 + 20 * len(plan.corpus.ids))
            if plan.controls.start or not plan.goals:
                yield from self._sift(from_opening(plan, random), effort)
            if plan.goals and plan.opening.starts_sentences:
                yield from self._sift(around_goal(plan, random), effort)
        fallbacks = filter(plan.text_if_met, self._passed_over if plan.controls.novelty == "prefer" else ())
        can_fall_back = len(list(islice(fallbacks, _ENOUGH_FALLBACKS)))
        if can_fall_back == _ENOUGH_FALLBACKS and not self._made and plan.walker.occurrences.state_count > _LARGE_CHAIN:
            # The controls are easy and only novelty is wanting, which passes over a large chain would seldom mend.
            return
        proposals = Search(self._guide_for(plan), random).proposals()
        effort = _SEARCH_EFFORT_WITH_FALLBACK if can_fall_back or self._made else _SEARCH_EFFORT
        yield from self._sift(proposals, effort)

    def _in_bulk(self) -> Iterator[Sentence]:
        """Batches of walks, for as long as many sentences are wanted and the batches yield well."""
        success_rate = 0.5
        while self._wanted >= _FEWEST_IN_BULK and success_rate > _LEAST_BULK_SUCCESS:
            walks, wanted_before = min(_MOST_IN_BULK, int(self._wanted / success_rate)), self._wanted
            for sentence in sentences_in_bulk(self._plan, walks, self._random):
                if self._repeats or sentence.text not in self._made:
                    self._made[sentence.text] = sentence
                    self._wanted -= 1
                    yield sentence
            success_rate = (wanted_before - self._wanted) / walks

    def _from_fallbacks(self) -> Iterator[Sentence]:
        """With nothing new in reach: variants, or failing those, copies."""
        drafts = self._passed_over.copy()
        for self._least in (Novelty.VARIANT, Novelty.COPY):
            yield from self._sift(((draft, 0) for draft in drafts), 0)
            if self._made:
                yield from self._from_chain()
                break
        if self._least == Novelty.COPY:
            yield from self._sift(from_corpus(self._plan, self._random), 0)

    def _sift(self, proposals: Proposals, allowance: int) -> Iterator[Sentence]:
        """Accept drafts until the effort allowed is spent. Each success earns the allowance again."""
        patience = allowance
        for draft, effort in proposals:
            patience -= effort
            text = draft and self._accept(draft)
            if draft and text and (self._repeats or text not in self._made):
                sentence = self._made[text] = Sentence(text, len(draft.ids))
                patience = min(patience + allowance, max(allowance, _MOST_SAVED_EFFORT))
                yield sentence
            elif patience < 0:
                return

    def _accept(self, draft: Draft) -> str | None:
        plan = self._plan
        if self._least == Novelty.COPY or plan.novelty(draft, self._least) >= self._least:
            return plan.text_if_met(draft)
        if not self._made:
            self._passed_over.append(draft)
        return None
