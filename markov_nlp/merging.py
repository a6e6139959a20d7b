"""The rules for joining models: which may be joined, and what each then weighs."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from markov_nlp.corpus import Corpus
from markov_nlp.errors import BadValueError, InputError, Option
from markov_nlp.origins import NO_KEY
from markov_nlp.training import Settings


def without_known(corpus: Corpus, keys: set[int]) -> Corpus:
    """The corpus without the documents that have these keys."""
    origins = corpus.origins
    is_known = np.fromiter(map(keys.__contains__, origins.keys.tolist()), bool, len(origins.keys))
    return corpus.select(~origins.per_sentence(is_known)) if is_known.any() else corpus


def keys_of(corpus: Corpus) -> set[int]:
    return set(corpus.origins.keys.tolist()) - {NO_KEY}


def each_document_once(corpora: Iterable[Corpus]) -> Iterator[Corpus]:
    keys: set[int] = set()
    for corpus in corpora:
        yield without_known(corpus, keys)
        keys |= keys_of(corpus)


def check_same_tokens(first: Settings, other: Settings) -> None:
    if first.routes != other.routes:
        if first.user_dictionary != other.user_dictionary:
            difference = "different user dictionaries"
        elif first.tokenizer != other.tokenizer:
            difference = f"different tokenizers, {first.tokenizer!r} and {other.tokenizer!r}"
        else:
            difference = f"tokenizers for different languages, {first.lang!r} and {other.lang!r}"
        raise InputError(f"cannot merge models made with {difference}; train them with the same one")
    if first.keep_links != other.keep_links:
        raise InputError("cannot merge models that differ in ", Option("keep_links"), "; train them alike")


def share_out(corpora: list[Corpus], weights: list[float]) -> list[Corpus]:
    if len(weights) != len(corpora):
        raise BadValueError(Option("weights"), f" must be one number for each of {len(corpora)} models, not {weights}")
    if not all(math.isfinite(weight) and weight >= 0 for weight in weights) or not any(weights):
        raise BadValueError(Option("weights"), f" must be finite, 0 or more, and not all 0, not {weights}")
    if any(0 < weight < max(weights) * 1e-12 for weight in weights):
        raise BadValueError(Option("weights"), f" must be 0 or within a factor of 1e12 of each other, not {weights}")
    weights = [weight / max(weights) for weight in weights]
    kept = [(corpus, weight) for corpus, weight in zip(corpora, weights, strict=True) if weight]
    sentences = sum(len(corpus) for corpus, _ in kept)
    return [corpus.weighted(sentences * weight / sum(weights)) for corpus, weight in kept]
