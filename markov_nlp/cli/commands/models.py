"""`train`, `learn`, `forget`, `merge` and `info`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import markov_nlp
from markov_nlp.cli.options import (
    Json,
    OptionalPaths,
    Order,
    Output,
    Paths,
    Saved,
    Speaker,
    Texts,
    Training,
    expanded,
    text_option,
)
from markov_nlp.cli.terminal import write_facts, write_lines
from markov_nlp.errors import InputError
from markov_nlp.views.escaping import to_json


def train(
    paths: Paths,
    *,
    output: Output,
    chat: Annotated[bool, Option("--chat", help="Train a chatbot on dialogues, for `markov-nlp chat`.")] = False,
    speaker: Speaker = None,
    order: Order = None,
    training: Training,
) -> None:
    """Train a model and save it. The file holds the training text.

    Examples:
    markov-nlp train novels/ -o novels.markov --order 3
    markov-nlp train posts.csv --field text -o bot.markov
    markov-nlp train shop.txt --chat --speaker Clerk -o clerk.markov
    """
    from markov_nlp.cli.dialogues import DialogueSources
    from markov_nlp.cli.saving import check_output
    from markov_nlp.cli.sources import Sources

    if speaker is not None and not chat:
        raise InputError("--speaker is for a chatbot; add --chat, or leave it out")
    check_output(output, paths, "chatbot" if chat else "model")
    if chat:
        dialogues = DialogueSources(paths, training)
        dialogues.save_and_report(dialogues.chatbot(order, speaker), output)
    else:
        sources = Sources(paths, training)
        sources.save_and_report(sources.model(order), output)


def learn(
    path: Saved, paths: OptionalPaths = None, *, texts: Texts = None, speaker: Speaker = None, training: Training
) -> None:
    """Add text to a saved model, or dialogues to a saved chatbot.

    A model takes only what is new in a file, so exports may overlap. For a chatbot, each --text is one turn of a
    dialogue.

    Examples:
    markov-nlp learn bot.markov today.txt
    markov-nlp learn bot.markov --text "The kettle is on."
    markov-nlp learn clerk.markov --text "Any cake?" --text "Only scones."
    """
    from markov_nlp.cli.sources import Sources

    if _kind(path, paths) == "chatbot":
        return _change_chatbot(path, paths, texts, speaker, training, forget=False)
    if speaker is not None:
        raise InputError(f"--speaker is for a chatbot, and {path} is a model; use --author, or leave it out")
    sources = Sources(paths, training, texts)
    with _changing(path, sources.load_model) as model:
        sources.add_to(model)
    sources.report(_saved(path, model))


def forget(
    path: Saved,
    paths: OptionalPaths = None,
    *,
    texts: Texts = None,
    source: Annotated[
        list[str] | None, text_option(metavar="NAME", help="All that came from this source. Repeatable.")
    ] = None,
    matching: Annotated[str | None, text_option(metavar="REGEX", help="Every sentence that matches.")] = None,
    training: Training,
) -> None:
    """Remove text from a saved model, or dialogues from a saved chatbot.

    Give the text, or say which it is with --source, --author or --matching. If any of it was never learned, nothing
    changes. For a chatbot, each --text is one turn of a dialogue.

    Examples:
    markov-nlp forget bot.markov --author Ann
    markov-nlp forget bot.markov --matching "locker code"
    markov-nlp forget bot.markov --text "The kettle is on."
    """
    from markov_nlp.cli.sources import Sources
    from markov_nlp.views.labels import counted

    is_described = not (paths or texts)
    if is_described != bool(source or matching or (is_described and training.author)):
        raise InputError("say what to forget either with a SOURCE or --text, or with --source, --author or --matching")
    if is_described and (training.skip or training.skip_author):
        raise InputError(
            "--skip and --skip-author need a SOURCE here; use --matching or --author to say what to forget"
        )
    if _kind(path, paths) == "chatbot":
        if is_described:
            raise InputError(f"{path} is a chatbot, which keeps no sources or authors; give the dialogues to forget")
        return _change_chatbot(path, paths, texts, None, training, forget=True)
    sources = Sources([path] if is_described else paths, training, texts)
    with _changing(path, sources.load_model) as model:
        if is_described:
            count = model.forget(source=source, author=training.author, matching=matching)
        else:
            count = model.forget(sources.model(like=model).corpus)
    lines = [f"Forgot {counted(count, 'sentence')}.", _saved(path, model)]
    if count and is_described and not source:
        lines.append(f"To keep it out of later exports, give `learn` {'--skip' if matching else '--skip-author'}.")
    sources.report(*lines)


def _kind(path: str, paths: list[str] | None) -> str:
    """What the file that is about to change holds."""
    from markov_nlp import storage
    from markov_nlp.cli.sources import is_saved

    if paths and is_saved(paths[-1]) and not is_saved(path):
        raise InputError(f"{path} is not a saved model; name the model first, and then the text")
    kind = storage.file_kind(path)
    storage.check_writable(path, kind)
    return kind


@contextmanager
def _changing(path: str, load: Callable[[str], Any]) -> Iterator[Any]:
    """What is new depends on what the file holds, so other writers wait from the load to the save."""
    from markov_nlp import storage

    with storage.locked(path):
        learner = load(path)
        yield learner
        learner.save(path)


def _saved(path: str, learner: Any) -> str:
    from markov_nlp.cli.report import size_of

    return f"Saved {path}: {size_of(learner)}."


def _change_chatbot(
    path: str, paths: list[str] | None, texts: list[str] | None, speaker: str | None, training: Training, forget: bool
) -> None:
    from markov_nlp.cli.dialogues import DialogueSources

    dialogues = DialogueSources(paths, training, texts)
    with _changing(path, dialogues.load_chatbot) as bot:
        dialogues.change_chatbot(bot, speaker, forget=forget)
    dialogues.report(_saved(path, bot))


def merge(
    paths: Annotated[
        list[str], Argument(metavar="MODEL", help="Saved models, or text that is one SOURCE each.", callback=expanded)
    ],
    *,
    output: Output,
    weights: Annotated[
        str | None, Option(metavar="W,W...", help="Each one's share of the sentences, whatever its size.")
    ] = None,
    order: Order = None,
    training: Training,
) -> None:
    """Join models into one, with the first one's order and options.

    -o may name one of the saved models, which then takes in the others.

    Examples:
    markov-nlp merge novels.markov posts.markov -o both.markov
    markov-nlp merge novels.markov posts.markov --weights 1,3 -o both.markov
    """
    from markov_nlp import storage
    from markov_nlp.cli.saving import check_output
    from markov_nlp.cli.sources import Sources, is_saved

    shares = None if weights is None else _parse_weights(weights, len(paths))
    check_output(output, [path for path in paths if not is_saved(path)], "model")
    sources = Sources(paths, training)
    with storage.locked(output):
        sources.save_and_report(markov_nlp.Model.merge(sources.models(order), shares), output)


def _parse_weights(text: str, count: int) -> list[float]:
    try:
        weights = [float(weight) for weight in text.split(",")]
    except ValueError:
        weights = []
    if len(weights) != count:
        raise InputError(f"--weights needs one number for each of the {count} models, such as 1,3, not {text!r}")
    return weights


def info(path: Saved, *, json: Json = False) -> None:
    """Describe a saved model or chatbot.

    Examples:
    markov-nlp info bot.markov
    markov-nlp info bot.markov --json
    """
    from markov_nlp import storage

    facts: dict[str, Any] = {"kind": storage.file_kind(path)}
    if facts["kind"] == "chatbot":
        bot = markov_nlp.Chatbot.load(path)
        facts |= {"order": bot.order, **asdict(bot.settings), "speaker": bot.speaker, **bot.counts}
    else:
        model = markov_nlp.Model.load(path)
        corpus = model.corpus
        facts |= {"order": model.order, **asdict(model.settings), "weighted": corpus.weights is not None}
        facts |= {"sentences": len(corpus), "tokens": corpus.token_count, "vocabulary": len(corpus.words) - 1}
    facts |= {"user_dictionary": facts["user_dictionary"] is not None, "bytes": Path(path).stat().st_size}
    if facts["kind"] == "model":
        facts |= {"sources": model.sources, "authors": model.authors}
    if json:
        write_lines([to_json(facts)])
    else:
        write_facts(facts)
