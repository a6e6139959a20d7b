"""The live graph: the SVG, its data and a short script, in one page."""

from pathlib import Path
from string import Template

from markov_nlp.views.escaping import to_json
from markov_nlp.views.graph import Graph
from markov_nlp.views.labels import number_label


def to_html(graph: Graph, svg: str) -> str:
    states = [
        {
            "label": node.label,
            "unlisted": node.unlisted,
            "follows": [
                {
                    "label": step.label,
                    "count": number_label(step.weight, 2),
                    "probability": number_label(step.probability, 3),
                    "node": step.node,
                }
                for step in node.follows
            ],
        }
        for node in graph.nodes
    ]
    # With no "<" in the data, no token can close the script element.
    data = to_json({"caption": graph.caption, "states": states}).replace("<", "\\u003c")
    page, script = (Path(__file__).with_name(name).read_text("utf-8") for name in ("page.html", "page.js"))
    return Template(page).substitute(svg=svg, data=data, script=script)
