"""The options of reading, as callers give them and as formats see them."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypedDict

from markov_nlp.errors import BadTypeError, Option, check_choice, check_flag
from markov_nlp.reading.decoding import check_encoding
from markov_nlp.reading.summary import Summary

MARKUPS = ("auto", "none")

FilePath = str | os.PathLike[str]
Paths = FilePath | Iterable[FilePath]
Names = str | Iterable[str] | None
Patterns = str | re.Pattern[str] | Iterable[str | re.Pattern[str]] | None


class ReadingOptions(TypedDict, total=False):
    """What is chosen anew for each reading. `markup` is not here, since a model keeps it."""

    encoding: str | None
    field: str | None
    author: Names
    skip_author: Names
    skip: Patterns
    keep_private: bool
    summary: Summary | None


@dataclass
class Reading:
    """One reading of some files: what was asked for, and the account of it."""

    summary: Summary = field(default_factory=Summary)
    encoding: str | None = None
    field: str | None = None
    markup: str = "auto"
    keep_private: bool = False
    wants_turns: bool = False
    """Whether a table that could be either is taken as questions and answers, rather than as posts."""

    def __post_init__(self) -> None:
        self.encoding = check_encoding(self.encoding)
        check_choice("markup", self.markup, MARKUPS)
        check_flag("keep_private", self.keep_private)
        if not isinstance(self.field, str | None):
            wanted = "a name such as 'text', or a column's number such as '2'"
            raise BadTypeError(Option("field"), f" must be {wanted}, not {self.field!r}")
