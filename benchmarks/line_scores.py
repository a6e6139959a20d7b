"""Scoring 100,000 lines, beside KenLM's Python module reading our own ARPA file.

    pip install kenlm
    python benchmarks/line_scores.py ENGLISH_SOURCE

The text is reduced to lines of lower-case words, since KenLM does not tokenize. Every third line is learned.
Both sides start from a saved model, in a fresh process, and write one perplexity for each line of a file.
"""

import argparse
import re
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import kenlm
from processes import cli, duration, measure, print_heading, print_row

from markov_nlp import Model, read_text
from markov_nlp.prediction import score_lines

LINES = 100_000
KENLM_SCRIPT = """
import kenlm, sys
model = kenlm.Model(sys.argv[1])
sys.stdout.writelines(f"{model.perplexity(line):.2f}\\n" for line in open(sys.argv[2], encoding="utf-8"))
"""


def timed(results) -> tuple[list[float], float]:
    started = time.perf_counter()
    return list(results), time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source")
    parts = re.split("[.!?]", read_text(parser.parse_args().source).lower())
    lines = [" ".join(words) for part in parts if (words := re.findall("[a-z]+", part))]
    model = Model.train(lines[::3], tokenizer="whitespace")
    unseen = list(islice(cycle(line for at, line in enumerate(lines) if at % 3), LINES))
    with TemporaryDirectory() as folder:
        saved, arpa, file = (Path(folder, name) for name in ("model.markov", "model.arpa", "lines.txt"))
        model.save(saved)
        model.save_arpa(arpa)
        file.write_text("\n".join(unseen), encoding="utf-8")
        whole = measure(cli("score", saved, "--file", file, "--lines"), ("-c", KENLM_SCRIPT, arpa, file), runs=3)
        theirs, their_seconds = timed(map(kenlm.Model(str(arpa)).perplexity, unseen))
    ours, our_seconds = timed(each.perplexity for each in score_lines(model.predictor, model.analyzer, unseen))
    print_heading(f"{LINES:,} lines", "ours", "KenLM", "our speed against KenLM's")
    rows = {"whole process": [side["process"] for side in whole], "model loaded": [our_seconds, their_seconds]}
    for name, times in rows.items():
        print_row(name, *map(duration, times), f"{times[1] / times[0]:.2f}x")
    difference = max(abs(a / b - 1) for a, b in zip(ours, theirs, strict=True))
    print(f"\n{model.corpus.token_count:,} tokens learned. The perplexities differ by at most {difference:.4%}.")


if __name__ == "__main__":
    main()
