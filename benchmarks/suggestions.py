"""How long a key waits for three suggestions.

    python benchmarks/suggestions.py SOURCE... [--tokenizer mecab]

Each SOURCE is text or a saved model. Its last sentences are held out, and typed a key at a time, Japanese in kana.
A slip replaces one letter of a long word.
"""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from keystrokes import words_of
from processes import duration, print_heading, print_row

from markov_nlp import Model, storage

HELD_OUT = 2_000
KEYS = 3_000


def model_of(path: str, tokenizer: str | None) -> Model:
    return Model.load(path) if storage.is_model_file(path) else Model.from_files(path, tokenizer=tokenizer)


def typings(model: Model, sentences: list[str], with_slips: bool) -> Iterator[str]:
    rng = random.Random(0)
    for sentence in rng.sample(sentences, len(sentences)):
        done = ""
        for space, text, keys in words_of(sentence, model):
            if not with_slips:
                yield from (done + space + keys[:typed] for typed in range(not space, len(keys) + 1))
            elif len(keys) > 4 and keys.isascii():
                at = rng.randrange(len(keys))
                slipped = keys[:at] + rng.choice("abcdefghijklmnopqrstuvwxyz") + keys[at + 1 :]
                yield from (done + space + slipped[:typed] for typed in range(at + 1, len(keys) + 1))
            done += space + text


def seconds(model: Model, typed: str) -> float:
    started = time.perf_counter()
    model.suggest(typed)
    return time.perf_counter() - started


def print_waits(name: str, whole: Model) -> None:
    count = len(whole.corpus)
    model = Model(whole.corpus.select(np.arange(count) < count - HELD_OUT), whole.analyzer)
    unseen = [whole.corpus.text(sentence) for sentence in range(count - HELD_OUT, count)]
    is_japanese = model.settings.lang == "ja"
    first = seconds(model, "あ" if is_japanese else "a")
    for with_slips in (False,) if is_japanese else (False, True):
        keys = zip(range(KEYS), typings(model, unseen, with_slips), strict=False)
        waits = np.percentile([seconds(model, typed) for _, typed in keys], [50, 95, 99])
        size = f"{model.corpus.token_count:,}"
        print_row(name, size, "after a slip" if with_slips else "all", *map(duration, waits), duration(first))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--tokenizer", help="for the sources that are text")
    options = parser.parse_args()
    print_heading("text", "tokens", "keys", "median", "95th percentile", "99th", "first call")
    for path in options.sources:
        print_waits(Path(path).name, model_of(path, options.tokenizer))


if __name__ == "__main__":
    main()
