"""Keeping Python's garbage collector out of the way of tokenizing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Tokenizing makes millions of objects and no cycles, and each collection would walk all of Janome's tables."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
