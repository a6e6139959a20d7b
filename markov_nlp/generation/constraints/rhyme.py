"""Lines of a poem that have the same letter end in the same sound, but not in the same word.

Two rhymes differ in sound. A line whose letter no other has is free.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from markov_nlp.generation.constraints.protocol import Constraint, Context, PathConstraint
from markov_nlp.generation.forms import FREE, Form
from markov_nlp.generation.scansion import BEFORE_THE_POEM, Place, Scansion
from markov_nlp.index.readings import RHYMING_MORAE
from markov_nlp.text.scripts import fold_letters


class Ending(NamedTuple):
    sound: str
    word: str


class Progress(NamedTuple):
    place: Place
    endings: tuple[Ending, ...]
    """Of each line that has begun, as far as it goes."""


def constraints(context: Context) -> Iterator[Constraint]:
    if context.controls.form and context.controls.form.rhyme:
        yield Rhyme(context.controls.form, context)


class Rhyme(PathConstraint):
    start = Progress(BEFORE_THE_POEM, ())

    def __init__(self, form: Form, context: Context) -> None:
        indexes, scheme = context.indexes, form.rhyme
        self._scansion, self._readings, self._words = Scansion(form, indexes), indexes.readings, indexes.corpus.words
        self._by_morae = indexes.settings.lang == "ja"
        self._scheme = scheme

    def step(self, state: Progress, position: int) -> Progress | None:
        if (place := self._scansion.step(state.place, position)) is None:
            return None
        if place.rhyme is None and not self._readings.beats[place.word]:
            return Progress(place, state.endings)
        earlier, so_far = state.endings[: place.line], state.endings[place.line :] or (Ending("", ""),)
        ending = self._ending(place, so_far[0])
        if not place.left and not all(map(partial(self._fits, place.line, ending), range(place.line), earlier)):
            return None
        return Progress(place, (*earlier, ending))

    def _ending(self, place: Place, before: Ending) -> Ending:
        word, sound = self._words[place.word], self._readings.rhymes[place.word]
        if place.rhyme is not None:
            return Ending(place.rhyme, before.word + word)
        # A Japanese rhyme may span words.
        return Ending((before.sound + sound)[-RHYMING_MORAE:] if self._by_morae and sound else sound, word)

    def _fits(self, line: int, ending: Ending, other_line: int, other: Ending) -> bool:
        letter, other_letter = self._scheme[line], self._scheme[other_line]
        if FREE in (letter, other_letter):
            return True
        if letter == other_letter:
            return ending.sound == other.sound != "" and fold_letters(ending.word) != fold_letters(other.word)
        return ending.sound != other.sound or 1 in (self._scheme.count(letter), self._scheme.count(other_letter))
