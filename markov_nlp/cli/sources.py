"""From a command's SOURCEs to one model."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markov_nlp import storage
from markov_nlp.cli.options import Training, flag
from markov_nlp.cli.progress import progress_bar
from markov_nlp.cli.report import size_of, summary_lines, text_size
from markov_nlp.cli.terminal import note
from markov_nlp.errors import EmptyCorpusError, InputError, check_pattern
from markov_nlp.merging import check_same_tokens
from markov_nlp.model import Model
from markov_nlp.reading import Summary
from markov_nlp.reading.filtering import name_key
from markov_nlp.tokenizers import read_user_dictionary
from markov_nlp.training import Settings
from markov_nlp.training.documents import nothing_to_learn

if TYPE_CHECKING:
    from markov_nlp.chat import Chatbot

DEFAULT_ORDER = 2

_MECAB_HINT = "For Japanese, --tokenizer mecab (the `mecab` extra) is far faster."


class Sources:
    """Files, saved models and texts, with the account of reading them."""

    def __init__(self, paths: Sequence[str] | None, training: Training, texts: Sequence[str] | None = None) -> None:
        self.paths, self.texts = list(paths or ()), list(texts or ())
        if not self.paths and not self.texts:
            raise InputError("there is no text; name a SOURCE, or - for standard input, or give --text")
        self.training = training
        self.summary = Summary()
        self._learned = ""
        self._sentences = self._tokens = 0
        self._saved: dict[str, Model] = {}

    def model(self, order: int | None = None, like: Model | None = None) -> Model:
        """One model of all the sources in turn. Text is read as `like`, or else the first saved model, reads it."""
        first, *rest = self._runs()
        model = self._start(first, order, like or self._first_saved())
        self._add(model, rest)
        return model

    def models(self, order: int | None) -> list[Model]:
        """A model for each source, all with the same settings."""
        models: list[Model] = []
        for path in self.paths:
            models.append(self._start([path], order, self._first_saved() or next(iter(models), None)))
        return models

    def add_to(self, model: Model) -> None:
        self._add(model, self._runs())

    def load_model(self, path: str) -> Model:
        if storage.file_kind(path) == "chatbot":
            raise InputError(f"{path} is a saved chatbot, not a model; use it with `markov-nlp chat`")
        model = Model.load(path)
        self._check_settings(path, model.settings)
        return model

    def report(self, *more: str) -> None:
        """Print the summary. Call it once the work has succeeded, so that an error is the only line."""
        if not self.training.quiet:
            for line in chain(summary_lines(self.summary, self._learned) if self._learned else (), more):
                note(line)
        self._learned = ""

    def save_and_report(self, learner: Model | Chatbot, output: str | None) -> None:
        if output is None:
            self.report()
        else:
            learner.save(output)
            self.report(f"Saved {output}: {size_of(learner)}.")

    def _runs(self) -> list[list[str]]:
        """Each saved model alone, and files that can share one set of workers together. An empty run is --text."""
        runs = []
        for saved, group in groupby(self.paths, is_saved):
            paths = list(group)
            runs += [[path] for path in paths] if saved else [paths]
        return [*runs, []] if self.texts else runs

    def _start(self, run: list[str], order: int | None, like: Model | None) -> Model:
        if order is None:
            order = like.order if like else DEFAULT_ORDER
        if run and is_saved(run[0]):
            return self.saved_part(run[0], like).with_order(order)
        with self._reading(run, hint=not like) as read:
            if like:
                model = Model(read(like.encode_files, like.encode), like.analyzer, order)
            else:
                model = read(Model.from_files, Model.train, order=order, **self.training.settings)
        self._count(model, 0, 0)
        return model

    def _add(self, model: Model, runs: list[list[str]]) -> None:
        for run in runs:
            if run and is_saved(run[0]):
                model.learn(self.saved_part(run[0], model).corpus)
                continue
            before, left_out = (len(model.corpus), model.corpus.token_count), self.summary.left_out.copy()
            with self._reading(run) as read:
                if not read(model.learn_files, model.learn) and self.summary.left_out == left_out:
                    raise EmptyCorpusError
            self._count(model, *before)

    @contextmanager
    def _reading(self, run: list[str], hint: bool = False) -> Iterator[Callable[..., Any]]:
        """A function that gives the run, with its options, to one of two methods: that for files, or for texts."""
        training = self.training
        hint = hint and not (training.tokenizer or training.lang == "en")

        def read(of_files: Callable[..., Any], of_texts: Callable[..., Any], **options: Any) -> Any:
            method = partial(of_files, run, **training.reading) if run else partial(of_texts, self.texts)
            with progress_bar(training.quiet, _MECAB_HINT if hint else None) as progress:
                return method(workers=training.workers, progress=progress, summary=self.summary, **options)

        try:
            yield read
        except EmptyCorpusError:
            names = ", ".join("standard input" if path == "-" else path for path in run[:3]) or "--text"
            raise nothing_to_learn(names + " and the rest" * (len(run) > 3), self.summary) from None

    def _count(self, model: Model, sentences_before: int, tokens_before: int) -> None:
        self._sentences += len(model.corpus) - sentences_before
        self._tokens += model.corpus.token_count - tokens_before
        settings = model.settings
        self._learned = f"{text_size(self._sentences, self._tokens)} ({settings.lang}, {settings.tokenizer})"

    def _first_saved(self) -> Model | None:
        return next((self.saved_part(path) for path in self.paths if is_saved(path)), None)

    def saved_part(self, path: str, like: Model | None = None) -> Model:
        """What --author, --skip-author and --skip leave of a saved model."""
        if path not in self._saved:
            try:
                self._saved[path] = _picked(self.load_model(path), self.training)
            except EmptyCorpusError:
                raise EmptyCorpusError(f"--skip or --skip-author leaves nothing of {path}; skip less") from None
        if like:
            check_same_tokens(like.settings, self._saved[path].settings)
        return self._saved[path]

    def _check_settings(self, path: str, settings: Settings) -> None:
        for name, given in self.training.settings.items():
            saved = getattr(settings, name)
            if name == "user_dictionary":
                agrees = read_user_dictionary(given) == saved
            else:  # Settings gives each value its one spelling
                agrees = getattr(replace(settings, user_dictionary=None, **{name: given}), name) == saved
            if not agrees:
                raise contradiction(path, name, saved)


def _picked(model: Model, training: Training) -> Model:
    if training.author:
        model = model.select(author=training.author)
    unwanted = set(map(name_key, training.skip_author or ()))
    if unwanted and (authors := [name for name in model.authors if name_key(name) in unwanted]):
        model.forget(author=authors)
    for pattern in training.skip or ():
        model.forget(matching=check_pattern("skip", pattern))
    return model


def check_without_text(paths: Sequence[str]) -> None:
    """For a command that was given no --text, and so is about to read what is typed."""
    if "-" in paths:
        raise InputError("standard input cannot be both a SOURCE and what you type; add --text, or name a file")
    if len(paths) > 1 and not os.path.lexists(paths[-1]):
        raise InputError(f"{paths[-1][:200]}: no such file or folder; check the name, or give a message with --text")


def is_saved(path: str) -> bool:
    """A `.markov` file counts even if its first bytes are damaged, so that the error says so."""
    return path != "-" and (storage.is_model_file(path) or (path.endswith(".markov") and Path(path).is_file()))


def contradiction(path: str, name: str, saved: object) -> InputError:
    if not saved:
        how = f"without {flag(name)}"
    elif name in ("user_dictionary", "abbreviations"):
        how = f"with another {flag(name)}"
    else:
        how = f"with {flag(name)}" + ("" if saved is True else f" {saved}")
    return InputError(f"{path} was trained {how}; leave that option out, or train again from the text")
