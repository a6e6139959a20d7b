"""Sentences from a chain, under the user's controls.

Read `generator`, `plan` and `selection` first. They ask `proposals` (with `bulk`) and then `search` (with `guide` and
`moves`) for drafts. The other modules each answer one question about a phrase, a prompt or a draft.
"""

from markov_nlp.generation.controls import ControlOptions, Controls
from markov_nlp.generation.generator import Generator
from markov_nlp.index.overlaps import NoveltyIndex

__all__ = ["ControlOptions", "Controls", "Generator", "NoveltyIndex"]
