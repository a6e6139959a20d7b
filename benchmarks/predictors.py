"""A top-3 prediction from a million tokens, beside nltk.lm and tokengrams.

    pip install nltk tokengrams
    python benchmarks/predictors.py ENGLISH_SOURCE

All three are smoothed trigram models of the same tokens. Only our time includes tokenizing the typed text.
"""

import argparse

import numpy as np
from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline
from processes import duration, print_heading, print_row
from timing import seconds_each
from tokengrams import InMemoryIndex

from markov_nlp import Model
from markov_nlp.corpus import Corpus

TOKENS = 1_000_000
QUERIES = 2_000


def sentences_of(corpus: Corpus) -> list[list[str]]:
    spans = zip(corpus.starts, corpus.ends, strict=True)
    return [[corpus.words[word] for word in corpus.ids[start:end].tolist()] for start, end in spans]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source")
    whole = Model.from_files(parser.parse_args().source)
    is_learned = whole.corpus.ends - np.arange(len(whole.corpus)) <= TOKENS
    corpus, unseen = whole.corpus.select(is_learned), sentences_of(whole.corpus.select(~is_learned))
    halves = (words[: len(words) // 2] for words in unseen if len(words) > 3)
    typed = [words for words in halves if all(word in corpus.index for word in words[-2:])][:QUERIES]
    if len(typed) < QUERIES:
        parser.error("give well over a million tokens")

    model = Model(corpus, whole.analyzer)
    index = InMemoryIndex(corpus.ids.tolist(), vocab=len(corpus.words))
    index.estimate_deltas(3)
    kneser_ney = KneserNeyInterpolated(3)
    kneser_ney.fit(*padded_everygram_pipeline(3, sentences_of(corpus)))
    calls = {
        "`predict`, top 3": lambda at: model.predict(" ".join(typed[at])),
        "tokengrams, smoothed next token": lambda at: index.get_smoothed_probs(
            [corpus.index[word] for word in typed[at][-2:]]
        ),
        "`nltk.lm`, one word's probability": lambda at: kneser_ney.score(corpus.words[at + 1], typed[at][-2:]),
    }
    times = {name: seconds_each(call, most=QUERIES - 1) for name, call in calls.items()}
    print_heading("query", "time", "against ours")
    for name, seconds in times.items():
        print_row(name, duration(seconds), f"{seconds / times['`predict`, top 3']:,.0f}x")
    print(f"\nA top 3 from nltk.lm needs the probability of all {len(corpus.words):,} words.")


if __name__ == "__main__":
    main()
