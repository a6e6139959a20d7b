"""F1 of the sentence boundaries inside paragraphs.

    python benchmarks/boundaries.py GOLD.json --lang en

The file is a list of paragraphs, each a list of its sentences.
"""

import argparse
import json
from itertools import accumulate
from pathlib import Path

from markov_nlp import split_sentences


def inner_boundaries(sentences: list[str]) -> set[int]:
    """Counted in characters other than white space."""
    return set(accumulate(sum(map(len, sentence.split())) for sentence in sentences[:-1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--lang", required=True)
    options = parser.parse_args()
    right = found = wanted = 0
    for sentences in json.loads(options.gold.read_text(encoding="utf-8")):
        paragraph = ("" if options.lang == "ja" else " ").join(sentences)
        ours, gold = inner_boundaries(split_sentences(paragraph, options.lang)), inner_boundaries(sentences)
        right, found, wanted = right + len(ours & gold), found + len(ours), wanted + len(gold)
    print(f"precision {right / found:.4f}, recall {right / wanted:.4f}, F1 {2 * right / (found + wanted):.4f}")


if __name__ == "__main__":
    main()
