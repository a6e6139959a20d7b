"""One sentence's controls, resolved against one chain."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation import failures
from markov_nlp.generation.constraints import Constraint, Context, constraints_for
from markov_nlp.generation.constraints.novelty import Level, Novelty
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.prompts import NO_PROMPT, find_prompt
from markov_nlp.generation.scansion import Scansion
from markov_nlp.index.lazy import Indexes
from markov_nlp.index.ngrams import Numbers, stable_order
from markov_nlp.index.walker import Walker


class Request:
    """All that a driver sees: where to begin, and constraints."""

    def __init__(
        self, indexes: Indexes, walker_at: Callable[[float], Walker], controls: Controls, strict: bool
    ) -> None:
        context = Context(controls, indexes, walker_at, NO_PROMPT, strict)
        if controls.start:
            if not (prompt := find_prompt(controls.start, indexes, context.walker, strict=strict)):
                raise failures.unknown_phrase("start", controls.start, indexes)
            context = context._replace(prompt=prompt)
        self.context, self.controls, self.indexes, self.prompt = context, controls, indexes, context.prompt
        self.lexicon = indexes.lexicon
        self.constraints = constraints_for(context)
        self.novelty = {level: Novelty(context, level) for level in Level}
        self.budgets = [each.budget for each in self.constraints if each.budget]
        self.goals = {each.goal: each for each in self.constraints if each.goal}
        self.is_steered = bool(self.goals or self.prompt.text)
        self.exact = next((budget for budget in self.budgets if 0 < budget.least == budget.most), None)
        """A budget that must be met to the unit."""
        self.effort = sum(each.effort for each in self.constraints)
        self.lenient = [each for each in self.constraints if type(each).second_chances != Constraint.second_chances]
        self.longest_walk = max(0, int(min(budget.most for budget in self.budgets if budget.counts_every_token)))
        self._scansion = controls.form and Scansion(controls.form, indexes)

    @cached_property
    def walker(self) -> Walker:
        return self.context.walker

    @cached_property
    def prompt_places(self) -> Numbers:
        """The corpus positions from which the prompt can go on."""
        chain = self.walker.occurrences
        return chain.positions[chain.rows_of(self.prompt.states)[0]]

    @cached_property
    def holders(self) -> NDArray[np.bool_]:
        """(goals and the prompt, sentences) whether a training sentence crosses it."""
        corpus = self.indexes.corpus
        places = [goal.places[:, 0] for goal in self.goals] + ([self.prompt_places] if self.prompt.text else [])
        holders = np.zeros((len(places), len(corpus)), bool)
        for holds, positions in zip(holders, places, strict=True):
            holds[corpus.ends.searchsorted(np.sort(positions))] = True
        return holders

    @cached_property
    def steering_sentences(self) -> list[Numbers]:
        """The holders of each goal and of the prompt, those that hold most of the others first."""
        missed = (~self.holders).sum(axis=0, dtype=np.int32)
        # Among equals the order is scrambled, so that the first few come from all over the corpus.
        holders = map(np.flatnonzero, self.holders)
        return [some[stable_order(missed[some] << 16 | some * 40_503 & 0xFFFF)] for some in holders]

    def keep(self, drafts: list[Draft]) -> list[Draft]:
        """Those that meet every constraint but novelty."""
        for constraint in self.constraints:
            if not (drafts := constraint.keep(drafts)):
                break
        return drafts

    def shown(self, draft: Draft) -> str:
        return "\n".join(self._scansion.lines(draft)) if self._scansion else draft.text
