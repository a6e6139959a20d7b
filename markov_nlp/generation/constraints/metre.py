"""Each line of a poem has its count of morae or syllables."""

from collections.abc import Iterator

import numpy as np

from markov_nlp.generation.constraints.protocol import Budget, Constraint, Context, PathConstraint
from markov_nlp.generation.forms import Form
from markov_nlp.generation.scansion import BEFORE_THE_POEM, Place, Scansion
from markov_nlp.index.readings import UNKNOWN


def constraints(context: Context) -> Iterator[Constraint]:
    if context.controls.form:
        yield Metre(context.controls.form, context)


class Metre(PathConstraint):
    start = BEFORE_THE_POEM

    def __init__(self, form: Form, context: Context) -> None:
        self._scansion = Scansion(form, context.indexes)
        readings, ids, total = context.indexes.readings, context.indexes.corpus.ids, sum(form.counts)
        costs = np.where(readings.beats == UNKNOWN, total + 1, readings.beats)
        # The end of a contraction has no reading alone, and seldom adds a beat.
        endings = [word for (_, word), (beats, _) in readings.joined.items() if beats != UNKNOWN]
        costs[endings] *= readings.beats[endings] != UNKNOWN
        self.budget = Budget(lambda positions: costs[ids[positions]], total, total)

    def step(self, state: Place, position: int) -> Place | None:
        return self._scansion.step(state, position)

    def may_end(self, state: Place) -> bool:
        return self._scansion.is_whole(state)
