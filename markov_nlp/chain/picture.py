"""An excerpt of a chain, put into words for the drawing code."""

from markov_nlp.chain.excerpt import Excerpt
from markov_nlp.chain.naming import Names
from markov_nlp.corpus import BOUNDARY
from markov_nlp.views.graph import Follow, Graph, Node
from markov_nlp.views.labels import END, item_label, run_label

_MOST_LISTED = 20
"""How many transitions a node lists; more only if more are drawn."""


def to_graph(excerpt: Excerpt, names: Names, around: str) -> Graph:
    """`around` is the label of what the excerpt's focus ends in, if it has one."""
    place = {node: at for at, node in enumerate(excerpt.nodes)}
    leads_to = {edge: place[excerpt.target[edge]] for edge in excerpt.chosen.tolist()}

    def describe(node: int) -> Node:
        if node == excerpt.end:
            return Node(item_label(END), "end", [], 0)
        edges = excerpt.edges_from(node)
        total = excerpt.weight[edges].sum().item()
        follows = []
        for rank, edge in enumerate(edges.tolist()):
            if rank < _MOST_LISTED or edge in leads_to:
                label, weight = run_label(names.follow([excerpt.item[edge]])), excerpt.weight[edge].item()
                follows.append(Follow(label, weight, weight / total, leads_to.get(edge)))
        return Node(*identify(node), follows, len(edges) - len(follows))

    def identify(node: int) -> tuple[str, str]:
        context = names.occurrences.context(node)
        label = run_label(names.key(context))
        if context == (BOUNDARY,):
            return label, "begin"
        if node in excerpt.focus:
            return f"… {around}" if len(excerpt.focus) > 1 else label, "focus"
        return label, "opening" if names.marked and context[-1] == BOUNDARY else "state"

    return Graph(
        nodes=[describe(node) for node in excerpt.nodes],
        around=around,
        states=excerpt.states,
        transitions=excerpt.transitions,
        states_left_out=excerpt.states_left_out,
        transitions_left_out=excerpt.transitions_left_out,
    )
