"""What a bot's upkeep costs: updates, one member's voice, a history, a ban list, and room in the file.

    python benchmarks/bots.py LARGE_FOLDER [--tokenizer NAME]

The posts are the folder's sentences, two to a post, with made-up ids, times and 50 authors.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from processes import cli, duration, measure, print_heading, print_row
from timing import seconds_each

from markov_nlp import Model

AUTHORS, HISTORY, BANNED = 50, 100_000, 10_000


def seconds(call: Callable[[], object], runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return median(times)


def print_share(job: str, part: float, whole: float, show: Callable[[float], str] = duration) -> None:
    print_row(job, show(part), show(whole), f"{part / whole:.2f}")


def write_lines(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return path


def update(job: str, lines: list[str], path: Path, tokenizer: str | None) -> Model:
    """Learn the last 1% of the lines, from a file of their own and from one that overlaps all the rest."""
    cut, saved = len(lines) * 99 // 100, path.with_suffix(".markov")
    old = Model.from_files(write_lines(path, lines[:cut]), tokenizer=tokenizer).to_bytes()

    def learn() -> None:
        model = Model.from_bytes(old)
        model.learn_files(path)
        model.save(saved)

    write_lines(path, lines)
    training = seconds(lambda: Model.from_files(path, tokenizer=tokenizer).save(saved))
    print_share(f"{job}: load, learn the whole file grown by 1%, save; training", seconds(learn), training)
    write_lines(path, lines[cut:])
    print_share(f"{job}: load, learn the new 1% alone, save; training", seconds(learn, 3), training)
    return Model.load(saved)


def print_growth(job: str, model: Model) -> None:
    bare = Model(replace(model.corpus, given_origins=None), model.analyzer)
    sizes = len(model.to_bytes()), len(bare.to_bytes())
    print_share(f"{job}: file size with origins; without", *sizes, lambda size: f"{size / 1e6:.2f} MB")


def lists(model: Model, folder: Path) -> None:
    random = Random(0)
    posted = set(model.generate_many(HISTORY, seed=0))
    others = set(model.generate_many(HISTORY, seed=0, fluent=False))
    words = [word for word in model.corpus.words[1000:] if word.isalpha() and len(word) > 1]
    banned = [" ".join(random.sample(words, 1 + at % 2)) for at in range(BANNED)]

    def warm(**controls: object) -> float:
        """The first passes also rank shards."""
        return min(seconds_each(lambda _: model.generate(**controls), 1) for _ in range(4))

    plain = warm()
    print_share("a sentence with a history of its own lines; without", warm(avoid=posted), plain)
    print_share("with a history of plain walks; without", warm(avoid=others), plain)
    print_share("with the ban list; without", warm(exclude=banned), plain)
    model.save(saved := folder / "books.markov")
    plain_run, history_run, banned_run = measure(
        cli("generate", saved),
        cli("generate", saved, "--history", write_lines(folder / "posted.txt", list(posted))),
        cli("generate", saved, "--exclude-file", write_lines(folder / "banned.txt", banned)),
        runs=3,
    )
    print_share("`generate --history`; without", history_run["process"], plain_run["process"])
    print_share("`generate --exclude-file`; without", banned_run["process"], plain_run["process"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source")
    parser.add_argument("--tokenizer")
    options = parser.parse_args()
    books = Model.from_files(options.source, tokenizer=options.tokenizer)
    sentences = books.corpus.texts()
    texts = [" ".join(sentences[at : at + 2]) for at in range(0, len(sentences), 2)]
    posts = [
        json.dumps({"id": str(10**18 + at), "author": f"member{at % AUTHORS}", "time": at, "text": text})
        for at, text in enumerate(texts)
    ]
    print_heading("job; beside", "job", "beside", "ratio")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = update("posts", posts, folder / "posts.jsonl", options.tokenizer)
        update("plain text", texts, folder / "lines.txt", options.tokenizer)
        training = seconds(lambda: Model.train(texts[::AUTHORS], tokenizer=options.tokenizer), 3)
        print_share(
            "`select` one author; training on them", seconds(lambda: model.select(author="member0"), 9), training
        )
        print_growth("books", books)
        print_growth("posts", model)
        lists(books, folder)


if __name__ == "__main__":
    main()
