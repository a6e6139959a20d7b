"""`generate` and `verse`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from markov_nlp.cli.options import ExcludeFiles, Order, Paths, Seed, Training, history_option, text_option
from markov_nlp.cli.steering import Steering
from markov_nlp.cli.terminal import note, write_lines

if TYPE_CHECKING:
    from markov_nlp.model import Model

History = Annotated[str | None, history_option("--history")]
Trace = Annotated[bool, Option("--trace", help="Show the sentences that each is made of, on standard error.")]


def generate(
    paths: Paths,
    *,
    n: Annotated[int, Option("-n", metavar="N", help="How many lines to write.")] = 1,
    seed: Seed = None,
    trace: Trace = False,
    steering: Steering,
    exclude_files: ExcludeFiles = None,
    history: History = None,
    order: Order = None,
    training: Training,
) -> None:
    """Write new sentences, one a line.

    Examples:
    markov-nlp generate novel.txt -n 5
    markov-nlp generate bot.markov --max-chars 140 --history posted.txt
    cat posts.txt | markov-nlp generate - --start 今日は --seed 1
    """
    controls = _controls(n, steering, exclude_files)

    def make(model: Model, posted: set[str]) -> list[str]:
        return model.generate_many(n, seed=seed, avoid=posted, **controls)

    _write(make, paths, order, training, history, trace)


def verse(
    paths: Paths,
    *,
    form: Annotated[
        str, text_option(metavar="NAME", help="haiku, tanka, or each line's count, such as 7,5.")
    ] = "haiku",
    rhyme: Annotated[str | None, text_option(metavar="ABAB", help="Lines with the same letter rhyme.")] = None,
    acrostic: Annotated[str | None, text_option(metavar="WORD", help="The lines begin with its letters.")] = None,
    n: Annotated[int, Option("-n", metavar="N", help="How many poems to write.")] = 1,
    seed: Seed = None,
    trace: Trace = False,
    steering: Steering,
    exclude_files: ExcludeFiles = None,
    history: History = None,
    order: Order = None,
    training: Training,
) -> None:
    """Write poems that count morae or syllables, with a blank line between them.

    English needs the `verse` extra. --start and --sentences do not apply.

    Examples:
    markov-nlp verse novel.txt --contains 月
    markov-nlp verse novel.txt --form 8,6,8,6 --rhyme ABAB -n 3
    markov-nlp verse bot.markov --acrostic さくら --history posted.txt
    """
    from markov_nlp.generation.forms import Form

    Form.parse(form, rhyme, acrostic)
    controls = _controls(n, steering, exclude_files)

    def make(model: Model, posted: set[str]) -> list[str]:
        return list(map("\n".join, model.verses(n, form, rhyme, acrostic, seed=seed, avoid=posted, **controls)))

    _write(make, paths, order, training, history, trace, between="\n")


def _controls(n: int, steering: Steering, exclude_files: list[str] | None) -> dict[str, Any]:
    """Checked now, as a mistake should not wait for the training."""
    from markov_nlp.cli.line_files import banned_phrases
    from markov_nlp.errors import check_count
    from markov_nlp.generation import Controls
    from markov_nlp.generation.generator import MOST_AT_ONCE
    from markov_nlp.reading import clean_text

    check_count("n", n, 0, MOST_AT_ONCE)
    controls = asdict(steering)
    # The start is written out as it was given, so it must be one clean line.
    controls["start"] = clean_text(steering.start or "", "none").replace("\n", " ")
    controls["exclude"] = [*(steering.exclude or ()), *banned_phrases(exclude_files)]
    Controls.parse(controls)
    return controls


def _write(
    make: Callable[[Model, set[str]], list[str]],
    paths: list[str],
    order: int | None,
    training: Training,
    history: str | None,
    trace: bool,
    between: str = "",
) -> None:
    from markov_nlp.cli.line_files import check_history, unposted
    from markov_nlp.cli.sources import Sources

    check_history(history, paths)
    sources = Sources(paths, training)
    model = sources.model(order)
    texts = unposted(history, lambda posted: make(model, posted))
    sources.report()
    shown = [*texts[:1], *(between + text for text in texts[1:])]
    if not trace:
        return write_lines(shown)
    for text in shown:
        write_lines([text])
        for run in model.trace(text):
            origin = "never learned" if run.sentence is None else ": ".join(filter(None, [run.source, run.sentence]))
            note(f"  {' '.join(run.text.split())}  ←  {origin}")
