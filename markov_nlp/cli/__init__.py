"""The `markov-nlp` command."""

from markov_nlp.cli.entry import main

__all__ = ["main"]
