"""`table` and `graph`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from markov_nlp.cli.options import Order, Output, Paths, Training, flag, text_option
from markov_nlp.errors import InputError

if TYPE_CHECKING:
    from markov_nlp.model import Model

_OPTIONS_OF = {"frequencies": (), "transitions": ("key", "key_length", "follow"), "matrix": ("key_length",)}


def table(
    paths: Paths,
    *,
    kind: Annotated[
        Literal["transitions", "frequencies", "matrix"],
        Option(metavar="NAME", help="transitions, frequencies or matrix."),
    ] = "transitions",
    format: Annotated[Literal["text", "csv", "json"], Option(metavar="NAME", help="text, csv or json.")] = "text",
    key: Annotated[str | None, text_option(help="Only what follows these words. <BEGIN> starts a sentence.")] = None,
    key_length: Annotated[int | None, Option(metavar="N", help="Tokens in a key: the order by default.")] = None,
    follow: Annotated[int | None, Option(metavar="N", help="Tokens in a follow: 1 by default.")] = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="Only the commonest rows.")] = None,
    order: Order = None,
    training: Training,
) -> None:
    """Show transitions, word frequencies or the transition matrix.

    Examples:
    markov-nlp table novel.txt --kind frequencies --top 20
    markov-nlp table novel.txt --key "I am" --follow 2
    markov-nlp table poem.txt --kind matrix --order 1 --format csv
    """
    from markov_nlp.chain import frequency_table, matrix_table, transition_table
    from markov_nlp.cli.sources import Sources
    from markov_nlp.views import write_table

    options: dict[str, Any] = {"key": key, "key_length": key_length, "follow": follow}
    options = {name: value for name, value in options.items() if value is not None}
    for name in sorted(options.keys() - _OPTIONS_OF[kind]):
        raise InputError(f"{flag(name)} does not apply to --kind {kind}; leave it out, or use --kind transitions")
    sources = Sources(paths, training)
    model = sources.model(order)
    if key is not None:
        options["key"] = _state(model, key)
    if kind == "frequencies":
        rows = frequency_table(model.frequencies(), top=top)
    else:
        rows = (matrix_table if kind == "matrix" else transition_table)(model.chain, top=top, **options)
    write_table(rows, sys.stdout, format)
    sys.stdout.flush()
    sources.report()


def graph(
    paths: Paths,
    *,
    output: Output,
    around: Annotated[str | None, text_option(metavar="WORD", help="Draw the neighbourhood of these words.")] = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="Transitions to draw: 40 by default.")] = None,
    label: Annotated[
        Literal["probability", "count"], Option(metavar="NAME", help="probability or count, on the edges.")
    ] = "probability",
    order: Order = None,
    training: Training,
) -> None:
    """Draw the chain to a .svg, .png, .dot or live .html file.

    Of a large chain it draws the heaviest connected part, and says what it left out.

    Examples:
    markov-nlp graph poem.txt --order 1 -o poem.svg
    markov-nlp graph novel.txt --around 猫 --label count -o cat.html
    """
    from markov_nlp.cli.saving import check_picture
    from markov_nlp.cli.sources import Sources

    check_picture(output, paths)
    sources = Sources(paths, training)
    model = sources.model(order)
    drawing = model.chain.draw(output, label, top, None if around is None else _state(model, around))
    sources.report(f"Drew {output}. {drawing.caption}")


def _state(model: Model, text: str) -> Any:
    """Typed words as tokens. Those that the model knows are taken as they are, so tables' keys can be pasted back."""
    from markov_nlp.chain import BEGIN, END
    from markov_nlp.reading import clean_text

    known, text = model.corpus.index, clean_text(text, "none").strip()
    if not text:
        raise InputError("the words to look up are empty; give one or more")
    state: list[Any] = []
    for word in [text] if text in known else text.split():
        if word in ("<BEGIN>", "<END>"):
            state.append(BEGIN if word == "<BEGIN>" else END)
        elif word in known:
            state.append(word)
        else:
            state += [token.text for sentence in model.analyzer.sentences(word) for token in sentence] or [word]
    return tuple(state) if len(state) > 1 else state[0]
