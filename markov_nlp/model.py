"""The model: one facade over training, generation, prediction and storage."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from threading import Lock, RLock
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import numpy as np

from markov_nlp import merging, prediction, storage
from markov_nlp.corpus import Corpus
from markov_nlp.derived import Derived
from markov_nlp.errors import (
    BadTypeError,
    EmptyCorpusError,
    InputError,
    Option,
    check_count,
    check_keywords,
    check_pattern,
)
from markov_nlp.generation import ControlOptions, Controls
from markov_nlp.generation.forms import Form
from markov_nlp.index.occurrences import check_order
from markov_nlp.reading import (
    Document,
    FilePath,
    Paths,
    ReadingOptions,
    Summary,
    Texts,
    clean_documents,
    read_documents,
)
from markov_nlp.reading.reading_options import Names, Patterns
from markov_nlp.training import Analyzer, Settings, choose_analyzer
from markov_nlp.training.documents import Intake, nothing_to_learn

if TYPE_CHECKING:
    from markov_nlp.chain import Chain
    from markov_nlp.index.trace import Run
    from markov_nlp.prediction import Prediction, Predictor, Score, Suggestion


class LearningOptions(TypedDict, total=False):
    author: Names
    skip_author: Names
    skip: Patterns
    workers: Any
    progress: Callable[[int, int], None] | None
    summary: Summary | None


class TrainingOptions(LearningOptions, total=False):
    tokenizer: Any
    user_dictionary: FilePath | None
    line_breaks: str
    markup: str
    keep_links: bool
    abbreviations: str | Iterable[str]


_Reader = Callable[..., Iterator[Document]]
_READING = tuple(name for name in ReadingOptions.__annotations__ if name != "summary")
_RUNNING = ("workers", "progress", "summary")


class Model:
    """An order-N Markov model of text. One model serves many threads, also while another learns."""

    def __init__(self, corpus: Corpus, analyzer: Analyzer, order: int = 2) -> None:
        """Wrap text that is already tokenized. Most callers want `train`, `from_files` or `load`."""
        if not len(corpus):
            raise nothing_to_learn()
        self.analyzer = analyzer
        self._settled = Derived(corpus, analyzer.settings, check_order(order))
        self._learned: list[Corpus] = []
        self._keys: set[int] | None = None
        self._lock = Lock()
        self._changing = RLock()
        """Held from finding what is new to adding it. Readers never wait for it."""

    @classmethod
    def train(cls, texts: Texts, lang: str | None = None, order: int = 2, **options: Unpack[TrainingOptions]) -> Model:
        """Learn from a text, from an iterable of documents, which is read once, or from a mapping of named sources."""
        check_keywords(options, TrainingOptions.__annotations__)
        return cls._train(partial(clean_documents, texts), lang, order, dict(options))

    @classmethod
    def from_files(cls, paths: Paths, lang: str | None = None, order: int = 2, **options: Any) -> Model:
        """Learn from files, folders and archives. Takes the options of `train` and of `read_text`."""
        check_keywords(options, TrainingOptions.__annotations__ | ReadingOptions.__annotations__)
        return cls._train(partial(read_documents, paths), lang, order, options)

    @classmethod
    def _train(cls, read: _Reader, lang: str | None, order: int, options: dict[str, Any]) -> Model:
        check_order(order)
        summary = options["summary"] = options.get("summary") or Summary()
        documents = read(markup=options.get("markup", "auto"), summary=summary, **_taken(options, _READING))
        running, intake = _taken(options, _RUNNING), Intake(summary)
        analyzer, texts = choose_analyzer(intake.new_texts(documents), lang=lang, **options)
        if not len(corpus := intake.encode(analyzer, texts, **running)):
            raise nothing_to_learn(summary=summary)
        return cls(corpus, analyzer, order)

    @classmethod
    def merge(cls, models: Iterable[Model], weights: Sequence[float] | None = None) -> Model:
        """One model of all the text, with the first one's order and settings.

        `weights` are each model's share of the sentences, whatever its size.
        """
        models = list(models)
        if not models or not all(isinstance(model, Model) for model in models):
            raise ValueError("merge takes a list of one or more models")
        for other in models[1:]:
            merging.check_same_tokens(models[0].settings, other.settings)
        corpora = [model.corpus for model in models]
        parts = merging.each_document_once(corpora) if weights is None else merging.share_out(corpora, list(weights))
        return cls(Corpus.concatenate(parts), models[0].analyzer, models[0].order)

    @classmethod
    def load(cls, path: FilePath, *, order: int | None = None, tokenizer: Any = None) -> Model:
        """Open a saved model, at another `order` if wanted. `tokenizer` hands back a callable that it was made with."""
        return cls._from_stored(storage.read_model(path), order, tokenizer)

    @classmethod
    def from_bytes(cls, data: bytes, *, order: int | None = None, tokenizer: Any = None) -> Model:
        return cls._from_stored(storage.model_from_bytes(data), order, tokenizer)

    @classmethod
    def _from_stored(cls, stored: storage.StoredModel, order: int | None, tokenizer: Any) -> Model:
        return cls(stored.corpus, Analyzer(stored.settings, tokenizer), stored.order if order is None else order)

    def save(self, path: FilePath) -> None:
        """Write one file, atomically. It holds the training text."""
        storage.write_model(path, storage.StoredModel(self.corpus, self.settings, self.order))

    def save_arpa(self, path: FilePath) -> None:
        """Write the predictor's n-grams in the ARPA format, which KenLM and other toolkits read."""
        storage.write_file(path, prediction.arpa_blocks(self.predictor), "ARPA file", prediction.ARPA_START)

    def to_bytes(self) -> bytes:
        return storage.model_to_bytes(storage.StoredModel(self.corpus, self.settings, self.order))

    def with_order(self, order: int) -> Model:
        """A model of the same text at another order, without tokenizing again."""
        return Model(self.corpus, self.analyzer, order)

    def select(self, source: Names = None, author: Names = None) -> Model:
        """A model of the part that is from these sources and by these authors, without tokenizing again."""
        corpus = self.corpus
        chosen = corpus.origins.sentences_of(source, author)
        if not chosen.any():
            raise EmptyCorpusError("no sentence has both ", Option("source", source), " and ", Option("author", author))
        return Model(corpus.select(chosen), self.analyzer, self.order)

    def learn(self, texts: Texts | Corpus, **options: Unpack[LearningOptions]) -> int:
        """Add text as if it had come last in training, and return the number of sentences that adds.

        A document with an id or a time is learned once, however often it is given.
        """
        with self._changing:
            if not isinstance(texts, Corpus):
                return self._add(self._encode(partial(clean_documents, texts), dict(options), only_new=True))
            return self._add(merging.without_known(texts, self._known_keys()) if texts.given_origins else texts)

    def learn_files(self, paths: Paths, **options: Any) -> int:
        """Add what is new in files, and return the number of sentences. Takes the options of `read_text`."""
        with self._changing:
            return self._add(self._encode(partial(read_documents, paths), options, only_new=True))

    def forget(
        self,
        texts: Texts | Corpus | None = None,
        *,
        source: Names = None,
        author: Names = None,
        matching: str | re.Pattern[str] | None = None,
    ) -> int:
        """Remove sentences as if they had never been learned, and return their number.

        Either give their text, or say which they are: a sentence must then fit all that is given.
        """
        if (texts is None) == (source is None and author is None and matching is None):
            ways = Option("source"), ", ", Option("author"), " or ", Option("matching")
            raise BadTypeError("say what to forget either by its text, or by ", *ways)
        unwanted = texts if isinstance(texts, Corpus | None) else self.encode(texts)
        if unwanted is not None and not len(unwanted):
            raise InputError("there is no sentence to forget in that text")
        pattern = None if matching is None else check_pattern("matching", matching)
        with self._changing:
            corpus = self.corpus
            chosen = corpus.latest_copies(unwanted) if unwanted else corpus.origins.sentences_of(source, author)
            if pattern:
                chosen &= np.array([bool(pattern.search(text)) for text in corpus.texts()])
            if chosen.all():
                raise EmptyCorpusError("that is all the model knows; nothing was changed: delete the model instead")
            rest = corpus.select(~chosen)
            if author is not None:
                gone = set(corpus.origins.authors.names) - set(rest.origins.authors.names)
                rest = replace(rest, given_origins=rest.origins.unnamed(gone))
            with self._lock:
                self._settled, self._keys = Derived(rest, self.settings, self.order), None
        return int(chosen.sum())

    def encode(self, texts: Texts, **options: Unpack[LearningOptions]) -> Corpus:
        """Text tokenized as this model does it, for `learn` or `forget`. The model does not change."""
        return self._encode(partial(clean_documents, texts), dict(options))

    def encode_files(self, paths: Paths, **options: Any) -> Corpus:
        return self._encode(partial(read_documents, paths), options)

    def generate(self, **controls: Unpack[ControlOptions]) -> str:
        """One sentence that meets the controls, or a paragraph of `sentences`."""
        return self._generate(1, controls)[0]

    def generate_many(self, n: int, **controls: Unpack[ControlOptions]) -> list[str]:
        """`n` of them, without repeats while new ones can be found."""
        return self._generate(check_count("n", n, 0), controls)

    def verse(
        self,
        form: str | Iterable[int] = "haiku",
        rhyme: str | None = None,
        acrostic: str | None = None,
        **controls: Unpack[ControlOptions],
    ) -> list[str]:
        """The lines of a "haiku", a "tanka", or a poem with these counts of morae or syllables."""
        return self.verses(1, form, rhyme, acrostic, **controls)[0]

    def verses(
        self,
        n: int,
        form: str | Iterable[int] = "haiku",
        rhyme: str | None = None,
        acrostic: str | None = None,
        **controls: Unpack[ControlOptions],
    ) -> list[list[str]]:
        """`n` poems, without repeats while new ones can be found."""
        seed, count = controls.pop("seed", None), check_count("n", n, 0)
        return self._snapshot.generator.verse(count, Form.parse(form, rhyme, acrostic), Controls.parse(controls), seed)

    def trace(self, text: str) -> list[Run]:
        """The text cut into the longest stretches that training sentences have, each with its sentence and source."""
        return self._snapshot.trace(text)

    def predict(self, text: str = "", k: int = 3) -> list[Prediction]:
        """The `k` likeliest tokens to follow `text`."""
        return prediction.predict(self.predictor, self.analyzer, text, k)

    def complete(self, text: str, k: int = 3) -> list[Prediction]:
        """The `k` likeliest tokens that finish the word being typed."""
        return prediction.complete(self.predictor, self.analyzer, text, k)

    def suggest(self, typed: str, k: int = 3) -> list[Suggestion]:
        """What a keyboard would offer: the rest of the word being typed, or the next one."""
        return prediction.suggest(self.predictor, self.analyzer, typed, k)

    def score(self, text: str, *, fragment: bool = False) -> Score:
        """How well the model predicts `text`. A `fragment` need not start or end a sentence."""
        return prediction.score(self.predictor, self.analyzer, text, fragment=fragment)

    def frequencies(self) -> Counter[str]:
        return self.corpus.frequencies()

    @property
    def sources(self) -> dict[str, int]:
        """The number of sentences from each source. Text that was given no name is under ""."""
        origins = self.corpus.origins
        return origins.tally(origins.sources)

    @property
    def authors(self) -> dict[str, int]:
        """The number of sentences by each author who is named."""
        origins = self.corpus.origins
        return {name: count for name, count in origins.tally(origins.authors).items() if name}

    def sentences(self) -> Iterator[Document]:
        """Each sentence, with its document's source, author and id."""
        corpus = self.corpus
        origins, sources, authors = corpus.origins, corpus.origins.sources, corpus.origins.authors
        for text, row in zip(corpus.texts(), origins.per_sentence(np.arange(len(origins.sizes))), strict=True):
            source, author = sources.names[sources.codes[row]], authors.names[authors.codes[row]]
            yield Document(text, source, author=author or None, id=origins.ids[row] or None)

    @property
    def order(self) -> int:
        return self._settled.order

    @property
    def settings(self) -> Settings:
        return self.analyzer.settings

    @property
    def corpus(self) -> Corpus:
        return self._snapshot.corpus

    @property
    def chain(self) -> Chain:
        """The chain as it stands; later learning does not change it."""
        return self._snapshot.chain

    @property
    def predictor(self) -> Predictor:
        return self._snapshot.predictor

    def __repr__(self) -> str:
        return (
            f"<Model lang={self.settings.lang!r} tokenizer={self.settings.tokenizer!r} order={self.order} "
            f"sentences={len(self.corpus)} tokens={self.corpus.token_count}>"
        )

    def __reduce__(self) -> tuple[type[Model], tuple[Corpus, Analyzer, int]]:
        return Model, (self.corpus, self.analyzer, self.order)

    def _generate(self, count: int, controls: ControlOptions) -> list[str]:
        seed = controls.pop("seed", None)
        return self._snapshot.generator.generate(count, Controls.parse(controls), seed)

    def _encode(self, read: _Reader, options: dict[str, Any], *, only_new: bool = False) -> Corpus:
        check_keywords(options, _READING + _RUNNING)
        documents = read(markup=self.settings.markup, summary=options.get("summary"), **_taken(options, _READING))
        held = (self._known_keys, lambda: self.corpus) if only_new else ()
        intake = Intake(options.get("summary"), *held)
        return intake.encode(self.analyzer, intake.new_texts(documents), **options)

    def _add(self, corpus: Corpus) -> int:
        if len(corpus):
            with self._lock:
                self._learned.append(corpus)
            if self._keys is not None:
                self._keys |= merging.keys_of(corpus)
        return len(corpus)

    def _known_keys(self) -> set[int]:
        if self._keys is None:
            self._keys = merging.keys_of(self.corpus)
        return self._keys

    @property
    def _snapshot(self) -> Derived:
        with self._lock:
            return self._settle()

    def _settle(self) -> Derived:
        """Take in all that was learned since the last use, in one go. The caller holds the lock."""
        if self._learned:
            corpus = Corpus.concatenate([self._settled.corpus, *self._learned])
            self._settled, self._learned = Derived(corpus, self.settings, self.order, self._settled), []
        return self._settled


def _taken(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}
