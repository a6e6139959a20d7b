"""The live graph: the SVG, its data and a short script, in one page."""

from pathlib import Path
from string import Template

from markov_nlp.chain.drawing.excerpt import Excerpt
from markov_nlp.views.escaping import to_json
from markov_nlp.views.labels import number_label, run_label

_MOST_LISTED = 20


def to_html(excerpt: Excerpt, svg: str) -> str:
    leads_to = {edge: excerpt.nodes.index(excerpt.target[edge]) for edge in excerpt.chosen.tolist()}
    states = []
    for node in excerpt.nodes:
        edges = excerpt.edges_from(node).tolist()
        follows = [
            {
                "label": run_label(excerpt.names.follow([excerpt.item[edge]])),
                "count": number_label(excerpt.weight[edge], 2),
                "probability": number_label(excerpt.probability[edge], 3),
                "node": leads_to.get(edge),
            }
            for rank, edge in enumerate(edges)
            if rank < _MOST_LISTED or edge in leads_to
        ]
        states.append({"label": excerpt.label(node), "unlisted": len(edges) - len(follows), "follows": follows})
    # With no "<" in the data, no token can close the script element.
    data = to_json({"caption": excerpt.caption, "states": states}).replace("<", "\\u003c")
    page, script = (Path(__file__).with_name(name).read_text("utf-8") for name in ("live_page.html", "live_page.js"))
    return Template(page).substitute(svg=svg, data=data, script=script)
