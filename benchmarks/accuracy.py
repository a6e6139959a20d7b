"""Perplexity and next-token accuracy on held-out sentences.

python benchmarks/accuracy.py SOURCE... [--orders 1 2 4] [--lang ja] [--tokenizer mecab]
"""

import argparse

import numpy as np

from markov_nlp import Model
from markov_nlp.corpus import Corpus
from markov_nlp.prediction import Predictor

HELD_OUT_EVERY = 20


def hold_out(corpus: Corpus) -> tuple[Corpus, list[list[str]]]:
    """The training part, and the tokens of every 20th sentence."""
    is_held = np.arange(len(corpus)) % HELD_OUT_EVERY == 0
    spans = zip(corpus.starts[is_held], corpus.ends[is_held], strict=True)
    return corpus.select(~is_held), [[corpus.words[word] for word in corpus.ids[start:end]] for start, end in spans]


def accuracy(predictor: Predictor, sentences: list[list[str]]) -> tuple[float, float]:
    """How often a token is the first prediction, and among the first three. An unknown token is a miss."""
    first = among_three = 0
    for sentence in sentences:
        for at, token in enumerate(sentence):
            predicted = [prediction.token for prediction in predictor.top(sentence[:at], 3)]
            first += token == predicted[0]
            among_three += token in predicted
    total = sum(map(len, sentences))
    return first / total, among_three / total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", help="text files, folders or archives")
    parser.add_argument("--orders", nargs="+", type=int, default=[1, 2, 4])
    parser.add_argument("--lang")
    parser.add_argument("--tokenizer")
    parser.add_argument("--line-breaks", default="auto", help="'split' holds out whole lines of bare words")
    parser.add_argument("--markup", default="auto")
    options = vars(parser.parse_args())
    sources, orders = options.pop("sources"), options.pop("orders")

    training, held_out = hold_out(Model.from_files(sources, **options).corpus)
    if not len(training):
        parser.error("the text has only one sentence; give more")
    print(f"{training.token_count:,} training tokens, {sum(map(len, held_out)):,} held out\n")
    print("| order | perplexity | without unknown words | unknown | top-1 | top-3 |")
    print("| --- | --- | --- | --- | --- | --- |")
    for order in orders:
        predictor = Predictor(training, order)
        score, (top_1, top_3) = predictor.score(held_out), accuracy(predictor, held_out)
        print(
            f"| {order} | {score.perplexity:.1f} | {score.known_perplexity:.1f} "
            f"| {score.unknown / score.tokens:.1%} | {top_1:.1%} | {top_3:.1%} |"
        )


if __name__ == "__main__":
    main()
