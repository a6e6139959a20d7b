"""Tables and pictures of plain data. Nothing here knows a chain."""

from markov_nlp.views.drawing import DRAWING_SUFFIXES, Drawing
from markov_nlp.views.graph import EDGE_LABELS
from markov_nlp.views.table import TABLE_FORMATS, Table, write_table

__all__ = ["DRAWING_SUFFIXES", "EDGE_LABELS", "TABLE_FORMATS", "Drawing", "Table", "write_table"]
