"""What a person at a terminal sees while text is tokenized."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from markov_nlp.cli.terminal import note

_BAR_AFTER_SECONDS = 0.3
_LONG_SECONDS = 5


@contextmanager
def progress_bar(quiet: bool, hint: str | None = None) -> Iterator[Callable[[int, int], None] | None]:
    """A `progress` callback if standard error is a terminal. The hint is shown if the job proves to be long."""
    with ExitStack() as stack:
        bar, began = None, time.monotonic()

        def progress(done: int, total: int) -> None:
            nonlocal bar, hint
            if (seconds := time.monotonic() - began) < _BAR_AFTER_SECONDS:
                return
            bar = bar or stack.enter_context(_bar())
            bar.update(bar.task_ids[0], completed=done, total=total)
            if hint and seconds > 1 and seconds * (total - done) > _LONG_SECONDS * done:
                note(hint)
                hint = None

        yield progress if sys.stderr.isatty() and not quiet else None


def _bar() -> Any:
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    columns = *Progress.get_default_columns(), TextColumn("{task.completed:,} characters")
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=5)
    bar.add_task("Tokenizing")
    return bar
