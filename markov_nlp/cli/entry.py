"""Running one command line, and turning however it ends into an exit status."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence

from markov_nlp.cli import terminal
from markov_nlp.errors import MarkovError

_FAILED, _INTERRUPTED = 1, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `markov-nlp` with these arguments, or else the process's own, and return the exit status."""
    try:
        if arguments is None:
            _tune_process()
        terminal.use_utf8()
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: terminal.note(f"Warning: {_explain(message)}")
            return _run(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _tune_process() -> None:
    """Spare a short run NumPy's idle threads, and the collector's passes over modules that never become garbage."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _run(arguments: Sequence[str] | None) -> int:
    from typer import TyperException

    from markov_nlp.cli.app import run

    try:
        return run(arguments)
    except (TyperException, MarkovError, OSError, ValueError, TypeError, MemoryError) as error:
        if sys.flags.dev_mode:
            raise
        terminal.note(f"Error: {_explain(error)}")
        return getattr(error, "exit_code", _FAILED)
    finally:
        terminal.settle_output()


def _explain(problem: Exception | str) -> str:
    from markov_nlp.cli.messages import explain

    return explain(problem)
