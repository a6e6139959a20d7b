import pytest

from markov_nlp.chain import Chain
from markov_nlp.corpus import Corpus
from markov_nlp.index.occurrences import Occurrences


@pytest.fixture(scope="session")
def text_chain():
    """Makes the chain of some sentences, each a string of words or a list of tokens."""

    def make(*sentences, order=1, total_weight=None):
        tokens = (sentence.split() if isinstance(sentence, str) else sentence for sentence in sentences)
        corpus = Corpus.from_sentences([(token, " ") for token in sentence] for sentence in tokens)
        if total_weight:
            corpus = corpus.weighted(total_weight)
        return Chain(Occurrences(corpus.ids, order, corpus.position_weights), corpus.words, marked=True)

    return make
