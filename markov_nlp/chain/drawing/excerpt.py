"""Choosing a part of a chain that is small enough to read as a picture."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.chain.item_names import Names
from markov_nlp.chain.network import Network
from markov_nlp.corpus import BOUNDARY
from markov_nlp.index.occurrences import START
from markov_nlp.views.labels import END, counted, run_label

_FAN = 6
"""How many arrows can leave or reach a node before it is crowded."""

_LONGEST_LABEL = 48


class Excerpt:
    """At most `top` of a network's steps, as edges between nodes: its states, and one more for END.

    The states that end in the words `around` become one node, the focus, and only its edges are chosen.
    """

    def __init__(self, network: Network, names: Names, top: int, around: Any = None) -> None:
        self.names = names
        self.focus = focus = range(0) if around is None else names.states(around)
        self.around = names.run(around)[-names.order :] if focus else []
        self.end = network.size
        is_shown = network.is_shown[network.source]
        target = np.where(network.item == BOUNDARY, self.end, network.target)
        kept = np.flatnonzero(is_shown | _within(network.source, focus))
        # These four are (edges,), sorted by source.
        self.source, self.target = network.source[kept], target[kept]
        self.item, self.weight = network.item[kept], network.weight[kept]
        edge_of_step = self._merge() if len(focus) > 1 else np.arange(len(kept))
        self.chosen = self._around(focus.start, top) if focus else self._heaviest(top, bool(network.is_shown[START]))
        if not len(self.chosen):
            raise ValueError(f"there is no transition to draw at order {names.order}; give longer sequences")
        self.probability = self.weight / np.bincount(self.source, self.weight)[self.source]
        self.nodes = list(dict.fromkeys(np.column_stack([self.source, self.target])[self.chosen].ravel().tolist()))
        drawn = kept[np.isin(edge_of_step, self.chosen)]
        ends = np.setdiff1d([network.source[drawn], target[drawn]], [self.end])
        self.states, self.transitions = int(network.is_shown[ends].sum()), int(is_shown[drawn].sum())
        self.states_left_out = int(network.is_shown.sum()) - self.states
        self.transitions_left_out = int(is_shown.sum()) - self.transitions

    @property
    def caption(self) -> str:
        drawn, arrows = _amount(self.transitions, self.states), len(self.chosen)
        if arrows < self.transitions:
            drawn += f", merged into {counted(arrows, 'arrow')}"
        if not self.transitions_left_out and not self.states_left_out:
            return f"The whole chain: {drawn}."
        part = f"Around “{shortened_label(run_label(self.around))}”" if self.focus else "The heaviest connected part"
        return f"{part}: {drawn}.\nLeft out: {_amount(self.transitions_left_out, self.states_left_out)}."

    def items(self, node: int) -> list[Any]:
        if node == self.end:
            return [END]
        if node in self.focus and len(self.focus) > 1:
            return self.around
        return self.names.key(self.names.occurrences.context(node))

    def label(self, node: int) -> str:
        return "… " * (node in self.focus and len(self.focus) > 1) + run_label(self.items(node))

    def edges_from(self, node: int) -> NDArray[np.int64]:
        """Chosen or not, the heaviest first."""
        return self._by_weight(np.arange(*np.searchsorted(self.source, np.array([node, node + 1], self.source.dtype))))

    def _heaviest(self, top: int, is_text: bool) -> NDArray[np.int64]:
        """Every edge if there is room; otherwise, time and again, the heaviest that touches those chosen so far.

        A node with many arrows already waits until no other edge is left, or BEGIN alone would fill the picture.
        """
        if len(self.source) <= top:
            return np.arange(len(self.source))
        order = np.argsort(-self.weight, kind="stable")
        source, target = self.source[order], self.target[order]
        touches, crowded = np.zeros((2, len(order)), bool)
        first = [int(np.argmax(order == edge)) for edge in self._sentence()[:top]] if is_text else [0]
        chosen: list[int] = []
        while len(chosen) < top and (first or touches.any()):
            roomy = touches & ~crowded
            at = first.pop(0) if first else int(np.argmax(roomy if roomy.any() else touches))
            for node in {source[at], target[at]} - {*source[chosen], *target[chosen]}:
                touches |= (source == node) | (target == node)
            chosen.append(at)
            touches[chosen] = False
            for ends in (source, target):
                if np.count_nonzero(ends[chosen] == ends[at]) == max(_FAN, top // 8):
                    crowded |= ends == ends[at]
        return order[chosen]

    def _sentence(self) -> list[int]:
        """A short path of heavy edges from BEGIN to END, so that a picture of text has both."""
        from scipy.sparse import csgraph, csr_array

        costs = csr_array((1 / self.weight, (self.source, self.target)), shape=(self.end + 1, self.end + 1))
        _, previous = csgraph.dijkstra(costs, indices=START, return_predecessors=True)
        path, node = [], self.end
        while node != START:
            edges = self.edges_from(previous[node])
            path.append(int(edges[self.target[edges] == node][0]))
            node = previous[node]
        return path[::-1]

    def _around(self, centre: int, top: int) -> NDArray[np.int64]:
        """The heaviest edges out of a node and into it, by turns."""
        arriving = np.flatnonzero((self.target == centre) & (self.source != centre))
        sides = [self.edges_from(centre), self._by_weight(arriving)]
        turns = np.concatenate([np.arange(len(side)) for side in sides])
        return np.concatenate(sides)[np.argsort(turns, kind="stable")[:top]]

    def _merge(self) -> NDArray[np.int64]:
        """Make the focus one node. Returns the edge that each former edge became."""
        source, target = (
            np.where(_within(nodes, self.focus), self.focus.start, nodes) for nodes in (self.source, self.target)
        )
        pairs = source.astype(np.int64) << 32 | target
        _, first, merged = np.unique(pairs, return_index=True, return_inverse=True)
        self.source, self.target, self.item = source[first], target[first], self.item[first]
        self.weight = np.bincount(merged, self.weight).astype(np.float64)
        return merged

    def _by_weight(self, edges: NDArray[np.int64]) -> NDArray[np.int64]:
        return edges[np.argsort(-self.weight[edges], kind="stable")]


def shortened_label(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else "…" + label[1 - _LONGEST_LABEL :]


def _amount(transitions: int, states: int) -> str:
    return f"{counted(transitions, 'transition')} and {counted(states, 'state')}"


def _within(nodes: NDArray[np.integer], span: range) -> NDArray[np.bool_]:
    return (nodes >= span.start) & (nodes < span.stop)
