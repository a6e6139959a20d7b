"""The live graph: the SVG, as much of the chain as there is room for, and a short script, in one page."""

from itertools import islice
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from markov_nlp.chain.drawing.excerpt import Excerpt, shortened_label
from markov_nlp.views.escaping import to_json
from markov_nlp.views.labels import run_label

MAX_PAGE_BYTES = 3_000_000

_TYPICAL_EDGE_BYTES = 18


def to_html(excerpt: Excerpt, svg: str) -> str:
    files = ("live_page.html", "live_page.js", "panzoom/panzoom.min.js", "panzoom/LICENSE")
    page, script, panzoom, licence = ((Path(__file__).parent / name).read_text("utf-8") for name in files)
    edges = _by_importance(excerpt, MAX_PAGE_BYTES // _TYPICAL_EDGE_BYTES)
    while True:
        # With no "<" in the data, no token can close the script element.
        data = to_json(_data(excerpt, edges)).replace("<", "\\u003c")
        html = Template(page).substitute(svg=svg, data=data, script=script, panzoom=panzoom, licence=licence)
        size = len(html.encode())
        if size <= MAX_PAGE_BYTES or len(edges) <= len(excerpt.chosen):
            return html
        edges = edges[: max(int(len(edges) * 0.97 * MAX_PAGE_BYTES / size), len(excerpt.chosen))]


def _by_importance(excerpt: Excerpt, most: int) -> NDArray[np.int64]:
    """The drawn edges, then up to `most` others, by how likely a walk from the picture is to take them.

    In text, an edge comes after a way from its target to END. So wherever the list is cut, a walk can still end.
    """
    source, target, size = excerpt.source, excerpt.target, excerpt.end + 1
    surprise = 1e-3 - np.log(excerpt.probability)  # to SciPy, a cost of 0 is no edge
    costs = csr_array((surprise, (source, target)), shape=(size, size))
    to_take = csgraph.dijkstra(costs, indices=excerpt.nodes, min_only=True)[source] + surprise
    likeliest = np.argsort(to_take, kind="stable")[: min(most, np.isfinite(to_take).sum())]
    onward = csgraph.dijkstra(costs.T, indices=excerpt.end, return_predecessors=True)[1]
    exits = np.flatnonzero(onward[source] == target)
    exit_of = np.full(size, -1)
    exit_of[source[exits]] = exits

    listed = dict.fromkeys(excerpt.chosen.tolist())
    targets, unused_exit = target.data, exit_of.data
    for edge in [*listed, *likeliest.tolist()]:
        way = [edge]
        while (step := unused_exit[node := targets[way[-1]]]) >= 0:
            unused_exit[node] = -1
            way.append(step)
        listed.update(dict.fromkeys(reversed(way)))
        if len(listed) >= most:
            break
    return np.fromiter(islice(listed, most), np.int64)


def _data(excerpt: Excerpt, edges: NDArray[np.int64]) -> dict[str, Any]:
    """Columns for the script. States are numbered from the drawn ones on, and edges go by state, heaviest first."""
    source, target = excerpt.source[edges], excerpt.target[edges]
    nodes = np.append(excerpt.nodes, np.setdiff1d(np.union1d(source, target), excerpt.nodes))
    number = np.full(excerpt.end + 1, -1)
    number[nodes] = np.arange(len(nodes))
    edges = edges[np.lexsort((edges, -excerpt.weight[edges], number[source]))]
    ids, words = np.unique(excerpt.item[edges], return_inverse=True)
    columns = {
        "words": [shortened_label(run_label([item])) for item in excerpt.names.follow(ids.tolist())],
        "drawn": [excerpt.label(node) for node in excerpt.nodes],
        "total": np.bincount(excerpt.source, excerpt.weight, len(number))[nodes],
        "followers": np.bincount(excerpt.source, minlength=len(number))[nodes],
        "listed": np.bincount(number[source], minlength=len(nodes)),
        "word": words,
        "count": excerpt.weight[edges],
        "target": number[excerpt.target[edges]],
    }
    data = {name: _packed(column) if isinstance(column, np.ndarray) else column for name, column in columns.items()}
    return data | {"caption": excerpt.caption, "end": int(number[excerpt.end])}


def _packed(numbers: NDArray[Any]) -> str:
    """Far shorter than JSON, which would write each count as 1.0."""
    return " ".join(map("{:.10g}".format, numbers.tolist()))
