"""Layout and rendering, by the Graphviz inside pygraphviz."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import RLock, active_count
from types import ModuleType

from markov_nlp.errors import MarkovError, MissingExtraError
from markov_nlp.text.scripts import JAPANESE

_PNG_DPI = 144
_PNG_LONGEST_SIDE = 6000

_lock = RLock()
"""Graphviz keeps its state in globals."""


def render_svg(dot: str) -> str:
    svg = _render(dot, "svg").decode()
    # Titles and comments hold only the nodes' numbers, which would show as tooltips.
    return re.sub(r"<title>[^<]*</title>\n|<!--.*?-->\n", "", svg[svg.index("<svg") :], flags=re.DOTALL)


def render_png(dot: str) -> bytes:
    if re.search(f"[{JAPANESE}]", dot) and not _has_japanese_font():
        raise MarkovError(
            "no Japanese font is installed, so the PNG would show empty boxes; "
            "install one (on Debian and Ubuntu, fonts-noto-cjk), or draw to .svg or .html"
        )
    return _render(dot, "png", f"-Gdpi={_PNG_DPI} -Gsize={_PNG_LONGEST_SIDE / _PNG_DPI}")


def _has_japanese_font() -> bool:
    """Without one, a kana is drawn as the same box as a code point that Unicode has never assigned."""
    probe = 'graph { node [shape=plain, fontsize=200]; a [label="あ"]; b [label="\u0378"] }'
    sizes = {tuple(line.split()[4:6]) for line in _render(probe, "plain").splitlines() if line.startswith(b"node")}
    return len(sizes) > 1


def _render(dot: str, format: str, args: str = "") -> bytes:
    # Graphviz sets an edge's label right on a thick line, and only a label in a table can be padded.
    padded = r'\1<<table border="0" cellpadding="1"><tr><td>\2</td></tr></table>>'
    dot = re.sub(r'(?m)^(  n\d+ -> n\d+ \[id="\w+", label=)"([^"]*)"', padded, dot)
    with _lock:
        return _pygraphviz().AGraph(string=dot).draw(format=format, prog="dot", args=args)


@cache
def _pygraphviz() -> ModuleType:
    try:
        import pygraphviz
    except ImportError as error:
        raise MissingExtraError("drawing needs the graph extra; run: pip install 'pygraphviz>=2'") from error
    # Standard error is the whole process's: a child started by another thread would lose it for good.
    if sys.platform == "linux" and sys.__stderr__ and active_count() == 1:
        with _without_fontconfig_warnings():
            pygraphviz.AGraph(string="graph { a }").draw(format="plain", prog="dot")
    return pygraphviz


@contextmanager
def _without_fontconfig_warnings() -> Iterator[None]:
    """The wheel's old Fontconfig complains from C, on first use, of newer system settings that it can do without."""
    from tempfile import TemporaryFile

    with TemporaryFile() as caught, os.fdopen(os.dup(2), "wb") as stderr:
        os.dup2(caught.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr.fileno(), 2)
            caught.seek(0)
            stderr.writelines(line for line in caught if not line.startswith(b"Fontconfig warning"))
