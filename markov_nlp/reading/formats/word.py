"""Word's .docx: the body as it reads with every change accepted."""

import re
from collections.abc import Iterator
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError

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
_FIELD = "\0[^\0]*\0"  # a field's code, between marks that XML cannot hold
_RUBY_BASE = r"\\up ?\d+\([^()]*\)[,;]([^()]*)\)"  # Older versions write ruby as a formula: \o(\s\up 9(あめ),雨)


def recognises(file: InputFile) -> bool:
    return any(re.fullmatch(r"word/document\d*\.xml", name) for name in file.members)


def read(file: InputFile) -> Iterator[Document]:
    from docx.oxml import parse_xml
    from docx.package import Package

    # `docx.Document` refuses templates and files with macros, and its text omits tracked insertions and ruby's base.
    with file.open() as stream:
        try:
            root = parse_xml(Package.open(stream).main_document_part.blob)
        except KeyError:
            raise NotTextError(file.name, "a Strict Open XML or damaged document", "save it as a plain .docx") from None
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
    parts = paragraph.iter(f"{_W}t", f"{_W}instrText", *_CHARACTERS)
    text = "".join(_written(part) for part in parts if part.getparent().tag == f"{_W}r")
    paragraph.clear()
    return re.sub(_FIELD, lambda code: "".join(re.findall(_RUBY_BASE, code[0])), text.replace("\0\0", ""))


def _written(part: Any) -> str:
    text = _CHARACTERS.get(part.tag) or part.text or ""
    return f"\0{text}\0" if text and part.tag == f"{_W}instrText" else text
