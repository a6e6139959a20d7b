"""Transition matrices, in and out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from markov_nlp.chain.item_names import Names
from markov_nlp.chain.network import Network
from markov_nlp.corpus import BOUNDARY
from markov_nlp.index.occurrences import Occurrences
from markov_nlp.views.labels import BEGIN, END
from markov_nlp.views.table_formats import NOTEBOOK_ITEMS, Table, matrix_frame

if TYPE_CHECKING:
    from pandas import DataFrame
    from scipy.sparse import coo_array, csr_array

_TOLERANCE = 1e-6


class Matrix(NamedTuple):
    """The probability of each item after each state."""

    rows: list[tuple[Any, ...]]
    columns: list[Any]
    probabilities: csr_array
    """(rows, columns) sparse; every row sums to 1."""

    def to_pandas(self) -> DataFrame:
        """A sparse frame with a row for each state and a column for each item."""
        return matrix_frame(*self)

    def _repr_html_(self) -> str:
        def rows() -> Iterator[tuple[Any, ...]]:
            for at, state in enumerate(self.rows):
                shares = self.probabilities[[at], :NOTEBOOK_ITEMS].toarray()[0]
                yield list(state), dict(zip(self.columns, shares.tolist(), strict=False))

        return Table(("key", "probabilities"), rows, len(self.rows), matrix_items=self.columns)._repr_html_()


def transition_matrix(network: Network, names: Names) -> Matrix:
    """Items are in order of first use, with END last. A state near the start of a sentence is padded with BEGIN."""
    from scipy.sparse import csr_array

    states = np.flatnonzero(network.is_shown & (network.outflow > 0))
    keys = (names.key(names.occurrences.context(state)) for state in states.tolist())
    rows = [(BEGIN,) * (names.order - len(key)) + tuple(key) for key in keys]
    columns = [*names.items[1:], END] if names.marked else list(names.items[1:])
    places = (network.source, (network.item - 1) % len(columns))
    return Matrix(rows, columns, csr_array((network.probability, places), shape=(network.size, len(columns)))[states])


def matrix_occurrences(matrix: Any, states: Sequence[Hashable]) -> Occurrences:
    """Each entry as a sequence of two states that weighs its probability. Ids count from 1 in the order of `states`."""
    if not states:
        raise ValueError("states is empty; name each row of the matrix, such as ['sun', 'rain']")
    if repeated := [state for state, count in Counter(states).items() if count > 1]:
        raise ValueError(f"the state {repeated[0]!r} is named twice; give each row a name of its own")
    entries = _entries(matrix, states)
    for at in np.flatnonzero(~(entries.data >= 0))[:1]:
        raise ValueError(
            f"the row for {states[entries.row[at]]!r} holds {entries.data[at]} under {states[entries.col[at]]!r}; "
            "a probability is a number from 0 to 1"
        )
    totals = np.bincount(entries.row, entries.data, len(states))
    for row in np.flatnonzero(np.abs(totals - 1) > _TOLERANCE)[:1].tolist():
        remedy = "divide it by its sum" if totals[row] else "for a state that is never left, put 1 on the diagonal"
        raise ValueError(f"the row for {states[row]!r} sums to {totals[row]:.7g}, not 1; {remedy}")
    pairs = np.column_stack([entries.row + 1, entries.col + 1, np.full(entries.nnz, BOUNDARY)])
    return Occurrences(pairs.astype(np.int32).ravel(), 1, np.repeat(entries.data, 3))


def _entries(matrix: Any, states: Sequence[Hashable]) -> coo_array:
    """The entries that are not 0, by row, of a square matrix with a row for each state."""
    from scipy.sparse import coo_array, issparse

    size = len(states)
    if not issparse(matrix):
        rows = np.asarray(matrix) if hasattr(matrix, "__array__") else matrix
        if not isinstance(rows, list | tuple | np.ndarray):
            raise TypeError(f"matrix must be a list of rows, an array or a sparse matrix, not {type(rows).__name__}")
        checked = [_numbers(row, state, size) for row, state in zip(rows, states, strict=False)]
        matrix = np.array(checked) if len(rows) == size else coo_array((len(rows), size))
    if matrix.shape != (size, size):
        shape = " by ".join(map(str, matrix.shape))
        raise ValueError(f"the matrix is {shape}, but must be square with a row for each of the {size} states")
    entries = coo_array(matrix, dtype=np.float64, copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    return entries


def _numbers(row: Any, state: Hashable, size: int) -> Any:
    try:
        numbers = np.asarray(row, np.float64)
    except (TypeError, ValueError):
        raise ValueError(f"the row for {state!r} holds something that is not a number") from None
    if numbers.shape != (size,):
        raise ValueError(
            f"the row for {state!r} has length {numbers.size}, but the matrix must be square "
            f"with a column for each of the {size} states"
        )
    return numbers
