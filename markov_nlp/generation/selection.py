"""From drafts to sentences: the newest kind that can be found, each once while others remain."""

from collections.abc import Iterable, Iterator

from markov_nlp.generation import failures
from markov_nlp.generation.calls import Call
from markov_nlp.generation.constraints.callers_choice import CallersChoice
from markov_nlp.generation.constraints.novelty import Level
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.drivers import Demand
from markov_nlp.generation.drivers.copies import from_corpus
from markov_nlp.generation.request import Request
from markov_nlp.generation.stages import Stage, StagesFor

_MOST_SAVED_EFFORT = 150_000
_MOST_PASSED_OVER = 5_000


class Selection:
    def __init__(self, request: Request, controls: Controls, stages: StagesFor, call: Call, wanted: int) -> None:
        """`wanted` is how many sentences the caller will take, which decides how they are best made."""
        self._request, self._controls, self._stages, self._call, self._wanted = request, controls, stages, call, wanted
        is_choosy = controls.lasting is not controls or controls.form
        self._choice = CallersChoice(controls, request.shown) if is_choosy else None
        self._may_repeat = controls.novelty == "off"
        self._made: dict[str, Draft] = {}
        self._passed_over: list[Draft] = []
        """Drafts that met every control but novelty, in case nothing better turns up."""

    def __iter__(self) -> Iterator[Draft]:
        """Sentences without end, or else NoSentenceError before the first."""
        controls, order, random = self._controls, self._request.indexes.order, self._call.random
        yield from self._from_chain(Level.COPY if self._may_repeat else Level.NEW)
        if not self._made:
            for draft in self._from_fallbacks():
                if controls.novelty == "require":
                    raise failures.not_new(controls, order)
                yield draft
        if not self._made:
            raise failures.unmet(controls, order)
        while True:
            yield from sorted(self._made.values(), key=lambda _: random())

    def _from_chain(self, level: Level) -> Iterator[Draft]:
        return self._sift(self._stages(self._request, self._call, level, self._has_fallback), level)

    def _has_fallback(self) -> bool:
        return bool(self._made or (self._passed_over and self._controls.novelty == "prefer"))

    def _from_fallbacks(self) -> Iterator[Draft]:
        """With nothing new in reach: variants, or failing those, copies."""
        request, drafts = self._request, self._passed_over
        for level in (Level.VARIANT, Level.COPY):
            yield from self._sift([Stage(lambda _: (([draft], 0) for draft in drafts.copy()))], level)
            if self._made:
                yield from self._from_chain(level)
                break
        if level == Level.COPY:
            yield from self._sift([Stage(lambda _: from_corpus(request, self._call.random))], level)

    def _sift(self, stages: Iterable[Stage], level: Level) -> Iterator[Draft]:
        """Accept each stage's drafts until the effort allowed is spent. Each success earns the allowance again."""
        made, call = self._made, self._call
        for driver, allowance in stages:
            if allowance and call.effort_left < 0:
                return
            demand, patience = Demand(self._wanted), allowance
            for drafts, effort in driver(demand):
                effort += self._request.effort * len(drafts) * bool(allowance)
                patience -= effort
                call.effort_left -= effort
                demand.proposed += len(drafts)
                for draft in self._judge(drafts, level):
                    if self._may_repeat or draft.text not in made:
                        made[draft.text] = draft
                        demand.wanted = self._wanted = self._wanted - 1
                        demand.taken += 1
                        patience = min(max(patience, 0) + allowance, max(allowance, _MOST_SAVED_EFFORT))
                        yield draft
                if patience < 0 or (allowance and call.effort_left < 0):
                    break

    def _judge(self, drafts: list[Draft], level: Level) -> list[Draft]:
        if not (drafts := self._request.keep(drafts)):
            return drafts
        if self._choice:
            drafts = self._choice.keep(drafts)
        new = self._request.novelty[level].keep(drafts)
        if not (new or self._made) and len(self._passed_over) < _MOST_PASSED_OVER:
            self._passed_over += drafts
        return new
