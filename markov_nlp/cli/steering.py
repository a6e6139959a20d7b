"""The flags that steer generation. Each field is the control of the same name."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from typer import Option

from markov_nlp.cli.options import text_option

_phrase = partial(text_option, rich_help_panel="Controls")
_control = partial(Option, rich_help_panel="Controls")
_limit = partial(_control, metavar="N")


@dataclass(frozen=True)
class Steering:
    start: Annotated[str | None, _phrase(help="Begin with exactly this.")] = None
    end: Annotated[str | None, _phrase(help="The last words, before any closing punctuation.")] = None
    contains: Annotated[list[str] | None, _phrase(help="A word or phrase that must appear. Repeatable.")] = None
    exclude: Annotated[list[str] | None, _phrase(help="A word or phrase that must not. Repeatable.")] = None
    min_chars: Annotated[int | None, _limit(help="At least this many characters.")] = None
    max_chars: Annotated[int | None, _limit(help="At most this many characters. Text is never cut to fit.")] = None
    min_tokens: Annotated[int | None, _limit(help="At least this many tokens.")] = None
    max_tokens: Annotated[int | None, _limit(help="At most this many tokens: 1,000 by default.")] = None
    novelty: Annotated[
        Literal["prefer", "require", "off"],
        _control(metavar="MODE", help="prefer or require sentences that are no copies, or off."),
    ] = "prefer"
    max_overlap: Annotated[int | None, _limit(help="The longest run of tokens that a new sentence may copy.")] = None
    temperature: Annotated[float, _control(metavar="T", help="1 is the chain's own odds, 0 its likeliest step.")] = 1
    sentences: Annotated[int, _limit(help="Sentences to join into each paragraph.")] = 1
