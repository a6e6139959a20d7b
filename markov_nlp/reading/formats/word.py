"""Word's .docx: the body as it reads with every change accepted."""

import re
from collections.abc import Iterator
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.input_file import InputFile

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": " ", f"{_W}ptab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_IS_ON = "not(@w:val='0' or @w:val='false' or @w:val='off')"
_LEFT_OUT = {
    "deleted or hidden passages": f"//w:del[w:r] | //w:moveFrom[w:r] | //w:r[w:rPr/w:vanish[{_IS_ON}]]",
    "ruby readings": "//w:rt",
    "code blocks": "//w:p[w:pPr/w:pStyle[contains(@w:val, 'Code') or @w:val='HTMLPreformatted']]",
    # Each language has its own ids for the styles, but the entries' links are the same in all.
    "lines of contents": (
        "//w:p[w:hyperlink[starts-with(@w:anchor, '_Toc')] or w:r/w:instrText[contains(., 'PAGEREF _Toc')]]"
    ),
}
_SECOND_COPY = "//*[local-name()='Fallback']"  # of a text box, for older programs


def recognises(file: InputFile) -> bool:
    return any(re.fullmatch(r"word/document\d*\.xml", name) for name in file.members)


def read(file: InputFile) -> Iterator[Document]:
    from docx.oxml import parse_xml
    from docx.package import Package

    # `docx.Document` refuses templates and files with macros, and its text omits tracked insertions and ruby's base.
    with file.open() as stream:
        root = parse_xml(Package.open(stream).main_document_part.blob)
    _remove(root, _SECOND_COPY)
    for what, path in _LEFT_OUT.items():
        file.leave_out(what, _remove(root, path))
    # A text box lies inside a paragraph. From the end backward, it is taken out before that paragraph is read.
    texts = [_take_text(paragraph) for paragraph in reversed(list(root.iter(f"{_W}p")))]
    yield file.document("\n\n".join(filter(str.strip, reversed(texts))))


def _remove(root: Any, path: str) -> int:
    found = root.xpath(path)
    for element in found:
        element.getparent().remove(element)
    return len(found)


def _take_text(paragraph: Any) -> str:
    parts = [each for each in paragraph.iter(f"{_W}t", *_CHARACTERS) if each.getparent().tag == f"{_W}r"]
    text = "".join(_CHARACTERS.get(part.tag) or part.text or "" for part in parts)
    paragraph.clear()
    return text
