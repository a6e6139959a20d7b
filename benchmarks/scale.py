"""Time and memory of training as a corpus grows tenfold.

    python benchmarks/scale.py ENGLISH_SOURCE [--times 1 3 10] [--orders 2 12]

Each further copy of the text has its rarer words respelled, so the vocabulary and the n-grams keep growing.
"""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from processes import duration, measure, megabytes, ours, print_heading, print_row

from markov_nlp.reading import read_documents

WORD = re.compile(r"\b[a-z]{3,}\b")
COMMON_WORDS = 300


def respelled(text: str, common: set[str], copy: int) -> str:
    suffix = "".join("bcdfghjklm"[int(digit)] + "o" for digit in str(copy))
    return WORD.sub(lambda word: word[0] if word[0] in common else word[0] + suffix, text) if copy else text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source")
    parser.add_argument("--times", nargs="+", type=int, default=[1, 3, 10])
    parser.add_argument("--orders", nargs="+", default=["2", "12"])
    options = parser.parse_args()
    documents = [each.text for each in read_documents(options.source)]
    counts = Counter(word for document in documents for word in WORD.findall(document))
    common = {word for word, _ in counts.most_common(COMMON_WORDS)}
    print_heading(
        "text", "tokens", "vocabulary", "order", "time", "per million tokens", "peak memory", "bytes per token"
    )
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(max(options.times)):
            with Path(folder, f"{copy:04}.txt").open("w", encoding="utf-8") as file:
                file.writelines(respelled(document, common, copy) + "\n\n" for document in documents)
            for order in options.orders if copy + 1 in options.times else ():
                (figures,) = measure(ours("stream", folder, "spacy", order))
                tokens, seconds, memory = figures["tokens"], figures["process"], figures["memory"]
                size = megabytes(sum(path.stat().st_size for path in Path(folder).iterdir()))
                times = duration(seconds), duration(seconds / tokens * 1e6)
                counted = f"{tokens:,}", f"{figures['words']:,}"
                print_row(size, *counted, order, *times, megabytes(memory), f"{memory / tokens:.0f}")


if __name__ == "__main__":
    main()
