"""What steering costs, in unsteered markovify sentences.

    python benchmarks/steering.py FOLDER_OR_FILE [--tokenizer NAME]

Each set of controls is taken from a training sentence, so it can be met, and is used once.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from random import Random
from statistics import median, quantiles
from typing import Any

import markovify
from processes import duration, print_heading, print_row
from timing import seconds_each

from markov_nlp import Model
from markov_nlp.text.brackets import is_balanced

CALLS = 100


def sentences(model: Model) -> Iterator[tuple[str, list[str]]]:
    """Training sentences of a usual length, with their words."""
    corpus, random = model.corpus, Random(0)
    while True:
        number = random.randrange(len(corpus))
        text, ids = corpus.text(number), corpus.ids[corpus.starts[number] : corpus.ends[number]].tolist()
        words = [corpus.words[word] for word in ids if corpus.words[word].isalpha()]
        if len(words) >= 6 and len(text) <= 140 and text.startswith(words[0]) and is_balanced(text):
            yield text, words


def control_sets(model: Model) -> dict[str, Callable[[str, list[str]], dict[str, Any]]]:
    counts, random = model.frequencies(), Random(1)

    def several(text: str, words: list[str]) -> dict[str, Any]:
        edge = random.choice([{"start": words[0]}, {"end": words[-1]}])
        return {"contains": random.sample(words[1:-1], 2), "max_chars": len(text), **edge}

    return {
        "`contains`, a sentence's rarest word": lambda _, words: {"contains": min(words, key=counts.__getitem__)},
        "`start`, its first word": lambda _, words: {"start": words[0]},
        "two `contains` words, `start` or `end`, and `max_chars`": several,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--tokenizer")
    options = parser.parse_args()
    model = Model.from_files(options.source, tokenizer=options.tokenizer)
    corpus = model.corpus
    spans = zip(corpus.starts.tolist(), corpus.ends.tolist(), strict=True)
    parsed = [[corpus.words[word] for word in corpus.ids[start:end].tolist()] for start, end in spans]
    peer = markovify.Text(None, parsed_sentences=parsed, well_formed=False).compile(inplace=True)
    unit = seconds_each(lambda _: peer.make_sentence())
    model.generate(contains=corpus.words[1])
    print_heading(f"one markovify sentence takes {duration(unit)}", "median", "95th percentile", "new")
    for name, controls_for in control_sets(model).items():
        times, new = [], 0
        for seed, (text, words) in zip(range(CALLS), sentences(model), strict=False):
            controls, started = controls_for(text, words), time.perf_counter()
            new += model.generate(seed=seed, **controls) != text
            times.append(time.perf_counter() - started)
        cells = (f"{duration(each)}, {each / unit:.2g} of them" for each in (median(times), quantiles(times, n=20)[-1]))
        print_row(name, *cells, f"{new / CALLS:.0%}")


if __name__ == "__main__":
    main()
