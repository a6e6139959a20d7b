"""The `markov` pipeline component."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, Unpack

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch

from markov_nlp.corpus import Corpus
from markov_nlp.errors import BadValueError, EmptyCorpusError, MarkovError, Option, check_count, check_keywords
from markov_nlp.generation import ControlOptions
from markov_nlp.index.occurrences import check_order
from markov_nlp.model import Model
from markov_nlp.reading import FilePath, ReadingOptions, Summary
from markov_nlp.spacy_plugin.annotation import annotate
from markov_nlp.spacy_plugin.extensions import DEFAULT_ORDER, DEFAULT_PREFIX, OPTIONS, key, register_extensions
from markov_nlp.spacy_plugin.initial_data import GetExamples, encode_paths, example_docs
from markov_nlp.spacy_plugin.layout import Layout
from markov_nlp.spacy_plugin.pipeline_backend import make_reader, pipeline_settings
from markov_nlp.spacy_plugin.reader import Reader
from markov_nlp.tokenizers.garbage_collection import collector_paused
from markov_nlp.training import Settings
from markov_nlp.training.documents import nothing_to_learn

_MODEL_FILE = "model"


class Markov(Pipe):
    """Sets sentence boundaries and, once trained, scores each Doc and suggests its next word."""

    def __init__(
        self,
        nlp: Language,
        name: str = "markov",
        *,
        order: int | None = None,
        model: FilePath | None = None,
        suggestions: int = 3,
        prefix: str = DEFAULT_PREFIX,
        **options: Any,
    ) -> None:
        """An option left as None is the loaded model's, or else the default of training."""
        check_keywords(options, OPTIONS)
        if not prefix.isidentifier():
            raise BadValueError(Option("prefix", prefix), " must be fit to start an attribute's name, such as 'formal'")
        self.nlp, self.name, self.prefix = nlp, name, prefix
        self.suggestions = check_count("suggestions", suggestions)
        self._order = None if order is None else check_order(order)
        given = {option: value for option, value in options.items() if value is not None}
        self._settings = Settings(nlp.lang or "xx", "spacy", **given)
        self._options = {option: getattr(self._settings, option) for option in given}
        # The file waits for `initialize` or the first use: a saved pipeline names it too, but brings its own copy.
        self._path = self._unread = model
        self._trained: Model | None = None
        register_extensions(prefix)

    @property
    def model(self) -> Model | None:
        """None until trained. It takes raw text too, and what it learns shows in the next Doc."""
        # spaCy probes this attribute while it builds a pipeline, so a bad file is left for real use to report.
        with suppress(MarkovError, ValueError):
            return self._model
        return None

    @model.setter
    def model(self, model: Model) -> None:
        if not isinstance(model, Model):
            raise TypeError(f"model must be a markov_nlp.Model, not {type(model).__name__}")
        for option, wanted in self._options.items():
            if (actual := getattr(model.settings, option)) != wanted:
                raise BadValueError(
                    "the model was trained with ", Option(option, actual), "; leave that out of the config"
                )
        reader = make_reader(self.nlp, model.settings)
        if self._order not in (None, model.order) or ":" in model.settings.tokenizer:
            model = Model(model.corpus, reader.analyzer, self._order or model.order)
        self._model_reader, self._trained, self._unread = reader, model, None

    @property
    def order(self) -> int:
        return self._model.order if self._model else self._order or DEFAULT_ORDER

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                self._annotate(docs)
            except Exception:
                yield from super().pipe(docs)  # one at a time, so that the error handler gets the Doc at fault
            else:
                yield from docs

    def learn(self, docs: Doc | Span | Iterable[Doc | Span], source: str = "") -> int:
        """Add the sentences of these Docs or Spans under the name `source`, and return their number."""
        reader = self._reader()
        corpus = reader.encode(map(_check_doc, [docs] if isinstance(docs, Doc | Span | str) else docs)).named(source)
        if self._model:
            return self._model.learn(corpus)
        self.model = Model(corpus, reader.analyzer, self.order)
        return len(corpus)

    def generate(self, **controls: Unpack[ControlOptions]) -> str:
        return self._require_model().generate(**controls)

    def generate_many(self, n: int, **controls: Unpack[ControlOptions]) -> list[str]:
        return self._require_model().generate_many(n, **controls)

    def verse(self, *form: Any, **controls: Any) -> list[str]:
        return self._require_model().verse(*form, **controls)

    def verses(self, n: int, *form: Any, **controls: Any) -> list[list[str]]:
        return self._require_model().verses(n, *form, **controls)

    def initialize(
        self,
        get_examples: GetExamples | None = None,
        *,
        nlp: Language | None = None,
        corpus: FilePath | Iterable[FilePath] | None = None,
        encoding: str | None = None,
        field: str | None = None,
        author: str | list[str] | None = None,
        skip_author: str | list[str] | None = None,
        skip: str | list[str] | None = None,
        keep_private: bool = False,
    ) -> None:
        """Start again from the config's `model`, if any, and learn `corpus` or else the examples."""
        self.nlp = nlp or self.nlp
        docs = example_docs(get_examples) if corpus is None else None
        if corpus is None and docs is None:
            _ = self._model  # which reads the config's file
            return
        base = None if self._path is None else Model.load(self._path)
        reader = make_reader(self.nlp, base.settings) if base else self._new_reader()
        parts = [base.corpus] if base else []
        if docs is not None:
            parts.append(reader.encode(docs))
        if corpus is not None:
            reading = ReadingOptions(encoding=encoding, field=field, keep_private=keep_private, summary=Summary())
            reading.update({"author": author, "skip_author": skip_author, "skip": skip})
            parts += encode_paths(corpus, reader, self.nlp.vocab, base.corpus if base else None, reading)
            if not any(parts):
                raise nothing_to_learn("the corpus", reading["summary"])
        self.model = Model(Corpus.concatenate(parts), reader.analyzer, base.order if base else self.order)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """The perplexity of all the examples as one text."""
        batches = self._reader().read_batches(example.predicted for example in examples) if self._model else ()
        sentences = [sentence for readings in batches for reading in readings for sentence in reading.sentences]
        perplexity = self._require_model().predictor.score(sentences).perplexity if sentences else None
        return {f"{self.prefix}_perplexity": perplexity}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._model.to_bytes() if self._model else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if data:
            self.model = Model.from_bytes(data)
        elif self._path is None:
            self._trained = None
        return self

    def to_disk(self, path: FilePath, *, exclude: Iterable[str] = ()) -> None:
        """The folder gets an ordinary model file, or an empty one while untrained."""
        Path(path).mkdir(parents=True, exist_ok=True)
        if self._model:
            self._model.save(Path(path, _MODEL_FILE))
        else:
            Path(path, _MODEL_FILE).write_bytes(b"")

    def from_disk(self, path: FilePath, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path, _MODEL_FILE)
        if file.is_file() and not file.stat().st_size:
            return self.from_bytes(b"")
        self.model = Model.load(file)
        return self

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)  # type: ignore[misc]
        register_extensions(self.prefix)  # the process may be a new one

    @collector_paused()
    def _annotate(self, docs: list[Doc]) -> None:
        model = self._model
        settings = model.settings if model else self._settings
        layout = Layout(docs, settings)
        if model:
            annotate(docs, self._reader().read(layout), model, self.suggestions, self.prefix)
        layout.set_sentence_starts(docs)
        options = self.order, *(getattr(settings, option) for option in OPTIONS)
        for doc in docs:
            doc.user_data[key(self.prefix, "options")] = options

    def _new_reader(self) -> Reader:
        return make_reader(self.nlp, pipeline_settings(self.nlp, **self._options))

    @property
    def _model(self) -> Model | None:
        if self._unread is not None:
            self.model = Model.load(self._unread)
        return self._trained

    def _reader(self) -> Reader:
        return self._model_reader if self._model else self._new_reader()

    def _require_model(self) -> Model:
        if self._model is None:
            raise EmptyCorpusError(
                f"the {self.name!r} component is not trained; call its learn(nlp.pipe(texts)), "
                'add it with config={"model": path}, or run nlp.initialize with examples or a corpus'
            )
        return self._model


def _check_doc(doc: object) -> Doc | Span:
    if not isinstance(doc, Doc | Span):
        raise TypeError(f"learn takes Docs or Spans, not {type(doc).__name__}; for texts, pass nlp.pipe(texts)")
    return doc
