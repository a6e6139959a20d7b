"""The model: one facade over training, generation, prediction and storage."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from threading import Lock
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from markov_nlp import prediction, storage
from markov_nlp.chain import Chain
from markov_nlp.corpus import Corpus
from markov_nlp.derived import Derived
from markov_nlp.errors import BadValueError, EmptyCorpusError, InputError, Option, check_count, check_keywords
from markov_nlp.generation import ControlOptions, Controls
from markov_nlp.index.occurrences import check_order
from markov_nlp.reading import Document, FilePath, Summary, clean_documents, read_documents
from markov_nlp.training import Analyzer, Settings, choose_analyzer

if TYPE_CHECKING:
    from markov_nlp.prediction import Prediction, Predictor, Score


class TrainingOptions(TypedDict, total=False):
    tokenizer: Any
    user_dictionary: FilePath | None
    line_breaks: str
    markup: str
    keep_links: bool
    workers: Any
    progress: Callable[[int, int], None] | None
    summary: Summary | None


class Model:
    """An order-N Markov model of text. One model serves many threads, also while another learns."""

    def __init__(self, corpus: Corpus, analyzer: Analyzer, order: int = 2) -> None:
        """Wrap text that is already tokenized. Most callers want `train`, `from_files` or `load`."""
        self.analyzer = analyzer
        self._settled = Derived(_require_text(corpus), analyzer.settings, check_order(order))
        self._learned: list[Corpus] = []
        self._lock = Lock()

    @classmethod
    def train(
        cls, texts: str | Iterable[str], lang: str | None = None, order: int = 2, **options: Unpack[TrainingOptions]
    ) -> Model:
        """Learn from a text, or from any iterable of documents, which is read once."""
        documents = clean_documents(texts, markup=options.get("markup", "auto"), summary=options.get("summary"))
        return cls._from_documents(documents, lang, order, options)

    @classmethod
    def from_files(
        cls,
        paths: FilePath | Iterable[FilePath],
        lang: str | None = None,
        order: int = 2,
        *,
        encoding: str | None = None,
        field: str | None = None,
        **options: Unpack[TrainingOptions],
    ) -> Model:
        """Learn from files, folders and archives."""
        markup, summary = options.get("markup", "auto"), options.get("summary")
        documents = read_documents(paths, encoding=encoding, field=field, markup=markup, summary=summary)
        return cls._from_documents(documents, lang, order, options)

    @classmethod
    def _from_documents(
        cls, documents: Iterable[Document], lang: str | None, order: int, options: TrainingOptions
    ) -> Model:
        check_order(order)
        check_keywords(options, TrainingOptions.__annotations__)
        settings: dict[str, Any] = dict(options)
        running = {name: settings.pop(name, None) for name in ("workers", "progress", "summary")}
        analyzer, texts = choose_analyzer((document.text for document in documents), lang=lang, **settings)
        return cls(analyzer.encode(texts, **running), analyzer, order)

    @classmethod
    def merge(cls, models: Iterable[Model], weights: Sequence[float] | None = None) -> Model:
        """One model of all the text, with the first one's order and settings.

        `weights` are each model's share of the sentences, whatever its size.
        """
        models = list(models)
        if not models or not all(isinstance(model, Model) for model in models):
            raise ValueError("merge takes a list of one or more models")
        for other in models[1:]:
            _check_same_tokens(models[0].settings, other.settings)
        corpora = [model.corpus for model in models]
        if weights is not None:
            corpora = _share_out(corpora, list(weights))
        return cls(Corpus.concatenate(corpora), models[0].analyzer, models[0].order)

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

    def to_bytes(self) -> bytes:
        return storage.model_to_bytes(storage.StoredModel(self.corpus, self.settings, self.order))

    def with_order(self, order: int) -> Model:
        """A model of the same text at another order, without tokenizing again."""
        return Model(self.corpus, self.analyzer, order)

    def learn(self, texts: str | Iterable[str] | Corpus) -> None:
        """Add text, as if it had come last in training."""
        corpus = self._encode(texts)
        if len(corpus):
            with self._lock:
                self._learned.append(corpus)

    def forget(self, texts: str | Iterable[str] | Corpus) -> None:
        """Remove text, as if it had never been learned. If any of it was not, nothing changes."""
        unwanted = self._encode(texts)
        if not len(unwanted):
            raise InputError("there is no sentence to forget in that text")
        with self._lock:
            remaining = self._settle().corpus.without(unwanted)
            if not len(remaining):
                raise EmptyCorpusError("that is all the model knows; nothing was changed: delete the model instead")
            self._settled = Derived(remaining, self.settings, self.order)

    def generate(self, **controls: Unpack[ControlOptions]) -> str:
        """One sentence that meets the controls, or a paragraph of `sentences`."""
        return self._generate(1, controls)[0]

    def generate_many(self, n: int, **controls: Unpack[ControlOptions]) -> list[str]:
        """`n` of them, without repeats while new ones can be found."""
        return self._generate(check_count("n", n, 0), controls)

    def predict(self, text: str = "", k: int = 3) -> list[Prediction]:
        """The `k` likeliest tokens to follow `text`."""
        return prediction.predict(self.predictor, self.analyzer, text, k)

    def complete(self, text: str, k: int = 3) -> list[Prediction]:
        """The `k` likeliest tokens that finish the word being typed."""
        return prediction.complete(self.predictor, self.analyzer, text, k)

    def score(self, text: str) -> Score:
        """How well the model predicts `text`."""
        return prediction.score(self.predictor, self.analyzer, text)

    def frequencies(self) -> Counter[str]:
        return self.corpus.frequencies()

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

    def _encode(self, texts: str | Iterable[str] | Corpus) -> Corpus:
        if isinstance(texts, Corpus):
            return texts
        return self.analyzer.encode(each.text for each in clean_documents(texts, markup=self.settings.markup))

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


def _require_text(corpus: Corpus) -> Corpus:
    if not len(corpus):
        raise EmptyCorpusError("there is no sentence to learn from: the text is empty, or only markup and links")
    return corpus


def _check_same_tokens(first: Settings, other: Settings) -> None:
    if first.tokenizer != other.tokenizer:
        difference = f"different tokenizers, {first.tokenizer!r} and {other.tokenizer!r}"
    elif first.tokenizer == "spacy" and first.lang != other.lang:
        difference = f"spaCy's tokenizers for different languages, {first.lang!r} and {other.lang!r}"
    elif first.user_dictionary != other.user_dictionary:
        difference = "different user dictionaries"
    elif first.keep_links != other.keep_links:
        raise InputError("cannot merge models that differ in ", Option("keep_links"), "; train them alike")
    else:
        return
    raise InputError(f"cannot merge models made with {difference}; train them with the same one")


def _share_out(corpora: list[Corpus], weights: list[float]) -> list[Corpus]:
    if len(weights) != len(corpora):
        raise BadValueError(Option("weights"), f" must be one number for each of {len(corpora)} models, not {weights}")
    if not all(math.isfinite(weight) and weight >= 0 for weight in weights) or not any(weights):
        raise BadValueError(Option("weights"), f" must be finite, 0 or more, and not all 0, not {weights}")
    if any(0 < weight < max(weights) * 1e-12 for weight in weights):
        raise BadValueError(Option("weights"), f" must be 0 or within a factor of 1e12 of each other, not {weights}")
    weights = [weight / max(weights) for weight in weights]
    kept = [(corpus, weight) for corpus, weight in zip(corpora, weights, strict=True) if weight]
    sentences = sum(len(corpus) for corpus, _ in kept)
    return [corpus.weighted(sentences * weight / sum(weights)) for corpus, weight in kept]
