"""markov_nlp beside markovify, each in fresh processes, on the same cleaned text.

    python benchmarks/compare.py --ja NOVEL --en NOVEL [--ja-large FOLDER] [--en-large FOLDER] [--only SECTION ...]

Each path is a file, folder or archive. The tables are Markdown; a ratio above 1 is in our favour.
"""

import argparse
import compileall
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from processes import cli, duration, measure, megabytes, ours, peer, print_heading, print_row

import markov_nlp
from markov_nlp.reading import read_documents

TYPED = {"ja": "猫が縁側で昼寝をしている。", "en": "The cat is asleep on the porch."}
SHORT, MILLION = "5,000 characters", "1M characters"
LANGUAGES = {"ja": "Japanese", "en": "English"}


class Text(NamedTuple):
    lang: str
    size: str
    path: Path
    source: Path
    runs: int

    def __str__(self) -> str:
        return f"{LANGUAGES[self.lang]}, {self.size}"

    @property
    def tokenizer(self) -> str:
        """Janome would take minutes on a large text."""
        return "spacy" if self.lang == "en" else "mecab" if self.size == "large" else "janome"


def print_comparison(job: str, mine: float, theirs: float, show: Callable[[float], str] = duration) -> None:
    ratio = theirs / mine
    print_row(job, show(mine), show(theirs), f"{ratio:,.{2 if ratio < 3 else 1 if ratio < 30 else 0}f}x")


def training(texts: list[Text]) -> None:
    print_heading("train, then one default sentence", "ours", "markovify", "ratio")
    for text in texts:
        job = (text.path, text.tokenizer)
        mine, theirs = measure(ours("train", *job), peer("train", *job), runs=text.runs)
        print_comparison(f"{text}, {text.tokenizer}", mine["process"], theirs["process"])
        if text.size == "large":
            (mine,) = measure(ours("stream", *job))
            print_comparison(f"{text}: peak memory, from a file", mine["memory"], theirs["memory"], megabytes)
            print_row(f"{text}: peak memory of each worker", megabytes(mine["worker memory"]), "", "")


def interfaces(texts: list[Text]) -> None:
    print_heading("the same through each interface", "ours", "markovify", "ratio")
    for text in sized(texts, "novel"):
        job = (text.path, text.tokenizer)
        other = "mecab" if text.lang == "ja" else "whitespace"
        ways = {
            "`generate()`": ours("train_by_function", *job),
            "CLI": cli("generate", text.path, "--tokenizer", text.tokenizer),
            "spaCy pipeline": ours("train_by_spacy", *job),
            f"`Model` with {other}": ours("train", text.path, other),
        }
        theirs, *mine = measure(peer("train", *job), *ways.values(), runs=text.runs)
        for way, figures in zip(ways, mine, strict=True):
            print_comparison(f"{text}: {way}", figures["process"], theirs["process"])


def generation(texts: list[Text]) -> None:
    print_heading("time per sentence", "ours", "markovify", "ratio")
    for text in sized(texts, "novel", "large"):
        mine, theirs = measure(*(side("generate", text.path, text.tokenizer) for side in (ours, peer)))
        for job in [name for name in mine if "`" in name]:
            print_comparison(f"{text}: {job}", mine[job], theirs["sentence"])


def storage(texts: list[Text]) -> None:
    print_heading("saved models", "ours", "markovify", "ratio")
    for text in sized(texts, "large"):
        job, model, json = (text.path, text.tokenizer), text.path.with_suffix(".markov"), text.path.with_suffix(".json")
        mine, theirs = measure(ours("save", *job, model), peer("save", *job, json))
        print_comparison(f"{text}: file size", mine["bytes"], theirs["bytes"], megabytes)
        mine, command, theirs = measure(ours("load", model), cli("generate", model), peer("load", json), runs=text.runs)
        print_comparison(f"{text}: load, then one sentence", mine["imports aside"], theirs["imports aside"])
        print_comparison(f"{text}: the same by CLI, with start-up", command["process"], theirs["process"])


def spacy_training(texts: list[Text]) -> None:
    print_heading("training inside a spaCy pipeline", "our part", "its tokenizer", "ratio")
    for text in (text for text in sized(texts, "novel", "large") if text.tokenizer != "mecab"):
        (figures,) = measure(ours("learn_docs", text.path, text.tokenizer), runs=text.runs)
        print_comparison(str(text), figures["ours"], figures["tokenizer"])


def sized(texts: list[Text], *sizes: str) -> list[Text]:
    return [text for text in texts if text.size in sizes]


def other_features(texts: list[Text]) -> None:
    print_heading("other features", "ours")
    for text in texts:
        if text.size == "large":
            read, live = measure(ours("reading", text.source), ours("live", text.path, text.tokenizer), runs=text.runs)
            print_row(f"{text}: read, clean and split", f"{read['chars per second'] / 1e6:.0f}M characters a second")
            for job in ("train", "predict", "learn, generate", "learn, predict"):
                print_row(f"{LANGUAGES[text.lang]}, a million tokens: {job}", duration(live[job]))
        elif text.size == "novel":
            model = text.path.with_suffix(".markov")
            measure(ours("save", text.path, text.tokenizer, model))
            typed = ("--text", TYPED[text.lang])
            options = {"generate": (), "predict": typed, "score": typed, "chat": typed, "table": ()}
            options["graph"] = ("-o", str(text.path.with_suffix(".svg")))
            results = measure(*(cli(command, model, *words) for command, words in options.items()), runs=text.runs)
            for command, figures in zip(options, results, strict=True):
                print_row(f"{text}, saved: CLI `{command}`", duration(figures["process"]))
            if text.lang == "en":
                (figures,) = measure(ours("annotate", text.path, model), runs=text.runs)
                for job in ("tokenizer", "warm tokenizer", "component", "score"):
                    name = "`Model.score`" if job == "score" else f"spaCy {job}"
                    print_row(f"{text}, whole: {name}", duration(figures[job]))


SECTIONS = {
    "training": training,
    "interfaces": interfaces,
    "generation": generation,
    "storage": storage,
    "spacy": spacy_training,
    "other": other_features,
}


def prepared(lang: str, size: str, source: Path, folder: str, runs: int, chars: int | None = None) -> Text:
    """The source's cleaned text in one file, or its first `chars` characters."""
    path = Path(folder, f"{lang}-{size}.txt")
    with path.open("w", encoding="utf-8") as cleaned:
        for document in read_documents(source):
            written = cleaned.write(f"{document.text}\n\n"[:chars])
            if chars is not None and not (chars := chars - written):
                break
    return Text(lang, size, path, source, runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for lang, name in LANGUAGES.items():
        parser.add_argument(f"--{lang}", type=Path, help=f"a novel in {name}")
        parser.add_argument(f"--{lang}-large", type=Path, help=f"10 MB or more of {name}")
    parser.add_argument("--only", choices=SECTIONS, nargs="+", action="extend", help="the sections to run")
    parser.add_argument("--runs", type=int, default=3, help="how many runs each median is taken over")
    parser.add_argument("--large-runs", type=int, default=1, help="the same, for texts larger than a novel")
    options = vars(parser.parse_args())
    compileall.compile_dir(markov_nlp.__path__[0], quiet=2)  # as pip does, so that a checkout is timed like an install
    with tempfile.TemporaryDirectory() as folder:
        texts = []
        for lang in LANGUAGES:
            if novel := options[lang]:
                texts.append(prepared(lang, SHORT, novel, folder, options["runs"], 5000))
                texts.append(prepared(lang, "novel", novel, folder, options["runs"]))
            if large := options[f"{lang}_large"]:
                if lang == "ja":
                    texts.append(prepared(lang, MILLION, large, folder, options["large_runs"], 1_000_000))
                texts.append(prepared(lang, "large", large, folder, options["large_runs"]))
        if not texts:
            parser.error("give at least one text")
        for section in options["only"] or SECTIONS:
            SECTIONS[section](texts)


if __name__ == "__main__":
    main()
