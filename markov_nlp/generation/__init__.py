"""Sentences from a chain, under the user's controls."""

from markov_nlp.generation.controls import ControlOptions, Controls
from markov_nlp.generation.generator import Generator
from markov_nlp.generation.novelty import NoveltyIndex

__all__ = ["ControlOptions", "Controls", "Generator", "NoveltyIndex"]
