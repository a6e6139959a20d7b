"""markov_nlp beside markovify, each in fresh processes, on the same cleaned text.

    python benchmarks/compare.py --ja NOVEL --en NOVEL [--ja-large FOLDER] [--en-large FOLDER] [--only SECTION]

Each path is a file, folder or archive. The tables are Markdown; a ratio above 1 is in our favour.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from processes import cli, duration, measure, megabytes, ours, peer, print_heading, print_row

from markov_nlp.reading import read_documents

ONE_SENTENCE = {"ja": "猫が縁側で昼寝をしている。", "en": "The cat is asleep on the porch."}
LANGUAGES = {"ja": "Japanese", "en": "English"}


class Text(NamedTuple):
    lang: str
    size: str
    path: Path
    source: Path

    def __str__(self) -> str:
        return f"{LANGUAGES[self.lang]}, {self.size}"

    @property
    def tokenizer(self) -> str:
        """Janome would take minutes on a large text."""
        return "spacy" if self.lang == "en" else "mecab" if self.size == "large" else "janome"


def print_comparison(job: str, mine: float, theirs: float, show: Callable[[float], str] = duration) -> None:
    ratio = theirs / mine
    print_row(job, show(mine), show(theirs), f"{ratio:,.{2 if ratio < 3 else 1 if ratio < 30 else 0}f}x")


def training(texts: list[Text], runs: int) -> None:
    print_heading("train, then one sentence", "ours", "markovify", "ratio")
    for text in texts:
        job = (text.path, text.tokenizer)
        ways = {"`Model`": ours("train", *job), "`generate()`": ours("train_by_function", *job)}
        ways["CLI"] = cli("generate", text.path, "--tokenizer", text.tokenizer)
        if text.tokenizer != "mecab":
            ways["spaCy pipeline"] = ours("train_by_spacy", *job)
        if text.tokenizer == "janome":
            ways["`Model` with MeCab"] = ours("train", text.path, "mecab")
        theirs, *mine = measure(peer("train", *job), *ways.values(), runs=runs)
        for way, figures in zip(ways, mine, strict=True):
            print_comparison(f"{text}, {text.tokenizer}: {way}", figures["process"], theirs["process"])
        if (text.lang, text.size) == ("en", "novel"):
            sides = measure(*(side("train", text.path, "whitespace") for side in (ours, peer)), runs=3 * runs)
            print_comparison(f"{text}, whitespace: `Model`, imports aside", *(side["imports aside"] for side in sides))


def generation(texts: list[Text], runs: int) -> None:
    print_heading("time per sentence", "ours", "markovify", "ratio")
    jobs = {"one": "`model.generate()`", "function": "`generate(text)` again", "many": "`generate_many(5000)`"}
    for text in texts:
        if text.size != "one sentence":
            mine, theirs = measure(*(side("generate", text.path, text.tokenizer) for side in (ours, peer)), runs=runs)
            for key, job in (jobs | {"contains": "`contains=` a word seen once"}).items():
                print_comparison(f"{text}: {job}", mine[key], theirs["sentence"])


def storage(texts: list[Text], runs: int) -> None:
    print_heading("saved models and memory", "ours", "markovify", "ratio")
    for text in (text for text in texts if text.size == "large"):
        job, model, json = (text.path, text.tokenizer), text.path.with_suffix(".markov"), text.path.with_suffix(".json")
        mine, theirs = measure(ours("save", *job, model), peer("save", *job, json))
        print_comparison(f"{text}: file size", mine["bytes"], theirs["bytes"], megabytes)
        mine, command, theirs = measure(ours("load", model), cli("generate", model), peer("load", json), runs=runs)
        print_comparison(f"{text}: load, then one sentence", mine["imports aside"], theirs["imports aside"])
        print_comparison(f"{text}: the same by CLI, with start-up", command["process"], theirs["process"])
        mine, theirs = measure(ours("stream", *job), peer("train", *job))
        print_comparison(f"{text}: peak memory in training", mine["memory"], theirs["memory"], megabytes)
        print_row(f"{text}: peak memory of each worker", megabytes(mine["worker memory"]), "", "")


def other_features(texts: list[Text], runs: int) -> None:
    print_heading("other features", "ours")
    for text in texts:
        if text.size == "large":
            read, live = measure(ours("reading", text.source), ours("live", text.path, text.tokenizer), runs=runs)
            print_row(f"{text}: read, clean and split", f"{read['chars per second'] / 1e6:.0f}M characters a second")
            for job in ("train", "predict", "learn, generate", "learn, predict"):
                print_row(f"{LANGUAGES[text.lang]}, a million tokens: {job}", duration(live[job]))
        elif text.size == "novel":
            model = text.path.with_suffix(".markov")
            measure(ours("save", text.path, text.tokenizer, model))
            typed = ("--text", ONE_SENTENCE[text.lang])
            options = {"generate": (), "predict": typed, "score": typed, "chat": typed, "table": ()}
            options["graph"] = ("-o", str(text.path.with_suffix(".svg")))
            results = measure(*(cli(command, model, *words) for command, words in options.items()), runs=runs)
            for command, figures in zip(options, results, strict=True):
                print_row(f"{text}, saved: CLI `{command}`", duration(figures["process"]))
            if text.lang == "en":
                (figures,) = measure(ours("annotate", text.path, model), runs=3 * runs)
                for job in ("tokenizer", "warm tokenizer", "component", "score"):
                    name = "`Model.score`" if job == "score" else f"spaCy {job}"
                    print_row(f"{text}, whole: {name}", duration(figures[job]))


SECTIONS = {"training": training, "generation": generation, "storage": storage, "other": other_features}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for lang, name in LANGUAGES.items():
        parser.add_argument(f"--{lang}", type=Path, help=f"a novel in {name}")
        parser.add_argument(f"--{lang}-large", type=Path, help=f"10 MB or more of {name}")
    parser.add_argument("--only", choices=SECTIONS, action="append")
    parser.add_argument("--runs", type=int, default=3, help="how many runs each median is taken over")
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as folder:
        texts = []
        for lang in LANGUAGES:
            for size, source in {"novel": options[lang], "large": options[f"{lang}_large"]}.items():
                if source and size == "novel":
                    short = Path(folder, f"{lang}.txt")
                    short.write_text(ONE_SENTENCE[lang], encoding="utf-8")
                    texts.append(Text(lang, "one sentence", short, short))
                if source:
                    texts.append(Text(lang, size, Path(folder, f"{lang}-{size}.txt"), source))
                    with texts[-1].path.open("w", encoding="utf-8") as cleaned:
                        cleaned.writelines(document.text + "\n\n" for document in read_documents(source))
        if not texts:
            parser.error("give at least one text")
        for section in options["only"] or SECTIONS:
            SECTIONS[section](texts, options["runs"])


if __name__ == "__main__":
    main()
