"""Writing files, so that no source is overwritten and no other writer's change is lost."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from markov_nlp import storage
from markov_nlp.cli.options import Keeping
from markov_nlp.cli.sources import is_saved
from markov_nlp.errors import InputError, ModelFileError
from markov_nlp.model import Model
from markov_nlp.training import Settings

_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def check_output(output: str, paths: Sequence[str], kind: str) -> None:
    """Refuse now, not after the training, to save a "model" or a "chatbot" where it may not go."""
    if output == "-":
        raise InputError(f"a {kind} cannot go to standard output; give -o a file name")
    check_not_source(output, paths, "choose another name" + (", or use `markov-nlp learn`" * is_saved(output)))
    storage.check_writable(output, kind)


def check_picture(output: str, paths: Sequence[str]) -> None:
    from markov_nlp.chain.drawing import DRAWING_SUFFIXES

    target = Path(os.path.realpath(output))
    suffix = Path(output).suffix.lower()
    check_not_source(output, paths, "choose another name")
    is_read = suffix not in (".svg", ".png") and target.exists()
    if suffix not in DRAWING_SUFFIXES:
        problem = f"its name must end in one of {', '.join(DRAWING_SUFFIXES)}"
    elif not target.parent.is_dir():
        problem = f"there is no folder {target.parent}; create it first"
    elif is_saved(output):
        problem = "it holds a saved model; choose another name"
    elif is_read and any(os.path.realpath(path) in map(str, target.parents) for path in paths):
        problem = "it is text in a SOURCE folder; choose a name outside it"
    else:
        return
    raise InputError(f"cannot write {output}: {problem}")


def update_model(path: str, settings: Settings, change: Callable[[Model], object]) -> Model:
    """Apply `change`, which was prepared for these settings, to what the file holds by now."""
    with storage.locked(path):
        model = Model.load(path)
        if model.settings != settings:
            raise ModelFileError(f"{path} was meanwhile trained with other options; nothing was changed: try again")
        change(model)
        model.save(path)
    return model


def file_to_keep(keeping: Keeping, paths: Sequence[str], kind: str) -> str | None:
    """Where typed text is to be kept, if it is. Checks -o too."""
    if keeping.output is not None:
        check_output(keeping.output, paths, kind)
        if keeping.save and storage.is_model_file(keeping.output):
            raise InputError(
                f"cannot write {keeping.output}: what was typed into it before would be lost; "
                "give it as the only SOURCE to go on with it, or choose another name"
            )
        return keeping.output if keeping.save else None
    if not keeping.save:
        return None
    if len(paths) > 1 or not is_saved(paths[0]) or storage.file_kind(paths[0]) != kind:
        raise InputError(f"--save needs a file to save to; add -o FILE, or give one saved {kind} as the only SOURCE")
    storage.check_writable(paths[0], kind)
    return paths[0]


@contextmanager
def kept_at_exit(keep: Callable[[], None]) -> Iterator[None]:
    """Call `keep` however the block ends, a closed terminal and `kill` included, and let none of those cut it short."""

    def end(number: int, _frame: object) -> None:
        _handle_endings(signal.SIG_IGN)
        sys.exit(128 + number)

    before = _handle_endings(end)
    try:
        yield
    finally:
        _handle_endings(signal.SIG_IGN)
        try:
            keep()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


def _handle_endings(handler: Any) -> dict[int, Any]:
    """Returns the former handlers. A signal that is ignored, as under nohup, stays so."""
    heeded = [number for number in _ENDING_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    return {number: signal.signal(number, handler) for number in heeded}


def check_not_source(output: str, paths: Sequence[str], remedy: str) -> None:
    for path in paths:
        with suppress(OSError):
            source = os.fstat(sys.stdin.fileno()) if path == "-" else Path(path).stat()
            if os.path.samestat(source, Path(output).stat()):
                raise InputError(f"cannot write {output}: it is a SOURCE, so it was left alone; {remedy}")
