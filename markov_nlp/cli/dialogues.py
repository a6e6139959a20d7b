"""From a command's SOURCEs to one chatbot."""

from __future__ import annotations

from markov_nlp import storage
from markov_nlp.chat import Chatbot
from markov_nlp.cli.report import dialogue_size, size_of
from markov_nlp.cli.sources import DEFAULT_ORDER, Sources, contradiction, is_saved
from markov_nlp.errors import InputError, Option
from markov_nlp.text.scripts import fold

_CHOOSING = ("author", "skip_author", "skip")


class DialogueSources(Sources):
    def chatbot(self, order: int | None, speaker: str | None) -> Chatbot:
        """A bot of the dialogues in the sources, of which the first may be a saved chatbot or model."""
        first, training = self.paths[0], self.training
        self._check_dialogues(self.paths[1:])
        if not is_saved(first):
            order = DEFAULT_ORDER if order is None else order
            bot = Chatbot.from_files(
                self.paths, speaker, order=order, summary=self.summary, **training.reading, **training.settings
            )
            self._learned = size_of(bot)
            return bot
        if storage.file_kind(first) == "chatbot":
            bot = self.load_chatbot(first)
            if not self.paths[1:] and (name := next((name for name in _CHOOSING if name in training.reading), None)):
                raise InputError(Option(name), f" chooses among what is read, and {first} is already learned; omit it")
        else:
            model = self.saved_part(first)
            bot = Chatbot.from_model(model if order is None else model.with_order(order))
        if order not in (None, bot.order):
            raise contradiction(first, "order", bot.order)
        if self.paths[1:]:
            self._change_by_files(bot, self.paths[1:], speaker, forget=False)
        elif speaker is not None and fold(speaker) != fold(bot.speaker or ""):
            raise contradiction(first, "speaker", bot.speaker)
        return bot

    def change_chatbot(self, bot: Chatbot, speaker: str | None, *, forget: bool) -> None:
        """Have a bot learn or forget the dialogues in the files, and the texts as the turns of one more."""
        self._check_dialogues(self.paths)
        if len(self.texts) == 1:
            raise InputError("a dialogue needs two turns or more; give --text once for each turn")
        if self.paths:
            self._change_by_files(bot, self.paths, speaker, forget=forget)
        if self.texts:
            (bot.forget if forget else bot.learn)([self.texts])

    def load_chatbot(self, path: str) -> Chatbot:
        bot = Chatbot.load(path)
        self._check_settings(path, bot.settings)
        return bot

    def _change_by_files(self, bot: Chatbot, paths: list[str], speaker: str | None, *, forget: bool) -> None:
        before = bot.counts
        if forget:
            bot.forget_files(paths, summary=self.summary, **self.training.reading)
        else:
            bot.learn_files(paths, speaker, summary=self.summary, **self.training.reading)
        self._learned = dialogue_size({name: abs(count - before[name]) for name, count in bot.counts.items()})

    def _check_dialogues(self, paths: list[str]) -> None:
        for path in filter(is_saved, paths):
            raise InputError(f"{path} is a saved file, and a chatbot takes only one, as its first; add text files")
