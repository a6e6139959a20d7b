"""The `markov-nlp` command. docs/cli.md describes it."""

from markov_nlp.cli.entry import main

__all__ = ["main"]
