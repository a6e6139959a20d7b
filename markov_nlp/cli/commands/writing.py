"""`generate` and `verse`."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from markov_nlp.cli.options import ExcludeFiles, Order, Paths, Seed, Training, history_option, text_option
from markov_nlp.cli.steering import Steering
from markov_nlp.cli.terminal import note, write_lines

if TYPE_CHECKING:
    from markov_nlp.model import Model


@dataclass(frozen=True)
class Writing:
    n: Annotated[int, Option("-n", metavar="N", help="How many to write.")] = 1
    seed: Seed = None
    trace: Annotated[bool, Option("--trace", help="Show the sentences that each is made of, on stderr.")] = False
    exclude_files: ExcludeFiles = None
    history: Annotated[str | None, history_option("--history")] = None


def generate(paths: Paths, *, writing: Writing, steering: Steering, order: Order = None, training: Training) -> None:
    """Write new sentences, one a line.

    Examples:
    markov-nlp generate novel.txt -n 5
    markov-nlp generate bot.markov --max-chars 140 --history posted.txt
    cat posts.txt | markov-nlp generate - --start 今日は --seed 1
    """

    def make(model: "Model", **controls: Any) -> list[str]:
        return model.generate_many(writing.n, **controls)

    _write(make, paths, writing, steering, order, training)


def verse(
    paths: Paths,
    *,
    form: Annotated[
        str, text_option(metavar="NAME", help="haiku, tanka, or each line's count, such as 7,5.")
    ] = "haiku",
    rhyme: Annotated[str | None, text_option(metavar="ABAB", help="Lines with the same letter rhyme.")] = None,
    acrostic: Annotated[str | None, text_option(metavar="WORD", help="The lines begin with its letters.")] = None,
    writing: Writing,
    steering: Steering,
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

    def make(model: "Model", **controls: Any) -> list[str]:
        return list(map("\n".join, model.verses(writing.n, form, rhyme, acrostic, **controls)))

    Form.parse(form, rhyme, acrostic)
    _write(make, paths, writing, steering, order, training, between="\n")


def _controls(writing: Writing, steering: Steering) -> dict[str, Any]:
    """Checked now, as a mistake should not wait for the training."""
    from markov_nlp.cli.line_files import banned_phrases
    from markov_nlp.errors import check_count
    from markov_nlp.generation import Controls
    from markov_nlp.generation.generator import MOST_AT_ONCE
    from markov_nlp.reading import clean_text

    check_count("n", writing.n, 0, MOST_AT_ONCE)
    controls = asdict(steering)
    # The start is written out as it was given, so it must be one clean line.
    controls["start"] = clean_text(steering.start or "", "none").replace("\n", " ")
    controls["exclude"] = [*(steering.exclude or ()), *banned_phrases(writing.exclude_files)]
    Controls.parse(controls)
    return controls


def _write(
    make: Callable[..., list[str]],
    paths: list[str],
    writing: Writing,
    steering: Steering,
    order: int | None,
    training: Training,
    between: str = "",
) -> None:
    from markov_nlp.cli.line_files import check_history, unposted
    from markov_nlp.cli.sources import Sources

    controls = _controls(writing, steering)
    check_history(writing.history, paths)
    sources = Sources(paths, training)
    model = sources.model(order)
    texts = unposted(writing.history, lambda posted: make(model, seed=writing.seed, avoid=posted, **controls))
    sources.report()
    shown = [*texts[:1], *(between + text for text in texts[1:])]
    if not writing.trace:
        return write_lines(shown)
    for text in shown:
        write_lines([text])
        for run in model.trace(text):
            origin = "never learned" if run.sentence is None else ": ".join(filter(None, [run.source, run.sentence]))
            note(f"  {' '.join(run.text.split())}  ←  {origin}")
