"""A graph as plain data, and its DOT source."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from markov_nlp.views.labels import number_label

EDGE_LABELS = ("probability", "count")

_LONGEST_LABEL = 48
_FONT = "Helvetica,Arial,Noto Sans CJK JP,Hiragino Sans,Yu Gothic,sans-serif"
_NODE_STYLES = {
    "state": "",
    "opening": 'fillcolor="#e4f5ec", color="#7dbf9e"',
    "begin": 'fillcolor="#1b7f55", color="#1b7f55", fontcolor=white, peripheries=2, label=BEGIN',
    "end": 'fillcolor="#b23a48", color="#b23a48", fontcolor=white, peripheries=2, label=END',
    "focus": 'fillcolor="#ffe08a", color="#c9950c", penwidth=2',
}


class Follow(NamedTuple):
    label: str
    weight: float
    probability: float
    node: int | None
    """Where it leads, if its edge is drawn."""


class Node(NamedTuple):
    label: str
    kind: str
    """One of "state", "opening" (a sentence's first words), "begin", "end" and "focus"."""
    follows: list[Follow]
    """The heaviest first: all that are drawn, and some that are not."""
    unlisted: int
    """How many more follow."""


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    around: str
    """The words at the centre, or "" if the heaviest transitions were chosen."""
    states: int
    transitions: int
    states_left_out: int
    transitions_left_out: int

    @property
    def caption(self) -> str:
        drawn = _amount(self.transitions, self.states)
        if len(self.edges) < self.transitions:
            drawn += f", merged into {len(self.edges)} arrow{'s' * (len(self.edges) != 1)}"
        if not self.transitions_left_out and not self.states_left_out:
            return f"The whole chain: {drawn}."
        part = f"Around “{_shortened(self.around)}”" if self.around else "The heaviest connected part"
        return f"{part}: {drawn}.\nLeft out: {_amount(self.transitions_left_out, self.states_left_out)}."

    @property
    def edges(self) -> list[tuple[int, Follow]]:
        """Each drawn transition, with the node that it leaves."""
        return [(at, step) for at, node in enumerate(self.nodes) for step in node.follows if step.node is not None]


def to_dot(graph: Graph, label: str) -> str:
    """The DOT source, with "probability" or "count" on the edges."""
    # The loop from a state to itself is as tall as the gap between nodes.
    gap = 0.45 if len(graph.nodes) <= 6 else 0.14
    caption = _quoted(" \n" + graph.caption)
    lines = [
        f"graph [rankdir=LR, nodesep={gap}, ranksep={1 if graph.around else max(gap, 0.3)}, pad=0.25, nslimit=4]",
        f'graph [label={caption}, fontname="{_FONT}", fontsize=11, fontcolor="#5f6b7a"]',
        f'node [shape=box, style="rounded,filled", fillcolor="#eef3fb", color="#8fa6c8", fontname="{_FONT}"]',
        'node [fontsize=15, fontcolor="#17233a", margin="0.14,0.06", width=0.45, height=0.4]',
        f'edge [fontname="{_FONT}", fontsize=11, fontcolor="#33415c", arrowsize=0.7]',
    ]
    for at, node in enumerate(graph.nodes):
        named = "" if node.kind in ("begin", "end") else f"label={_quoted(_shortened(node.label))}"
        lines.append(f"n{at} [{', '.join(filter(None, [f'id=n{at}', named, _NODE_STYLES[node.kind]]))}]")
        if node.kind in ("begin", "end"):
            lines.append(f"{{rank={'min' if node.kind == 'begin' else 'max'}; n{at}}}")
    edges = graph.edges
    values = [step.weight if label == "count" else step.probability for _, step in edges]
    heaviest = max(values)
    for (at, step), value in zip(edges, values, strict=True):
        share = value / heaviest
        style = f'penwidth={0.6 + 3 * share**0.75:.2f}, color="{_shade(math.sqrt(share))}"'
        lines.append(f'n{at} -> n{step.node} [id="n{at}_n{step.node}", label="{number_label(value, 2)}", {style}]')
    return "digraph chain {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _amount(transitions: int, states: int) -> str:
    return f"{transitions:,} transition{'s' * (transitions != 1)} and {states:,} state{'s' * (states != 1)}"


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else "…" + label[1 - _LONGEST_LABEL :]


def _quoted(text: str) -> str:
    """Graphviz expands both backslash escapes, such as \\N, and HTML entities within a label."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;").replace("\n", "\\n") + '"'


def _shade(depth: float) -> str:
    light, dark = (0xB9, 0xC4, 0xD4), (0x47, 0x65, 0x94)
    return "#" + bytes(round(a + (b - a) * depth) for a, b in zip(light, dark, strict=True)).hex()
