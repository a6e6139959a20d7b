"""The live graph: the SVG, as much of the chain as there is room for, and a short script, in one page."""

from pathlib import Path
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from markov_nlp.chain.drawing.excerpt import Excerpt, shortened_label
from markov_nlp.views.escaping import to_json
from markov_nlp.views.labels import item_label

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
    """Up to `most` edges: the drawn ones, then others by how likely a walk from the picture is to take them.

    In text, an edge comes after a way from its target to END. So wherever the list is cut, a walk can still end.
    """
    source, target, size = excerpt.source, excerpt.target, excerpt.end + 1
    surprise = 1e-3 - np.log(excerpt.probability)  # to SciPy, a cost of 0 is no edge
    costs = csr_array((surprise, (source, target)), shape=(size, size))
    to_take = csgraph.dijkstra(costs, indices=excerpt.nodes, min_only=True)[source] + surprise
    to_take[excerpt.chosen] = -1
    to_end, onward = csgraph.dijkstra(costs.T, indices=excerpt.end, return_predecessors=True)
    # (nodes,) the least cost of an edge whose way to END leads through each. Every round doubles the ways' length.
    through = np.full(size, np.inf)
    np.minimum.at(through, target, to_take)
    ahead, is_done = np.where(onward < 0, np.arange(size), onward), False
    while not is_done:
        np.minimum.at(through, ahead, through.copy())
        ahead, is_done = ahead[ahead], np.array_equal(ahead, ahead[ahead])
    to_take = np.where(onward[source] == target, np.minimum(to_take, through[source]), to_take)
    to_take[excerpt.chosen] = -2
    reached = np.flatnonzero(np.isfinite(to_take))
    return reached[np.lexsort((to_end[target[reached]], to_take[reached]))[:most]]


def _data(excerpt: Excerpt, edges: NDArray[np.int64]) -> dict[str, Any]:
    """Columns for the script. States are numbered from the drawn ones on, and edges go by state, heaviest first."""
    source, target = excerpt.source[edges], excerpt.target[edges]
    uses = np.bincount(np.append(source, target))
    uses[excerpt.nodes] = 0
    nodes = np.append(excerpt.nodes, np.flatnonzero(uses))
    number = np.full(excerpt.end + 1, -1)
    number[nodes] = np.arange(len(nodes))
    edges = edges[np.lexsort((edges, -excerpt.weight[edges], number[source]))]
    ids, words = np.unique(excerpt.item[edges], return_inverse=True)
    columns = {
        "words": [shortened_label(item_label(item)) for item in excerpt.names.follow(ids.tolist())],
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
    if np.array_equal(numbers, whole := numbers.astype(np.int64)):
        return str(whole.tolist())[1:-1].replace(",", "")  # several times faster than formatting each
    return " ".join(map("{:.10g}".format, numbers.tolist()))
