"""The `markov` pipeline component and a Janome tokenizer for spaCy, both found by entry point."""

from markov_nlp.spacy_plugin.factories import create_janome_tokenizer, make_markov

__all__ = ["create_janome_tokenizer", "make_markov"]
