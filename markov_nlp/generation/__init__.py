"""Sentences from a chain, under the user's controls.

`request` turns the controls into `constraints`, the `drivers` propose drafts, and `selection` judges and chooses.
"""

from markov_nlp.generation.controls import ControlOptions, Controls
from markov_nlp.generation.generator import Generator

__all__ = ["ControlOptions", "Controls", "Generator"]
