"""markovify's side of each comparison, by its best recipe. compare.py runs each job in a fresh process."""

import re
import time
from pathlib import Path
from typing import Any

import markovify
from timing import Figures, run_job, seconds_each


def build(path: str, tokenizer: str) -> Any:
    """`well_formed=False` keeps every sentence, as we do, and is faster too."""
    text = Path(path).read_text(encoding="utf-8")
    if tokenizer not in ("janome", "mecab"):
        return markovify.Text(text, well_formed=False)
    sentences = filter(None, map(str.strip, re.findall("[^。\n]+。?", text)))
    if tokenizer == "janome":
        from janome.tokenizer import Tokenizer

        janome = Tokenizer(wakati=True)
        parsed = [list(janome.tokenize(sentence)) for sentence in sentences]
    else:
        import fugashi
        import ipadic

        tagger = fugashi.GenericTagger(ipadic.MECAB_ARGS + " -Owakati")
        parsed = [tagger.parse(sentence).split() for sentence in sentences]
    return markovify.Text(None, parsed_sentences=parsed, well_formed=False)


def train(path: str, tokenizer: str) -> Figures:
    started = time.perf_counter()
    build(path, tokenizer).make_sentence()
    return {"imports aside": time.perf_counter() - started}


def save(path: str, tokenizer: str, saved: str) -> Figures:
    return {"bytes": Path(saved).write_text(build(path, tokenizer).to_json(), encoding="ascii")}


def load(saved: str) -> Figures:
    started = time.perf_counter()
    markovify.Text.from_json(Path(saved).read_text(encoding="ascii")).make_sentence()
    return {"imports aside": time.perf_counter() - started}


def generate(path: str, tokenizer: str) -> Figures:
    """A call that returns None counts as a sentence."""
    model = build(path, tokenizer).compile(inplace=True)
    return {"sentence": seconds_each(lambda _: model.make_sentence())}


if __name__ == "__main__":
    run_job(globals())
