"""From a command's SOURCEs to one model."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING

from markov_nlp import storage
from markov_nlp.cli.options import Training, flag
from markov_nlp.cli.progress import watched
from markov_nlp.cli.summary import size_of, summary_lines
from markov_nlp.cli.terminal import note
from markov_nlp.errors import EmptyCorpusError, InputError
from markov_nlp.index.occurrences import check_order
from markov_nlp.model import Model
from markov_nlp.reading import Summary, clean_documents, read_documents
from markov_nlp.text.languages import normalize_lang
from markov_nlp.tokenizers import read_user_dictionary
from markov_nlp.training import Settings, choose_analyzer

if TYPE_CHECKING:
    from markov_nlp.chat import Chatbot

DEFAULT_ORDER = 2


class Sources:
    """Files, saved models and texts, with the account of reading them."""

    def __init__(self, paths: Sequence[str] | None, training: Training, texts: Sequence[str] | None = None) -> None:
        self.paths, self.texts = list(paths or ()), list(texts or ())
        if not self.paths and not self.texts:
            raise InputError("there is no text; name a SOURCE, or - for standard input, or give --text")
        self.training = training
        self._summary = Summary()
        self._learned = ""

    def model(self, order: int | None = None, like: Model | None = None) -> Model:
        """One model of all the sources in turn."""
        models = self.models(order, like, apart=False)
        return models[0] if len(models) == 1 else Model.merge(models)

    def models(self, order: int | None, like: Model | None = None, *, apart: bool = True) -> list[Model]:
        """A model for each source, or unless `apart` for each run of text. All read text as `like` or the first."""
        if order is not None:
            check_order(order)
        saved = {path: self.load_model(path) for path in self.paths if is_saved(path)}
        if like:
            for model in saved.values():
                Model.merge([like, model])  # refuses tokens of another kind
        like = like or next(iter(saved.values()), None)
        order = order or (like.order if like else DEFAULT_ORDER)
        models, trained = [], []
        for run in self._runs(apart):
            if (path := run[0]) in saved:
                models.append(saved[path].with_order(order))
            else:
                trained.append(self._train(run, like, order))
                models.append(trained[-1])
                like = like or trained[0]
        if trained:
            self._learned = f"{size_of(*trained)} ({trained[0].settings.lang}, {trained[0].settings.tokenizer})"
        return models

    def load_model(self, path: str) -> Model:
        if storage.file_kind(path) == "chatbot":
            raise InputError(f"{path} is a saved chatbot, not a model; use it with `markov-nlp chat`")
        model = Model.load(path)
        self._check_settings(path, model.settings)
        return model

    def report(self, *more: str) -> None:
        """Print the summary. Call it once the work has succeeded, so that an error is the only line."""
        if not self.training.quiet:
            for line in chain(summary_lines(self._summary, self._learned) if self._learned else (), more):
                note(line)
        self._learned = ""

    def save_and_report(self, learner: Model | Chatbot, output: str | None) -> None:
        if output is None:
            self.report()
        else:
            learner.save(output)
            self.report(f"Saved {output}: {size_of(learner)}.")

    def _runs(self, apart: bool) -> Iterator[list[str | None]]:
        """Each saved model alone, and text that can share one set of workers together. None stands for --text."""
        sources: list[str | None] = [*self.paths, None] if self.texts else [*self.paths]
        for is_alone, run in groupby(sources, lambda path: apart or (path is not None and is_saved(path))):
            together = list(run)
            yield from ([path] for path in together) if is_alone else [together]

    def _train(self, run: list[str | None], like: Model | None, order: int) -> Model:
        training, summary = self.training, self._summary
        markup = like.settings.markup if like else training.markup or "auto"
        paths = [path for path in run if path is not None]
        read = chain(
            read_documents(paths, encoding=training.encoding, field=training.field, markup=markup, summary=summary),
            clean_documents(self.texts if None in run else (), markup=markup, summary=summary),
        )
        documents: Iterator[str] = (document.text for document in read)
        analyzer, documents = (like.analyzer, documents) if like else choose_analyzer(documents, **training.settings)
        may_use_mecab = like is None and training.user_dictionary is None
        with watched(documents, analyzer.settings.tokenizer, training.quiet, may_use_mecab) as (documents, progress):
            corpus = analyzer.encode(documents, workers=training.workers, progress=progress, summary=summary)
        if not len(corpus):
            names = ", ".join(["standard input" if path == "-" else path or "--text" for path in run[:3]])
            raise EmptyCorpusError(
                f"there is no sentence in {names}{' and the rest' * (len(run) > 3)}, once markup, links and files "
                "that are not text are left out; give some text"
            )
        return Model(corpus, analyzer, order)

    def _check_settings(self, path: str, settings: Settings) -> None:
        readers = {"lang": normalize_lang, "user_dictionary": read_user_dictionary}
        for name, given in self.training.settings.items():
            if (readers[name](given) if name in readers else given) != getattr(settings, name):
                raise contradiction(path, name, getattr(settings, name))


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
    if saved is None or saved is False:
        how = f"without {flag(name)}"
    elif name == "user_dictionary":
        how = f"with another {flag(name)}"
    else:
        how = f"with {flag(name)}" + ("" if saved is True else f" {saved}")
    return InputError(f"{path} was trained {how}; leave that option out, or train again from the text")
