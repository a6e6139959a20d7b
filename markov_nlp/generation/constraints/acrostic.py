"""The lines of a poem begin with the letters or kana of a word."""

from collections.abc import Iterator

from markov_nlp.generation import failures
from markov_nlp.generation.constraints.protocol import Constraint, Context, PathConstraint
from markov_nlp.generation.forms import Form
from markov_nlp.generation.scansion import BEFORE_THE_POEM, Place, Scansion
from markov_nlp.index.kana import to_katakana


def constraints(context: Context) -> Iterator[Constraint]:
    if context.controls.form and context.controls.form.acrostic:
        yield Acrostic(context.controls.form, context)


class Acrostic(PathConstraint):
    start = BEFORE_THE_POEM

    def __init__(self, form: Form, context: Context) -> None:
        self._scansion, self._readings = Scansion(form, context.indexes), context.indexes.readings
        self._wanted = [to_katakana(letter.lower()) for letter in form.acrostic]
        openings = set(self._readings.initials[self._readings.can_open].tolist())
        for letter, wanted in zip(form.acrostic, self._wanted, strict=True):
            if wanted[0] not in openings:
                raise failures.no_initial(form, letter)

    def step(self, state: Place, position: int) -> Place | None:
        place = self._scansion.step(state, position)
        if place is None or place.line == state.line:
            return place
        wanted, readings = self._wanted[place.line], self._readings
        return (
            place
            if (readings.sounds if len(wanted) > 1 else readings.initials)[place.word].startswith(wanted)
            else None
        )
