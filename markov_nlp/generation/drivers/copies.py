"""Drafts that take no walking. They are finite, so their effort counts as none."""

import numpy as np

from markov_nlp.generation.drafts import write
from markov_nlp.generation.drivers import Proposals
from markov_nlp.generation.request import Request
from markov_nlp.index.ngrams import Numbers, distinct, ranges
from markov_nlp.index.walker import Random
from markov_nlp.text.sentences import ends_sentence


def prompt_alone(request: Request) -> Proposals:
    """A prompt that is a whole sentence needs nothing more, even if the chain has only seen its like go on."""
    settings, prompt = request.indexes.settings, request.prompt
    if prompt.text and ends_sentence(prompt.text, settings.lang, settings.abbreviations):
        yield [write([], request.lexicon, prompt)], 0


def from_corpus(request: Request, random: Random) -> Proposals:
    """The training sentences that might meet the constraints."""
    corpus = request.indexes.corpus
    for sentence in sorted(_hopeful(request).tolist(), key=lambda _: random()):
        yield [write(range(corpus.starts[sentence], corpus.ends[sentence]), request.lexicon)], 0


def _hopeful(request: Request) -> Numbers:
    corpus, text = request.indexes.corpus, request.controls.start
    sentences = np.flatnonzero(request.holders[: len(request.goals)].all(axis=0))
    if text:
        # Budgets count from the end of the prompt, so they cannot be used here.
        firsts = distinct(request.lexicon.first_words[sentences]).tolist()
        can_begin = [word for word in firsts if text.startswith(corpus.words[word][: len(text)])]
        return sentences[np.isin(request.lexicon.first_words[sentences], can_begin)]
    for cost, least, most, _ in request.budgets:
        starts, stops = corpus.starts[sentences], corpus.ends[sentences]
        totals = np.diff(np.cumsum(cost(ranges(starts, stops)))[np.cumsum(stops - starts) - 1], prepend=0)
        sentences = sentences[(least <= totals) & (totals <= most)]
    return sentences
