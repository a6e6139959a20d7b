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
    ignore_case: Annotated[bool, _control("--ignore-case", help="Match --contains and --end in any case.")] = False
    reply_to: Annotated[str | None, _phrase(help="A message; the sentence takes up one of its words.")] = None
    mix: Annotated[bool, _control("--mix", help="Draw each sentence from at least two sources.")] = False
    min_chars: Annotated[int | None, _limit(help="At least this many characters.")] = None
    max_chars: Annotated[int | None, _limit(help="At most this many characters. Text is never cut to fit.")] = None
    min_tokens: Annotated[int | None, _limit(help="At least this many tokens.")] = None
    max_tokens: Annotated[int | None, _limit(help="At most this many tokens: 1,000 by default.")] = None
    fluent: Annotated[bool, _control(help="Favour sentences that read well, or keep the chain's own odds.")] = True
    novelty: Annotated[
        Literal["prefer", "require", "off"],
        _control(metavar="MODE", help="prefer or require sentences that are no copies, or off."),
    ] = "prefer"
    max_overlap: Annotated[int | None, _limit(help="The longest run of tokens that a new sentence may copy.")] = None
    temperature: Annotated[float, _control(metavar="T", help="1 is the chain's own odds, 0 its likeliest step.")] = 1
    sentences: Annotated[int, _limit(help="Sentences to join into each paragraph.")] = 1
