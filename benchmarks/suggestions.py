"""How long a key waits for three suggestions, and what the first prediction costs.

    python benchmarks/suggestions.py SOURCE... [--tokenizer mecab] [--first-tokens 8000000]

Each SOURCE is text or a saved model. Its last sentences are held out, and typed a key at a time, Japanese in kana.
A slip replaces one letter of a long word. The first prediction is timed in a fresh process, on the SOURCEs joined.
"""

import argparse
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from processes import duration, measure, megabytes, print_heading, print_row
from timing import Figures, run_job

from markov_nlp import Model, storage
from markov_nlp.corpus import Corpus

HELD_OUT = 2_000
KEYS = 3_000


def first_prediction(path: str) -> Figures:
    model = Model.load(path)
    started = time.perf_counter()
    model.predictor.top([])
    return {"seconds": time.perf_counter() - started}


def typings(model: Model, sentences: list[str], with_slips: bool) -> Iterator[str]:
    from keystrokes import words_of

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
    parser.add_argument("--first-tokens", type=int, default=8_000_000)
    options = parser.parse_args()
    models = {
        path: Model.load(path) if storage.is_model_file(path) else Model.from_files(path, tokenizer=options.tokenizer)
        for path in options.sources
    }
    print_heading("text", "tokens", "keys", "median", "95th percentile", "99th", "first call")
    for path, model in models.items():
        print_waits(Path(path).name, model)

    joined = Corpus.concatenate(each.corpus for each in models.values())
    joined = joined.select(joined.ends - np.arange(len(joined)) <= options.first_tokens)
    with TemporaryDirectory() as folder:
        Model(joined, model.analyzer).save(path := Path(folder, "joined.markov"))
        (figures,) = measure((Path(__file__), "first", path), runs=3)
    print_heading("job", "tokens", "time", "peak memory")
    print_row("first prediction", f"{joined.token_count:,}", duration(figures["seconds"]), megabytes(figures["memory"]))


if __name__ == "__main__":
    run_job({"first": first_prediction}) if sys.argv[1:2] == ["first"] else main()
