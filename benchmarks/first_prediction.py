"""The time and memory that a large model takes to make its first prediction, in a fresh process.

    python benchmarks/first_prediction.py SOURCE... [--tokenizer mecab] [--tokens 8000000]

Each SOURCE is text or a saved model. They are joined, and cut to size. The peak memory is the whole process's.
"""

import argparse
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import duration, measure, megabytes, print_heading, print_row
from timing import Figures, run_job


def prepare(path: str, tokens: str, tokenizer: str, *sources: str) -> Figures:
    """In a process of its own, since a child's peak memory starts at its parent's."""
    import numpy as np
    from suggestions import model_of

    from markov_nlp import Model
    from markov_nlp.corpus import Corpus

    models = [model_of(source, tokenizer or None) for source in sources]
    joined = Corpus.concatenate(model.corpus for model in models)
    joined = joined.select(joined.ends - np.arange(len(joined)) <= int(tokens))
    Model(joined, models[0].analyzer).save(path)
    return {"tokens": joined.token_count}


def predict(path: str) -> Figures:
    from markov_nlp import Model

    model = Model.load(path)
    started = time.perf_counter()
    model.predictor.top([])
    return {"seconds": time.perf_counter() - started}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--tokenizer", default="", help="for the sources that are text")
    parser.add_argument("--tokens", type=int, default=8_000_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        path = Path(folder, "joined.markov")
        (made,) = measure((Path(__file__), "prepare", path, options.tokens, options.tokenizer, *options.sources))
        (first,) = measure((Path(__file__), "predict", path), runs=3)
    print_heading("job", "tokens", "time", "peak memory")
    print_row("first prediction", f"{made['tokens']:,}", duration(first["seconds"]), megabytes(first["memory"]))


if __name__ == "__main__":
    if sys.argv[1:2] in (["prepare"], ["predict"]):
        run_job({"prepare": prepare, "predict": predict})
    else:
        main()
