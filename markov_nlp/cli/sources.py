"""From a command's SOURCEs to one model or chatbot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING

import markov_nlp
from markov_nlp import storage
from markov_nlp.chain.occurrences import check_order
from markov_nlp.cli.options import Training, flag
from markov_nlp.cli.progress import watched
from markov_nlp.cli.summary import summary_lines
from markov_nlp.cli.terminal import counted, note
from markov_nlp.errors import EmptyCorpusError, InputError
from markov_nlp.languages import normalize_lang
from markov_nlp.model import Model
from markov_nlp.reading import Summary, clean_documents, read_documents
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

    def chatbot(self, order: int | None, speaker: str | None) -> Chatbot:
        """A bot of the dialogues in the sources, of which the first may be a saved chatbot or model."""
        first, training = self.paths[0], self.training
        if not is_saved(first):
            self._check_dialogues(self.paths)
            order = DEFAULT_ORDER if order is None else order
            bot = markov_nlp.Chatbot.from_files(
                self.paths, speaker, order=order, encoding=training.encoding, summary=self._summary, **training.settings
            )
            self._learned = size_of(bot)
            return bot
        if storage.file_kind(first) == "chatbot":
            bot = self.load_chatbot(first)
        else:
            model = self.load_model(first)
            bot = markov_nlp.Chatbot.from_model(model if order is None else model.with_order(order))
        if order not in (None, bot.order):
            raise _contradiction(first, "order", bot.order)
        if self.paths[1:]:
            self._change_by_files(bot, self.paths[1:], speaker, forget=False)
        elif speaker is not None and speaker.casefold() != (bot.speaker or "").casefold():
            raise _contradiction(first, "speaker", bot.speaker)
        return bot

    def change_chatbot(self, bot: Chatbot, speaker: str | None, *, forget: bool) -> None:
        """Have a bot learn or forget the dialogues in the files, and the texts as the turns of one more."""
        if len(self.texts) == 1:
            raise InputError("a dialogue needs two turns or more; give --text once for each turn")
        if self.paths:
            self._change_by_files(bot, self.paths, speaker, forget=forget)
        if self.texts:
            (bot.forget if forget else bot.learn)([self.texts])

    def load_model(self, path: str) -> Model:
        model = Model.load(path)
        self._check_settings(path, model.settings)
        return model

    def load_chatbot(self, path: str) -> Chatbot:
        bot = markov_nlp.Chatbot.load(path)
        self._check_settings(path, bot.settings)
        return bot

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

    def leave_standard_input(self) -> None:
        if "-" in self.paths:
            raise InputError("standard input cannot be both a SOURCE and what you type; add --text, or name a file")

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
        documents: Iterator[str] = chain(
            read_documents(paths, encoding=training.encoding, field=training.field, markup=markup, summary=summary),
            clean_documents(self.texts if None in run else (), markup=markup, summary=summary),
        )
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

    def _change_by_files(self, bot: Chatbot, paths: list[str], speaker: str | None, *, forget: bool) -> None:
        self._check_dialogues(paths)
        before = bot.counts
        if forget:
            bot.forget_files(paths, encoding=self.training.encoding, summary=self._summary)
        else:
            bot.learn_files(paths, speaker, encoding=self.training.encoding, summary=self._summary)
        self._learned = _dialogue_size({name: abs(count - before[name]) for name, count in bot.counts.items()})

    def _check_dialogues(self, paths: list[str]) -> None:
        if self.training.field is not None:
            raise InputError("--field does not apply to dialogues, which are read whole; leave it out")
        for path in filter(is_saved, paths):
            raise InputError(f"{path} is a saved file, and a chatbot takes only one, as its first; add text files")

    def _check_settings(self, path: str, settings: Settings) -> None:
        readers = {"lang": normalize_lang, "user_dictionary": read_user_dictionary}
        for name, given in self.training.settings.items():
            if (readers[name](given) if name in readers else given) != getattr(settings, name):
                raise _contradiction(path, name, getattr(settings, name))


def is_saved(path: str) -> bool:
    """A `.markov` file counts even if its first bytes are damaged, so that the error says so."""
    return path != "-" and (storage.is_model_file(path) or (path.endswith(".markov") and Path(path).is_file()))


def size_of(*learners: Model | Chatbot) -> str:
    """How much one chatbot holds, or some models together."""
    if not isinstance(learners[0], Model):
        return _dialogue_size(learners[0].counts)
    corpora = [model.corpus for model in learners if isinstance(model, Model)]
    tokens = sum(corpus.token_count for corpus in corpora)
    return f"{counted(sum(map(len, corpora)), 'sentence')}, {counted(tokens, 'token')}"


def _dialogue_size(counts: dict[str, int]) -> str:
    return f"{counted(counts['dialogues'], 'dialogue')}, {counted(counts['turns'], 'turn')}"


def _contradiction(path: str, name: str, saved: object) -> InputError:
    if saved is None or saved is False:
        how = f"without {flag(name)}"
    elif name == "user_dictionary":
        how = f"with another {flag(name)}"
    else:
        how = f"with {flag(name)}" + ("" if saved is True else f" {saved}")
    return InputError(f"{path} was trained {how}; leave that option out, or train again from the text")
