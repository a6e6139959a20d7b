"""A picture of a chain, in any of its formats."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

from markov_nlp.atomic import replace_file
from markov_nlp.chain.drawing.dot import to_dot
from markov_nlp.chain.drawing.excerpt import Excerpt
from markov_nlp.chain.drawing.graphviz import render_png, render_svg
from markov_nlp.errors import InputError, check_choice

DRAWING_SUFFIXES = (".svg", ".png", ".dot", ".html")


class Drawing:
    """What `Chain.draw` drew and what it left out. A notebook shows it as a picture."""

    def __init__(self, excerpt: Excerpt, label: str) -> None:
        check_choice("label", label, ("probability", "count"))
        self._excerpt, self._label = excerpt, label
        self.caption = excerpt.caption.replace("\n", " ")
        self.states, self.states_left_out = excerpt.states, excerpt.states_left_out
        self.transitions, self.transitions_left_out = excerpt.transitions, excerpt.transitions_left_out
        self.dot = to_dot(excerpt, label, excerpt.caption)

    @cached_property
    def svg(self) -> str:
        return render_svg(self.dot)

    @cached_property
    def picture(self) -> str:
        """The SVG without its caption, for a page that has its own words."""
        return render_svg(to_dot(self._excerpt, self._label, ""))

    @property
    def nodes(self) -> list[list[Any]]:
        """The items that each box stands for. In the SVG, the boxes have the ids n0, n1 and so on."""
        return [self._excerpt.items(node) for node in self._excerpt.nodes]

    @cached_property
    def png(self) -> bytes:
        return render_png(self.dot)

    @cached_property
    def html(self) -> str:
        """A live graph in one file that works offline."""
        from markov_nlp.chain.drawing.live_page import to_html

        return to_html(self._excerpt, self.svg)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the format that the suffix names. The file is replaced whole or not at all."""
        suffix = Path(path).suffix.lower()
        if suffix not in DRAWING_SUFFIXES:
            raise ValueError(f"cannot write {os.fspath(path)}: its name must end in one of {DRAWING_SUFFIXES}")
        content = getattr(self, suffix[1:])
        try:
            replace_file(path, [content if isinstance(content, bytes) else content.encode()])
        except OSError as error:
            raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}; choose another path") from error

    def __str__(self) -> str:
        return self.caption

    def __repr__(self) -> str:
        return f"<Drawing: {self.caption}>"

    def _repr_svg_(self) -> str:
        return self.svg
