"""A web page, without its menus, code and footnote marks."""

import re
from collections.abc import Iterator
from itertools import accumulate

from markov_nlp.errors import InputError
from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats import html_text
from markov_nlp.reading.input_file import InputFile

MAX_NESTING = 5_000

_SUFFIXES = (".html", ".htm", ".xhtml")
_START = r"(?is)\s*+(?:<\?xml.*?>\s*+|<!--(?>.*?-->)\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]"
_CONTAINER_TAG = r"(?i)<(/?)(?:div|ul|ol|dl|section|article|blockquote|center)\b(?![^<>]*+(?<=/)>)"
_NOTE_MARK = r"\W{0,2}\d{0,3}\W{0,2}"  # the whole text of a link within the page: 1, [2], *, ¶
_ROLES = "navigation banner contentinfo complementary search dialog doc-toc doc-index doc-noteref doc-pagebreak"
_EPUB_TYPES = "toc landmarks index noteref backlink pagebreak copyright-page imprint colophon uncopyright"
_FURNITURE = ", ".join(
    [
        "nav, aside, dialog, label, body > header, footer",
        *(f"[role~={role}]" for role in _ROLES.split()),
        *(rf"[epub\:type~={kind}]" for kind in _EPUB_TYPES.split()),
        "[aria-hidden=true]:not(:has(p))",  # a whole page has it while a dialog is open
        ":is([hidden], [style*='display:none'], [style*='display: none']):not(body)",
        "#header, #footer, #sidebar, #nav, #menu, #toc, .toc, .sr-only, .screen-reader-text",
        "div:is(.footer, .sidebar, .site-header, .breadcrumbs, .cookie-banner, .cookie-notice, #cookie-banner)",
        "sup:has(> a[href*='#']), a[href*='#']:has(> sup)",  # footnote marks
        ".mw-editsection, .navbox, .references, .hatnote, #catlinks",  # Wikipedia
        ".pg-boilerplate, .pagenum, .fnanchor",  # Project Gutenberg
    ]
)


def recognises(file: InputFile) -> bool:
    return bool(re.match(_START, file.head)) or (file.suffix in _SUFFIXES and "<" in file.head)


def read(file: InputFile) -> Iterator[Document]:
    yield file.document(page_text(file, file.text()))


def owned(folder: Folder) -> list[str]:
    """A browser saves a page's scripts, styles and frames in a folder beside it."""
    beside = folder.names(r".+[_.]files/")
    return [name for name in beside if any(name[:-6] + suffix in folder.entries for suffix in _SUFFIXES)]


def read_folder(folder: Folder) -> FileDocuments:
    return iter(())


def page_text(file: InputFile, html: str) -> str:
    """The paragraphs of the page's main part, if it marks one, or else of all of it."""
    _check_nesting(file, html)
    page = html_text.parse(html)
    root = page.css_first("main:not([hidden]), [role=main]") or page.body
    if root is None:  # a page of frames
        return ""
    # Some old pages are all one <pre>, and books set verse in it.
    half = len(root.text()) / 2
    blocks = root.css("pre:not([class*=poe], [class*=verse])")
    code = [block for block in blocks if block.css_first("code") or len(block.text()) < half]
    file.leave_out("code blocks", len(code))
    file.leave_out("ruby readings", len(root.css("rt")))
    marks = [link for link in root.css("a[href*='#']") if re.fullmatch(_NOTE_MARK, link.text())]
    found = list(html_text.paragraphs(root, {node.mem_id for node in [*root.css(_FURNITURE), *code, *marks]}))
    file.leave_out("lines that are only links", sum(is_links for _, is_links in found))
    return "\n\n".join(text for text, is_links in found if not is_links)


def _check_nesting(file: InputFile, html: str) -> None:
    """The parser takes time in the square of the depth."""
    if max(accumulate(-1 if slash else 1 for slash in re.findall(_CONTAINER_TAG, html)), default=0) > MAX_NESTING:
        raise InputError(f"{file.name} nests its elements over {MAX_NESTING:,} deep; save it as plain text")
