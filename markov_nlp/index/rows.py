"""Short rows of ids or positions. Unlike lists, they pass to and from NumPy with no step for each number."""

from array import array
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers

if TYPE_CHECKING:
    Row = array[int]
else:
    Row = array

row = partial(array, "i")


def laid_out(rows: list[Row], end: int) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The rows as a corpus has its sentences, each followed by `end`; and (rows + 1,) where each begins."""
    joined = row([end]).tobytes().join([*rows, b""])
    return np.frombuffer(joined, np.int32), np.append(0, np.cumsum(np.fromiter(map(len, rows), np.int64) + 1))


def cut_up(joined: NDArray[np.int32], starts: Numbers, stops: Numbers) -> list[Row]:
    whole = row(joined.tobytes())
    return [whole[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]
