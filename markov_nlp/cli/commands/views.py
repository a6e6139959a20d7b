"""`table` and `graph`."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from markov_nlp.cli.options import Order, Output, Paths, Training, flag, text_option
from markov_nlp.cli.terminal import note
from markov_nlp.errors import InputError

if TYPE_CHECKING:
    from markov_nlp.model import Model

_OPTIONS_OF = {"frequencies": (), "transitions": ("key", "key_length", "follow"), "matrix": ("key_length",)}
_TERMINAL_ROWS = {"frequencies": 100, "transitions": 100, "matrix": 20}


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
    top: Annotated[
        int | None, Option(metavar="N", min=1, help="Only the commonest rows. A terminal gets 100, or 20 of a matrix.")
    ] = None,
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
        build = partial(frequency_table, model.frequencies())
    else:
        build = partial(matrix_table if kind == "matrix" else transition_table, model.chain, **options)
    rows = shown = build(top=top)
    if top is None and sys.stdout.isatty() and len(rows) > _TERMINAL_ROWS[kind]:
        shown = build(top=_TERMINAL_ROWS[kind])
    write_table(shown, sys.stdout, format)
    sys.stdout.flush()
    sources.report()
    if shown is not rows:
        note(f"These are the commonest {len(shown)} of {len(rows):,} rows; use --top for more, or a pipe or > for all.")


def graph(
    paths: Paths,
    *,
    output: Output,
    around: Annotated[str | None, text_option(metavar="WORD", help="Draw the neighbourhood of these words.")] = None,
    top: Annotated[
        int | None, Option(metavar="N", min=1, help="Arrows to draw: 40 by default, 24 with --around.")
    ] = None,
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
    from markov_nlp.chain.typed_states import typed_state

    state = typed_state(text, model.corpus, model.analyzer)
    return tuple(state) if len(state) > 1 else state[0]
