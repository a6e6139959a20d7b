"""The options that commands share. A parameter whose type is one of these dataclasses stands for all its fields."""

import os
import re
import sys
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option


def flag(name: str) -> str:
    return "-" + name if len(name) == 1 else "--" + name.replace("_", "-")


def text_option(*names: str, metavar: str = "TEXT", **settings: Any) -> Any:
    return Option(*names, metavar=metavar, parser=_as_text, **settings)


def _as_text(argument: str) -> str:
    """Bytes that the locale could not read, as under LC_ALL=C, are taken as UTF-8."""
    try:
        return os.fsencode(argument).decode() if re.search("[\udc80-\udcff]", argument) else argument
    except UnicodeError:
        raise BadParameter("it is not valid UTF-8; set the terminal to UTF-8") from None


def _as_seed(argument: str) -> int | str:
    """`--seed 1` is Python's `seed=1`."""
    return int(argument) if re.fullmatch("-?[0-9]+", argument) else _as_text(argument)


def expanded(paths: list[str] | None) -> list[str] | None:
    """Windows' shells leave `*.txt` and `~` to the program. A name that exists is taken as it is."""
    if paths is None or sys.platform != "win32":
        return paths
    from glob import glob

    patterns = [os.path.expanduser(path) for path in paths]  # noqa: PTH111
    matches = [[] if os.path.lexists(pattern) else sorted(glob(pattern)) for pattern in patterns]  # noqa: PTH207
    return [path for pattern, found in zip(patterns, matches, strict=True) for path in found or [pattern]]


_SOURCES = "Files, folders, archives, - for standard input, or saved models."

Paths = Annotated[list[str], Argument(metavar="SOURCE", help=_SOURCES, callback=expanded)]
OptionalPaths = Annotated[list[str] | None, Argument(metavar="SOURCE", help=_SOURCES, callback=expanded)]
Saved = Annotated[str, Argument(metavar="MODEL", help="A saved model or chatbot.")]
Output = Annotated[str, Option("--output", "-o", metavar="FILE", help="The file to write.")]
Texts = Annotated[list[str] | None, text_option("--text", help="Text to use besides any SOURCE. Repeatable.")]
Json = Annotated[bool, Option("--json", help="Write JSON, for scripts.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no summary and no progress.")]
Speaker = Annotated[str | None, text_option(metavar="NAME", help="Learn only this speaker's replies.")]
Seed = Annotated[Any, Option(parser=_as_seed, metavar="N", help="The same seed gives the same text.")]

ExcludeFiles = Annotated[
    list[str] | None,
    Option("--exclude-file", metavar="FILE", rich_help_panel="Controls", help="Phrases to exclude, one a line."),
]


def history_option(*names: str) -> Any:
    explained = "Write nothing that this file has, and add to it what is written."
    return Option(*names, "--history-file", metavar="FILE", rich_help_panel="Controls", help=explained)


_reading = partial(text_option, metavar="NAME", rich_help_panel="Reading")
_training = partial(Option, rich_help_panel="Training")
Order = Annotated[
    int | None, _training(metavar="N", help="Tokens in a state: 2 by default, or what a saved model has.")
]


@dataclass(frozen=True)
class Training:
    """None means "not given": the default for text, and whatever a saved model has."""

    lang: Annotated[
        str | None, _training(metavar="CODE", help="ja, en or another code. By default ja or en, by script.")
    ] = None
    tokenizer: Annotated[
        str | None, _training(metavar="NAME", help="janome, mecab, spacy, whitespace, char, or a plugin's name.")
    ] = None
    user_dictionary: Annotated[str | None, _training(metavar="CSV", help="A Janome user dictionary.")] = None
    line_breaks: Annotated[
        Literal["auto", "split", "join"] | None,
        _training(metavar="MODE", help="auto, split (each line ends a sentence) or join (hard-wrapped)."),
    ] = None
    markup: Annotated[
        Literal["auto", "none"] | None,
        _training(metavar="MODE", help="auto removes Aozora Bunko and Gutenberg apparatus; none leaves it."),
    ] = None
    keep_links: Annotated[
        bool | None,
        _training("--keep-links", help="Learn URLs, e-mail addresses and @mentions."),
    ] = None
    abbreviations: Annotated[
        list[str] | None,
        _training(parser=_as_text, metavar="WORD", help="Such as Rm. Ends no sentence. Repeatable."),
    ] = None
    encoding: Annotated[str | None, _reading(help="Such as cp932. Detected by default.")] = None
    field: Annotated[str | None, _reading(help="The CSV column or JSON key of the text.")] = None
    author: Annotated[list[str] | None, _reading(help="Only what this person wrote. Repeatable.")] = None
    skip_author: Annotated[list[str] | None, _reading(help="Nothing that this person wrote. Repeatable.")] = None
    skip: Annotated[list[str] | None, _reading(metavar="REGEX", help="No document that matches. Repeatable.")] = None
    keep_private: Annotated[
        bool | None, Option("--keep-private", rich_help_panel="Reading", help="Learn an archive's private parts too.")
    ] = None
    workers: Annotated[
        int | None, _training(metavar="N", help="Processes that tokenize. By default as many as gain.")
    ] = None
    quiet: Quiet = False

    @property
    def settings(self) -> dict[str, Any]:
        """Those that were given, of the options that a saved model keeps."""
        return self._given(
            "lang", "tokenizer", "user_dictionary", "line_breaks", "markup", "keep_links", "abbreviations"
        )

    @property
    def reading(self) -> dict[str, Any]:
        """Those that were given, of the options of `read_text` that are no settings."""
        return self._given("encoding", "field", "author", "skip_author", "skip", "keep_private")

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}


@dataclass(frozen=True)
class Keeping:
    save: Annotated[bool, Option("--save", help="Keep what you type, in the saved SOURCE or else the -o file.")] = False
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="First save what the SOURCEs taught to this file.")
    ] = None
