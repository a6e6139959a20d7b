"""The help pages, without the Python types that Typer would show in them."""

from collections.abc import Callable
from inspect import getdoc
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


def help_of(function: Callable[..., None]) -> dict[str, Any]:
    """A docstring's description goes above the options, and its examples below."""
    description, _, examples = (getdoc(function) or "").partition("Examples:\n")
    paragraphs = [" ".join(paragraph.split()) for paragraph in description.split("\n\n")]
    return {"help": "\n\n".join(paragraphs).strip(), "epilog": "Examples:\n" + examples}


class Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self, ctx)
        super().format_help(ctx, formatter)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self, ctx)
        super().format_help(ctx, formatter)


def _hide_types(command: Command | Group, ctx: Any) -> None:
    """An argument's row always has a type such as `<list[str]>`, so it becomes a line of the description."""
    for parameter in command.get_params(ctx):
        if isinstance(parameter, TyperArgument):
            parameter.hidden = True
            command.help = f"{command.help}\n\n{parameter.metavar}: {parameter.help}"
        elif getattr(parameter, "is_flag", False):
            parameter.metavar = " "
