"""The text that HTML shows."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING

from markov_nlp.text.scripts import join_texts

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend"),
    *("li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_NO_TEXT = {
    *("script", "style", "template", "noscript", "title", "svg", "math", "rt", "rp", "rtc"),
    *("iframe", "object", "audio", "video", "canvas", "select", "button", "textarea"),
}
_EMPTY_ELEMENT = r"<(?!(?:br|hr|img|meta|link)\b)([A-Za-z][\w:-]*+)([^<>]*+)(?<=/)>"
_BREAK = "\0"  # stands for <br> while white space collapses; the parser lets no NUL through


def html_text(html: str) -> str:
    """The text of a post or a caption. Paragraphs are parted by a blank line, and `<br>` is a line break."""
    return "\n\n".join(text for text, _ in paragraphs(parse(html).body))


def parse(html: str) -> LexborHTMLParser:
    from selectolax.lexbor import LexborHTMLParser

    if "/>" in html:  # To an HTML parser, XHTML's <title/> or <span/> stays open and takes in all that follows.
        html = re.sub(_EMPTY_ELEMENT, lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", html)
    return LexborHTMLParser(html)


def paragraphs(root: LexborNode | None, left_out: Container[int] = ()) -> Iterator[tuple[str, bool]]:
    """Each paragraph, and whether all its words are in links. `left_out` holds the `mem_id` of nodes to pass over."""
    parts: list[str] = []
    has_own_words = has_links = False
    for part, in_link in _parts(root, left_out):
        if part is not None:
            parts.append(part)
            has_links = has_links or in_link
            has_own_words = has_own_words or (not in_link and any(map(str.isalpha, part)))
        elif parts:
            if text := "\n".join(map(_collapsed, "".join(parts).split(_BREAK))).strip("\n"):
                yield text, has_links and not has_own_words
            parts, has_own_words, has_links = [], False, False


def _parts(root: LexborNode | None, left_out: Container[int]) -> Iterator[tuple[str | None, bool]]:
    """Each piece of text and whether it is in a link; None at the edge of a block. A page may nest to any depth."""
    pending: list[tuple[LexborNode | None, bool, bool]] = [(None, False, False), (root, False, False)]
    while pending:
        node, in_link, in_pre = pending.pop()
        if node is None:
            yield None, False
        elif (tag := node.tag) == "-text":
            text = node.text_content or ""
            yield text.replace("\n", _BREAK) if in_pre else text, in_link
        elif tag in _NO_TEXT or node.mem_id in left_out:
            continue
        elif tag == "br":
            yield _BREAK, False
        elif tag == "img":  # a drop capital, an emoji or a rare kanji
            label = node.attributes.get("alt") or ""
            yield label if len(label) == 1 else "", False
        else:
            if tag in _BLOCKS:
                yield None, False
                pending.append((None, False, False))
            inherited = in_link or (tag == "a" and "href" in node.attrs), in_pre or tag == "pre"
            pending += reversed([(child, *inherited) for child in node.iter(include_text=True)])


def _collapsed(line: str) -> str:
    """A line break in the source is a space, except in Japanese."""
    pieces = (" ".join(filter(None, piece.replace("\t", " ").split(" "))) for piece in line.split("\n"))
    return join_texts(pieces) if line.strip() else ""
