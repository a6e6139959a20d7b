"""The chatbot: one facade over reading dialogues, finding follows, composing and storage."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cache, partial
from random import Random
from threading import Lock
from typing import Any, TypedDict, Unpack

from markov_nlp import storage
from markov_nlp.chain import Chain
from markov_nlp.chat.answers import Answer, Candidate, Step
from markov_nlp.chat.composing import Composer
from markov_nlp.chat.grouping import read_dialogues
from markov_nlp.chat.memory import LONGEST_KEY, Memory, dialogues_of
from markov_nlp.chat.turns import Dialogue, Lists, as_turn, check_text, from_lists, without
from markov_nlp.errors import EmptyCorpusError, NoSentenceError, Option, check_count, check_keywords
from markov_nlp.generation import ControlOptions, Controls
from markov_nlp.index.occurrences import check_order
from markov_nlp.model import Model
from markov_nlp.reading import FilePath, Paths, ReadingOptions, clean_text
from markov_nlp.reading.filtering import check_name
from markov_nlp.seeding import Seed, random_source
from markov_nlp.text.scripts import join_texts
from markov_nlp.training import Analyzer, Settings, choose_analyzer

MAX_FOLLOW = 1_000


class ChatOptions(TypedDict, total=False):
    tokenizer: Any
    user_dictionary: FilePath | None
    line_breaks: str
    markup: str
    keep_links: bool
    abbreviations: Iterable[str]


class FileOptions(ChatOptions, ReadingOptions, total=False):
    pass


class ReplyOptions(TypedDict, total=False):
    """Those of generation's controls that suit a reply. All but `fluent` also hold for one that was learned."""

    fluent: bool | None
    exclude: str | Iterable[str] | None
    avoid: str | Iterable[str] | None
    where: Callable[[str], object] | None


class Chatbot:
    """Answers with what followed the same or similar words. One bot serves many threads, also while another learns."""

    def __init__(
        self, dialogues: Sequence[Dialogue], analyzer: Analyzer, order: int = 2, speaker: str | None = None
    ) -> None:
        """Wrap dialogues that are already clean. Most callers want `train`, `from_files` or `load`."""
        self.analyzer = analyzer
        self.order = check_order(order)
        """Of the word chain that composes."""
        self.speaker = speaker
        if not _has_reply(dialogues):
            who = "" if speaker is None else f" by {speaker!r}"
            raise EmptyCorpusError(f"there is no reply{who} to learn from: a dialogue needs two turns or more")
        self._lock = Lock()
        self._dialogues = list(dialogues)
        self._indexed: tuple[Memory, Composer] | None = None
        """Of the first so many dialogues. It catches up when next needed, so a run of `learn` calls is cheap."""

    @classmethod
    def train(
        cls, dialogues: Lists, lang: str | None = None, order: int = 2, **options: Unpack[ChatOptions]
    ) -> Chatbot:
        """Learn from dialogues, each a list of turns."""
        check_keywords(options, ChatOptions.__annotations__)
        clean = from_lists(dialogues, options.get("markup", "auto"), options.get("keep_links", False))
        return cls(clean, _analyzer_for(clean, lang, options), order)

    @classmethod
    def from_files(
        cls,
        paths: Paths,
        speaker: str | None = None,
        lang: str | None = None,
        order: int = 2,
        **options: Unpack[FileOptions],
    ) -> Chatbot:
        """Learn from chat exports, transcripts, tables, JSON or prose. `speaker` limits whose replies are learned."""
        check_keywords(options, FileOptions.__annotations__)
        settings = {name: value for name, value in options.items() if name in ChatOptions.__annotations__}
        reading: Any = {name: value for name, value in options.items() if name not in settings}
        dialogues, speakers = read_dialogues(paths, speaker, {"lang": lang, **settings}, reading)
        if speaker is not None:
            check_name("speaker", speaker, speakers)
        return cls(dialogues, _analyzer_for(dialogues, lang, settings), order, speaker)

    @classmethod
    def from_model(cls, model: Model) -> Chatbot:
        """Take a model's text as prose, in which each sentence follows the one before."""
        corpus = model.corpus
        sentences = tuple(map(corpus.text, range(len(corpus))))
        return cls([Dialogue(sentences, (True,) * len(sentences))], model.analyzer, model.order)

    @classmethod
    def load(cls, path: FilePath, *, tokenizer: Any = None) -> Chatbot:
        """Open a saved bot. `tokenizer` hands back a callable that it was made with."""
        stored = storage.read_chatbot(path)
        dialogues = dialogues_of(stored.turns, stored.own)
        return cls(dialogues, Analyzer(stored.settings, tokenizer), stored.order, stored.speaker)

    def save(self, path: FilePath) -> None:
        """Write one file, atomically. It holds the dialogues."""
        memory = self._memory
        stored = storage.StoredChatbot(memory.turns, self.settings, self.order, memory.sayable, self.speaker)
        storage.write_chatbot(path, stored)

    def learn(self, dialogues: Lists) -> None:
        """Add dialogues, as if they had come last in training.

        Give a turn that the bot itself said as the `Answer` from `explain`: it becomes a key, but never a reply.
        A bot that plays a `speaker` learns every second turn as a reply, and none from a talk that it took part in.
        """
        self._add(
            from_lists(dialogues, self.settings.markup, self.settings.keep_links, one_side=self.speaker is not None)
        )

    def forget(self, dialogues: Lists) -> None:
        """Remove whole dialogues, as if they had never been learned. If any of them was not, nothing changes."""
        self._remove(from_lists(dialogues, self.settings.markup, self.settings.keep_links))

    def learn_files(self, paths: Paths, speaker: str | None = None, **options: Unpack[ReadingOptions]) -> None:
        """Add the dialogues in files. Without a `speaker`, the bot keeps to the one that it was trained as."""
        wanted = self.speaker if speaker is None else speaker
        dialogues, speakers = read_dialogues(paths, wanted, asdict(self.settings), options)
        if wanted is not None and (speakers or speaker is not None):
            check_name("speaker", wanted, speakers)
        self._add(dialogues)

    def forget_files(self, paths: Paths, **options: Unpack[ReadingOptions]) -> None:
        self._remove(read_dialogues(paths, None, asdict(self.settings), options)[0])

    def reply(
        self,
        text: str,
        history: Iterable[str] = (),
        seed: Seed = None,
        temperature: float = 0,
        follow: int = 1,
        *,
        compose: bool = False,
        **controls: Unpack[ReplyOptions],
    ) -> str:
        """Answer `text`, which comes after the turns in `history`, with up to `follow` turns."""
        return self.explain(text, history, seed, temperature, follow, compose=compose, **controls).text

    def explain(
        self,
        text: str,
        history: Iterable[str] = (),
        seed: Seed = None,
        temperature: float = 0,
        follow: int = 1,
        *,
        compose: bool = False,
        **controls: Unpack[ReplyOptions],
    ) -> Answer:
        """The same reply, with how each of its turns was found."""
        check_count("follow", follow, most=MAX_FOLLOW)
        check_keywords(controls, ReplyOptions.__annotations__)
        checked = Controls.parse({**controls, "temperature": temperature or 0})
        steps = tuple(self._walk(self._context(text, history), follow, checked, random_source(seed), compose))
        return Answer(join_texts(step.text for step in steps), steps)

    def candidates(self, text: str, history: Iterable[str] = ()) -> list[Candidate]:
        """The follows that `reply` chooses among, best first. There are none where no key is near."""
        memory, turns = self._memory, self._context(text, history)
        step = memory.known(turns) or memory.nearest(turns[-1])
        return list(step.candidates) if step else []

    @property
    def settings(self) -> Settings:
        return self.analyzer.settings

    @property
    def chain(self) -> Chain:
        """The chain of every speaker's keys as it stands."""
        return self._memory.chain

    @property
    def dialogues(self) -> list[list[str]]:
        return [list(dialogue.turns) for dialogue in self._dialogues]

    @property
    def counts(self) -> dict[str, int]:
        """How many dialogues, turns and replies the bot has learned."""
        memory = self._memory
        return {"dialogues": len(memory.dialogues), "turns": memory.turns.token_count, "replies": len(memory.replies)}

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {name}" for name, count in self.counts.items())
        return f"<Chatbot lang={self.settings.lang!r}: {counts}>"

    def __reduce__(self) -> tuple[type[Chatbot], tuple[object, ...]]:
        return Chatbot, (self._dialogues, self.analyzer, self.order, self.speaker)

    def _walk(self, turns: list[str], follow: int, controls: Controls, random: Random, compose: bool) -> Iterator[Step]:
        memory, composer = self._indexes()
        limits = [Option(name) for name in ("exclude", "avoid", "where") if getattr(controls, name)]
        reply = ""
        for walked in range(follow):
            talk = turns[-LONGEST_KEY:]
            allows = cache(partial(_may_go_on, controls, reply)) if limits else None
            composing: ControlOptions = {"fluent": controls.fluent, "exclude": controls.exclude, "where": allows}
            composing["temperature"] = controls.temperature or 1  # the likeliest sentence would be the same every time
            if compose:
                step = composer.around_word(talk, composing, random) or composer.freely(talk, composing, random)
            elif step := memory.known(turns, allows) or (None if walked else memory.nearest(talk[-1], allows)):
                step = step.sampled(controls.temperature, random)
            elif walked:
                return
            else:
                step = composer.around_word(talk, composing, random)
            if not (step := step or memory.any_reply(random, allows)):
                if walked:
                    return
                named = [part for limit in limits for part in (" and ", limit)][1:]
                raise NoSentenceError("no reply is left by ", *named, "; allow more, or learn more dialogues")
            yield step
            turns.append(step.text)
            reply = join_texts([reply, step.text])

    def _context(self, text: str, history: Iterable[str]) -> list[str]:
        if isinstance(history, str):
            raise TypeError("history must be a list of turns, oldest first, not one str")
        turns = [*(check_text("each turn of history", turn) for turn in history), check_text("text", text)]
        return [
            as_turn(clean_text(turn, self.settings.markup), self.settings.keep_links) for turn in turns[-LONGEST_KEY:]
        ]

    def _add(self, dialogues: list[Dialogue]) -> None:
        with self._lock:
            self._dialogues = [*self._dialogues, *dialogues]

    def _remove(self, dialogues: list[Dialogue]) -> None:
        with self._lock:
            kept = without(self._dialogues, dialogues)
            if not _has_reply(kept):
                raise EmptyCorpusError("that is all the bot knows; nothing was changed: delete the bot instead")
            self._dialogues, self._indexed = kept, None

    def _indexes(self) -> tuple[Memory, Composer]:
        with self._lock:
            dialogues = self._dialogues
            if self._indexed is None:
                self._indexed = Memory(dialogues), Composer(dialogues, self.analyzer, self.order)
            memory, composer = self._indexed
            if memory.dialogues is not dialogues:
                self._indexed = Memory(dialogues, memory), Composer(dialogues, self.analyzer, self.order, composer)
            return self._indexed

    @property
    def _memory(self) -> Memory:
        return self._indexes()[0]


def _may_go_on(controls: Controls, reply: str, turn: str) -> bool:
    """The controls judge the whole reply, and a walk may end after any turn."""
    return controls.allows(join_texts([reply, turn]))


def _has_reply(dialogues: Iterable[Dialogue]) -> bool:
    return any(any(dialogue.sayable[1:]) for dialogue in dialogues)


def _analyzer_for(dialogues: list[Dialogue], lang: str | None, options: Mapping[str, Any]) -> Analyzer:
    sample = "\n".join(turn for dialogue in dialogues[:: len(dialogues) // 500 + 1] for turn in dialogue.turns)
    return choose_analyzer([sample], lang=lang, **options)[0]
