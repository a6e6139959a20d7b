"""Writing plain data for people: labels, escapes and tables. Nothing here knows a chain."""

from markov_nlp.views.table_formats import Table, write_table

__all__ = ["Table", "write_table"]
