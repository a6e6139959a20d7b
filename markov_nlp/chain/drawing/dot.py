"""An excerpt of a chain as Graphviz source."""

import math

from markov_nlp.chain.drawing.excerpt import Excerpt, shortened_label
from markov_nlp.corpus import BOUNDARY
from markov_nlp.views.labels import number_label

_FONT = "Helvetica,Arial,Noto Sans CJK JP,Hiragino Sans,Yu Gothic,sans-serif"
_NODE_STYLES = {
    "state": "",
    "opening": 'fillcolor="#e4f5ec", color="#7dbf9e"',
    "begin": 'fillcolor="#1b7f55", color="#1b7f55", fontcolor=white, peripheries=2, label=BEGIN',
    "end": 'fillcolor="#b23a48", color="#b23a48", fontcolor=white, peripheries=2, label=END',
    "focus": 'fillcolor="#ffe08a", color="#c9950c", penwidth=2',
}
_RANKS = {"begin": "min", "end": "max"}


def to_dot(excerpt: Excerpt, label: str, caption: str) -> str:
    """The DOT source, with "probability" or "count" on the edges. A node's id is its place in `excerpt.nodes`."""
    # The loop from a state to itself is as tall as the gap between nodes.
    gap = 0.45 if len(excerpt.nodes) <= 6 else 0.14
    caption = _quoted(caption and " \n" + caption)
    lines = [
        f"graph [rankdir=LR, nodesep={gap}, ranksep={1 if excerpt.focus else max(gap, 0.3)}, pad=0.25, nslimit=4]",
        f'graph [label={caption}, fontname="{_FONT}", fontsize=11, fontcolor="#5f6b7a"]',
        f'node [shape=box, style="rounded,filled", fillcolor="#eef3fb", color="#8fa6c8", fontname="{_FONT}"]',
        'node [fontsize=15, fontcolor="#17233a", margin="0.14,0.06", width=0.45, height=0.4]',
        f'edge [fontname="{_FONT}", fontsize=11, fontcolor="#33415c", arrowsize=0.7]',
    ]
    ids = {node: f"n{at}" for at, node in enumerate(excerpt.nodes)}
    for node, name in ids.items():
        kind = _kind(excerpt, node)
        named = "" if kind in _RANKS else f"label={_quoted(shortened_label(excerpt.label(node)))}"
        lines.append(f"{name} [{', '.join(filter(None, [f'id={name}', named, _NODE_STYLES[kind]]))}]")
        if kind in _RANKS:
            lines.append(f"{{rank={_RANKS[kind]}; {name}}}")
    values = excerpt.weight if label == "count" else excerpt.probability
    heaviest = values[excerpt.chosen].max()
    for edge in sorted(excerpt.chosen, key=lambda edge: (excerpt.nodes.index(excerpt.source[edge]), -values[edge])):
        tail, head, share = ids[excerpt.source[edge]], ids[excerpt.target[edge]], values[edge] / heaviest
        style = f'penwidth={0.6 + 3 * share**0.75:.2f}, color="{_shade(math.sqrt(share))}"'
        lines.append(f'{tail} -> {head} [id="{tail}_{head}", label="{number_label(values[edge], 2)}", {style}]')
    return "digraph chain {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _kind(excerpt: Excerpt, node: int) -> str:
    if node == excerpt.end:
        return "end"
    context = excerpt.names.occurrences.context(node)
    if context == (BOUNDARY,):
        return "begin"
    if node in excerpt.focus:
        return "focus"
    return "opening" if excerpt.names.marked and context[-1] == BOUNDARY else "state"


def _quoted(text: str) -> str:
    """Graphviz expands both backslash escapes, such as \\N, and HTML entities within a label."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;").replace("\n", "\\n") + '"'


def _shade(depth: float) -> str:
    light, dark = (0xB9, 0xC4, 0xD4), (0x47, 0x65, 0x94)
    return "#" + bytes(round(a + (b - a) * depth) for a, b in zip(light, dark, strict=True)).hex()
