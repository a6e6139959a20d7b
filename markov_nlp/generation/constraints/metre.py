"""Each line of a poem has its count of morae or syllables."""

from collections.abc import Iterator

import numpy as np

from markov_nlp.corpus import Corpus
from markov_nlp.generation.constraints.protocol import Budget, Constraint, Context, PathConstraint
from markov_nlp.generation.forms import MOST_BEATS, MOST_LINES, Form
from markov_nlp.generation.goals import renumbered
from markov_nlp.generation.scansion import BEFORE_THE_POEM, Place, Scansion
from markov_nlp.index.ngrams import Numbers
from markov_nlp.index.readings import UNKNOWN, Readings

_TOO_MANY = MOST_LINES * MOST_BEATS + 1


def constraints(context: Context) -> Iterator[Constraint]:
    if context.controls.form:
        yield Metre(context.controls.form, context)


class Metre(PathConstraint):
    start = BEFORE_THE_POEM

    def __init__(self, form: Form, context: Context) -> None:
        self._scansion = Scansion(form, context.indexes)
        total = sum(form.counts)
        self.budget = Budget(
            context.indexes.part(_Beats, context.indexes.readings, context.indexes.corpus), total, total
        )

    def step(self, state: Place, position: int) -> Place | None:
        return self._scansion.step(state, position)

    def may_end(self, state: Place) -> bool:
        return self._scansion.is_whole(state)


class _Beats:
    """What the token at each position adds to a line; too many where that is not known."""

    def __init__(self, readings: Readings, corpus: Corpus) -> None:
        self._by_word, self._corpus = np.where(readings.beats == UNKNOWN, _TOO_MANY, readings.beats), corpus
        joints = sorted((word << 32 | before, beats) for (before, word), (beats, _) in readings.joined.items())
        self._joints = np.array([joint for joint, _ in joints], np.int64)
        self._by_joint = np.array([_TOO_MANY if beats == UNKNOWN else beats for _, beats in joints])
        self._may_be_joined = np.bincount(self._joints >> 32, minlength=len(corpus.words)) > 0

    def __call__(self, positions: Numbers) -> Numbers:
        ids, words = self._corpus.ids, self._corpus.ids[positions]
        beats, endings = self._by_word[words], np.nonzero(self._may_be_joined[words])
        if len(at := positions[endings]):
            joints = renumbered(ids[at].astype(np.int64) << 32 | ids[at - 1], self._joints)
            beats[endings] = np.where(
                (joints >= 0) & (self._corpus.gaps[at] == 0), self._by_joint[joints], beats[endings]
            )
        return beats
