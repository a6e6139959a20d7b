"""What a person at a terminal sees while text is tokenized."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from markov_nlp.cli.terminal import note
from markov_nlp.training.batches import put_back

_SLOW_JANOME_CHARS = 150_000
_JANOME_AHEAD_CHARS = 20_000_000
_QUICK_AHEAD_CHARS = 2_000_000
_BAR_AFTER_SECONDS = 0.3


@contextmanager
def watched(
    documents: Iterator[str], tokenizer: str, quiet: bool, may_use_mecab: bool
) -> Iterator[tuple[Iterator[str], Callable[[int, int], None] | None]]:
    """The same documents, and a `progress` callback for encoding them if standard error is a terminal."""
    if quiet or not sys.stderr.isatty():
        yield documents, None
        return
    # Reading is far quicker than tokenizing, so reading ahead tells the size of the job for next to nothing.
    head, chars, is_whole = [], 0, True
    for document in documents:
        head.append(document)
        chars += len(document)
        if chars > (_JANOME_AHEAD_CHARS if tokenizer == "janome" else _QUICK_AHEAD_CHARS):
            is_whole = False
            break
    if tokenizer == "janome" and may_use_mecab and chars > _SLOW_JANOME_CHARS:
        note("Janome will take a while; --tokenizer mecab (the `mecab` extra) is far faster.")
    with ExitStack() as stack:
        bar, began = None, time.monotonic()

        def progress(done: int, _seen: int) -> None:
            nonlocal bar
            if bar is None and time.monotonic() - began > _BAR_AFTER_SECONDS:
                bar = stack.enter_context(_bar(tokenizer, chars if is_whole else None))
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done)

        yield put_back(head, documents), progress


def _bar(tokenizer: str, total: int | None) -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    bar = Progress(
        TextColumn("Tokenizing with {task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.completed:,} characters"),
        TimeRemainingColumn(compact=True),
        console=Console(stderr=True, markup=False),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )
    bar.add_task(tokenizer, total=total)
    return bar
