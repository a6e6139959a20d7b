"""A haiku, beside generating markovify sentences until one scans; and how often the lines have the right count.

    python benchmarks/verse.py JAPANESE_TEXT [--line-breaks split] [--sheet FILE]

MeCab counts each line on its own, apart from the model's readings. `--sheet` writes both sides' poems, for rating.
"""

import argparse
import re
import time
from pathlib import Path
from statistics import mean

import fugashi
import ipadic
import jaconv
import markovify
from processes import duration, print_heading, print_row

from markov_nlp import Model

HAIKU, POEMS, PEERS_POEMS = (5, 7, 5), 100, 30
tagger = fugashi.GenericTagger(ipadic.MECAB_ARGS)


def words(text: str) -> list[tuple[str, int, bool]]:
    """Each word, its morae, and whether a line may begin with it."""
    found = []
    for word in tagger(text):
        kana = jaconv.hira2kata(word.feature[7] if len(word.feature) > 7 else word.surface)
        morae = len(re.findall("(?![ァィゥェォャュョヮ])[ァ-ヶー]", kana))
        found.append((word.surface, morae, word.feature[0] not in ("助詞", "助動詞", "記号")))
    return found


def scanned(text: str) -> list[str] | None:
    lines, left = [], 0
    for surface, morae, can_open in words(text):
        if not left and (morae or not lines):
            if len(lines) == len(HAIKU) or not can_open:
                return None
            left = HAIKU[len(lines)]
            lines.append("")
        if morae > left:
            return None
        lines[-1] += surface
        left -= morae
    return lines if len(lines) == len(HAIKU) and not left else None


def filtered(peer: markovify.Text) -> list[str]:
    while not (lines := scanned((peer.make_sentence() or "").replace(" ", ""))):
        pass
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--line-breaks", default="auto")
    parser.add_argument("--sheet", type=Path)
    options = parser.parse_args()
    model = Model.from_files(options.source, tokenizer="mecab", line_breaks=options.line_breaks)
    parsed = [[word.surface for word in tagger(text)] for text in model.corpus.texts()]
    peer = markovify.Text(None, parsed_sentences=parsed, well_formed=False).compile(inplace=True)
    sides = {"ours": lambda seed: model.verse("haiku", seed=seed), "markovify": lambda _: filtered(peer)}
    print_heading("haiku", "the first", "each after it", "right lines", "different")
    sheet = []
    for name, write in sides.items():
        poems, times = [], []
        for seed in range(POEMS if name == "ours" else PEERS_POEMS):
            started = time.perf_counter()
            poems.append(tuple(write(seed)))
            times.append(time.perf_counter() - started)
        counts = (pair for poem in poems for pair in zip(poem, HAIKU, strict=True))
        right = mean(sum(morae for _, morae, _ in words(line)) == count for line, count in counts)
        print_row(
            name, duration(times[0]), duration(mean(times[1:])), f"{right:.0%}", f"{len(set(poems))} of {len(poems)}"
        )
        sheet += [f"{name}\t{' / '.join(poem)}\n" for poem in poems]
    if options.sheet:
        options.sheet.write_text("".join(sheet), encoding="utf-8")


if __name__ == "__main__":
    main()
