"""Our side of each comparison. compare.py runs each job in a fresh process."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from timing import Figures, run_job, seconds_each

import markov_nlp
from markov_nlp import Model
from markov_nlp.reading import read_documents
from markov_nlp.text.sentences import paragraphs

BATCH = 5_000


def read(path: str) -> str:
    return Path(path).read_text(encoding="utf-8")


def train(path: str, tokenizer: str) -> Figures:
    started = time.perf_counter()
    model = Model.train(read(path), tokenizer=tokenizer)
    model.generate()
    return {"imports aside": time.perf_counter() - started}


def train_by_function(path: str, tokenizer: str) -> Figures:
    markov_nlp.generate(read(path), tokenizer=tokenizer)
    return {}


def train_by_spacy(path: str, tokenizer: str) -> Figures:
    nlp = pipeline(tokenizer)
    markov = nlp.add_pipe("markov")
    markov.learn(nlp.pipe(paragraphs(read(path))))
    markov.generate()
    return {}


def learn_docs(path: str, tokenizer: str) -> Figures:
    """`learn(nlp.pipe(texts))`, parted into the time in the pipeline's tokenizer and all the rest."""
    nlp, texts = pipeline(tokenizer), paragraphs(read(path))
    markov = nlp.add_pipe("markov")
    nlp("Warm up.")
    in_tokenizer = 0.0

    def docs() -> Iterator[Any]:
        nonlocal in_tokenizer
        for text in texts:
            started = time.perf_counter()
            doc = nlp.make_doc(text)
            in_tokenizer += time.perf_counter() - started
            yield doc

    started = time.perf_counter()
    markov.learn(nlp.pipe(docs()))
    return {"ours": time.perf_counter() - started - in_tokenizer, "tokenizer": in_tokenizer}


def stream(path: str, tokenizer: str, order: str = "2") -> Figures:
    model = Model.from_files(path, order=int(order), tokenizer=tokenizer)
    model.generate()
    return {"tokens": model.corpus.token_count, "words": len(model.corpus.words)}


def save(path: str, tokenizer: str, saved: str) -> Figures:
    Model.from_files(path, tokenizer=tokenizer).save(saved)
    return {"bytes": Path(saved).stat().st_size}


def load(saved: str) -> Figures:
    started = time.perf_counter()
    Model.load(saved).generate()
    return {"imports aside": time.perf_counter() - started}


def generate(path: str, tokenizer: str) -> Figures:
    text = read(path)
    model = Model.train(text, tokenizer=tokenizer)
    model.generate_many(BATCH, seed=0)
    model.generate_many(BATCH, seed=0, fluent=False)
    rare = [word for word, count in model.frequencies().items() if count == 1 and word.isalpha()]
    rare = rare[:: len(rare) // 200 + 1]

    def contain(number: int) -> None:
        try:
            model.generate(contains=rare[number], seed=number)
        except markov_nlp.NoSentenceError:  # its only sentence is unbalanced; the time still counts
            return

    calls = {
        "plain, `generate(fluent=False)`": lambda seed: model.generate(seed=seed, fluent=False),
        "plain, `generate_many(5000, fluent=False)`": lambda seed: model.generate_many(BATCH, seed=seed, fluent=False),
        "default, `generate()`": lambda seed: model.generate(seed=seed),
        "default, `generate_many(5000)`": lambda seed: model.generate_many(BATCH, seed=seed),
        "default, `markov_nlp.generate(text)` again": lambda seed: markov_nlp.generate(text, tokenizer=tokenizer),
    }
    figures = {name: seconds_each(call, 1) / (BATCH if "many" in name else 1) for name, call in calls.items()}
    return figures | {"`contains=` a word seen once": seconds_each(contain, seconds=5, most=len(rare) - 1)}


def live(path: str, tokenizer: str) -> Figures:
    """A model of a million tokens that learns as it is used."""
    whole = Model.from_files(path, tokenizer=tokenizer).corpus
    sentences = list(map(whole.text, range(min(int((whole.ends < 1_000_000).sum()) + 600, len(whole)))))
    known, new = "\n\n".join(sentences[:-600]), sentences[-600:]
    started = time.perf_counter()
    model = Model.train(known, tokenizer=tokenizer)
    model.generate()
    figures = {"train": time.perf_counter() - started}
    model.generate_many(BATCH)
    figures["predict"] = seconds_each(lambda at: model.predict(new[at][: len(new[at]) // 2]), most=599)
    figures["learn, generate"] = seconds_each(lambda at: (model.learn(new[at]), model.generate()), most=299)
    figures["learn, predict"] = seconds_each(lambda at: (model.learn(new[-at]), model.predict(new[at])), most=299)
    return figures


def reading(path: str) -> Figures:
    started = time.perf_counter()
    chars = sum(len(each.text) for each in read_documents(path) if markov_nlp.split_sentences(each.text))
    return {"chars per second": chars / (time.perf_counter() - started)}


def annotate(path: str, saved: str) -> Figures:
    """spaCy's tokenizer, the component and `Model.score`, each on its first pass over a novel."""
    nlp, texts = pipeline("spacy"), paragraphs(read(path))
    markov = nlp.add_pipe("markov", config={"model": saved})
    nlp("Warm up.")
    markov.model.score("Warm up.")
    docs: list[Any] = []
    passes = {
        "tokenizer": lambda: docs.extend(nlp.tokenizer.pipe(texts)),
        "component": lambda: list(markov.pipe(docs)),
        "score": lambda: markov.model.score("\n\n".join(texts)),
        "warm tokenizer": lambda: list(nlp.tokenizer.pipe(texts)),
    }
    figures = {}
    for name, run in passes.items():
        started = time.perf_counter()
        run()
        figures[name] = time.perf_counter() - started
    return figures


def pipeline(tokenizer: str) -> Any:
    import spacy

    if tokenizer == "janome":
        return spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": "markov_nlp.JanomeTokenizer.v1"}}})
    return spacy.blank("en")


if __name__ == "__main__":
    run_job(globals())
