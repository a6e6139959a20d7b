"""A chain's counts as tables."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.chain.chain import Chain
from markov_nlp.corpus import BOUNDARY
from markov_nlp.errors import BadValueError, Option, check_count
from markov_nlp.index.occurrences import Occurrences, check_order
from markov_nlp.index.runs import Runs, count_runs, has_whole_context
from markov_nlp.views.table_formats import Table

_BATCH = 10_000


def frequency_table(frequencies: Mapping[Any, float], *, top: int | None = None) -> Table:
    """Each word of `Model.frequencies()` with its count and its share of the text, the commonest first."""
    total = sum(frequencies.values())
    ranked = sorted(frequencies.items(), key=lambda pair: -pair[1])[: _check_top(top)]
    return Table(("word", "count", "probability"), lambda: ((*pair, pair[1] / total) for pair in ranked), len(ranked))


def transition_table(
    chain: Chain, *, key_length: int | None = None, follow: int = 1, key: Any = None, top: int | None = None
) -> Table:
    """Each key of `key_length` items (by default the chain's order) with each run of `follow` items after it.

    Keys come in order of first use. `key` keeps one key, of any length; `top` keeps the rows of highest count.
    """
    top = _check_top(top)
    if key is None:
        occurrences, runs = _count(chain, key_length, follow)
        only_key = None
    else:
        only_key = chain.names.run(key)
        if key_length not in (None, len(only_key)):
            raise BadValueError(
                Option("key_length"), f" is {key_length}, but the key {key!r} has length {len(only_key)}; omit one"
            )
        occurrences, runs = chain.occurrences, chain.runs_after(key, follow)
    probability = runs.weight / np.bincount(runs.key, runs.weight)[runs.key]
    by_count = (runs.position, -runs.weight)
    order = np.lexsort(by_count if top else (*by_count, _first_use(occurrences, runs.key)))[:top]

    def rows() -> Iterator[tuple[Any, ...]]:
        ids, names = occurrences.ids.data, chain.names
        for batch in np.split(order, range(_BATCH, len(order), _BATCH)):
            columns = (column[batch].tolist() for column in (*runs, probability))
            for state, at, length, count, share in zip(*columns, strict=True):
                items = only_key or names.key(occurrences.context(state))
                yield items, names.follow(ids[at : at + length]), count, share

    return Table(("key", "follow", "count", "probability"), rows, len(order), item_columns=2)


def matrix_table(chain: Chain, *, key_length: int | None = None, top: int | None = None) -> Table:
    """The transition matrix. `top` keeps the commonest states, and the items that follow them most often."""
    top = _check_top(top)
    occurrences, runs = _count(chain, key_length, 1)
    items = occurrences.ids[runs.position]
    outflow = np.bincount(runs.key, runs.weight)
    states = _heaviest(outflow, top)
    states = states[np.argsort(_first_use(occurrences, states))]
    if top:
        columns = np.sort(_heaviest(np.bincount(items, runs.weight * np.isin(runs.key, states)), top))
    else:
        columns = np.arange(0 if chain.marked else 1, len(chain.items))
    kept = np.isin(items, columns)
    keys, items, probability = runs.key[kept], items[kept], (runs.weight / outflow[runs.key])[kept]
    spans = np.searchsorted(keys, [states, states + 1]).T

    def rows() -> Iterator[tuple[Any, ...]]:
        for state, (first, stop) in zip(states, spans, strict=True):
            follows = zip(chain.names.follow(items[first:stop].tolist()), probability[first:stop].tolist(), strict=True)
            yield chain.names.key(occurrences.context(state)), dict(follows)

    heading = chain.names.follow(sorted(columns.tolist(), key=lambda item: item == BOUNDARY))
    return Table(("key", "probabilities"), rows, len(states), matrix_items=heading)


def _count(chain: Chain, key_length: int | None, follow: int) -> tuple[Occurrences, Runs]:
    """Every run after every key, sorted by key, and the index whose states are those keys."""
    occurrences = chain.occurrences
    key_length = chain.order if key_length is None else key_length
    chain.check_lengths(key_length, follow)
    if key_length != chain.order:
        occurrences = Occurrences(occurrences.ids, check_order(key_length), occurrences.weights)
    positions = np.arange(len(occurrences.ids), dtype=np.int32)
    if not chain.marked:
        positions = positions[has_whole_context(occurrences.ids, positions, key_length)]
    keys = occurrences.state_at[positions]
    return occurrences, count_runs(occurrences, positions, keys, follow, marked=chain.marked)


def _first_use(occurrences: Occurrences, states: NDArray[np.integer]) -> NDArray[np.int32]:
    return occurrences.positions[occurrences.first_row[states]]


def _heaviest(weights: NDArray[Any], top: int | None) -> NDArray[np.int64]:
    return np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)][:top]


def _check_top(top: int | None) -> int | None:
    return None if top is None else check_count("top", top)
