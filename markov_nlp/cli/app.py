"""The table of commands, and how each becomes a Typer command."""

import errno
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from importlib import import_module
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from markov_nlp import __version__
from markov_nlp.cli.help import Command, Group, help_of
from markov_nlp.cli.terminal import write_lines

COMMANDS = {
    "generate": "writing",
    "verse": "writing",
    "tokenize": "tokenizing",
    "train": "models",
    "learn": "models",
    "forget": "models",
    "merge": "models",
    "info": "models",
    "predict": "prediction",
    "score": "prediction",
    "export": "prediction",
    "chat": "chat",
    "table": "views",
    "graph": "views",
    "serve": "serve",
}
"""Each command's function, and its module in `commands`."""

_PIPE_CLOSED = 141
_PIPE_ERRORS = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def run(arguments: Sequence[str] | None) -> int:
    given = sys.argv[1:] if arguments is None else arguments
    app = typer.Typer(cls=Group, add_completion=False, context_settings={"help_option_names": ["--help", "-h"]})
    app.callback(**help_of(_root))(_root)
    # Building every command would take a good part of the start-up.
    for name in given[:1] if given and given[0] in COMMANDS else COMMANDS:
        function = getattr(import_module(f"markov_nlp.cli.commands.{COMMANDS[name]}"), name)
        app.command(name, cls=Command, **help_of(function))(_flattened(function))
    command = typer.main.get_command(app)
    # Left to fetch the arguments itself, Typer would expand them all on Windows, --matching ".*" included.
    return command.main(list(given) or ["--help"], "markov-nlp", standalone_mode=False) or 0


def _show_version(wanted: bool) -> None:
    if wanted:
        write_lines([f"markov-nlp {__version__}"])
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Markov chains over Japanese and English text: generate, predict, chat and draw.

    Examples:
    markov-nlp generate novel.txt -n 5
    markov-nlp train posts/ -o bot.markov
    markov-nlp generate --help
    """


def _flattened(function: Callable[..., None]) -> Callable[..., int]:
    """The function as Typer must see it: with the fields of each dataclass parameter in that parameter's place."""
    declared = signature(function, eval_str=True).parameters.values()
    groups: dict[str, Any] = {each.name: each.annotation for each in declared if is_dataclass(each.annotation)}

    def command(**values: Any) -> int:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        try:
            function(**values)
            sys.stdout.flush()
        except OSError as error:
            if error.errno not in _PIPE_ERRORS or error.filename:
                raise
            return _PIPE_CLOSED
        return 0

    flat = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for each in declared
        for parameter in (signature(each.annotation).parameters.values() if each.name in groups else [each])
    ]
    command.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    return command
