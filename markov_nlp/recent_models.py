"""`generate(text)`: train and generate in one call."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable
from pathlib import Path
from threading import Lock
from typing import Any

from markov_nlp.errors import check_keywords
from markov_nlp.generation import ControlOptions
from markov_nlp.index.occurrences import check_order
from markov_nlp.model import Model, TrainingOptions

_OPTIONS = ControlOptions.__annotations__ | TrainingOptions.__annotations__
_MOST_MODELS = 8
_MOST_CHARS = 30_000_000

_recent: OrderedDict[tuple[tuple[str, ...], Hashable], Model] = OrderedDict()
_lock = Lock()


def generate(text: str | Iterable[str], lang: str | None = None, order: int = 2, **options: Any) -> str:
    """One new sentence in the manner of `text`. Takes the options of `Model.train` and of `Model.generate`.

    The models of the last few texts are kept, so a loop tokenizes its text once.
    """
    check_keywords(options, _OPTIONS)
    training = {name: options.pop(name) for name in options.keys() & TrainingOptions.__annotations__}
    return _model_for(text, lang, check_order(order), training).generate(**options)


def _model_for(text: str | Iterable[str], lang: str | None, order: int, training: dict[str, Any]) -> Model:
    if isinstance(text, str):
        documents: tuple[str, ...] = (text,)
    elif isinstance(text, list | tuple) and all(isinstance(document, str) for document in text):
        documents = tuple(text)
    else:
        return Model.train(text, lang, order, **training)
    key = (documents, (lang, *map(_identity, sorted(training.items()))))
    with _lock:
        model = _recent.get(key)
        if model and model.order == order:
            _recent.move_to_end(key)
            return model
    model = model.with_order(order) if model else Model.train(documents, lang, order, **training)
    with _lock:
        _recent[key] = model
        _recent.move_to_end(key)
        while len(_recent) > _MOST_MODELS or (len(_recent) > 1 and _kept_chars() > _MOST_CHARS):
            _recent.popitem(last=False)
    return model


def _identity(option: tuple[str, Any]) -> Hashable:
    """What must stay the same about a training option for a kept model to serve."""
    name, value = option
    if name == "user_dictionary" and value is not None and Path(value).is_file():
        return name, Path(value).read_bytes()
    if isinstance(value, list | set):
        return name, tuple(value)
    # The kept model holds its tokenizer, so that id is not reused.
    return name, id(value) if value.__hash__ is None else value


def _kept_chars() -> int:
    return sum(len(document) for documents, _ in _recent for document in documents)
