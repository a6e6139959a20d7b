"""Aozora Bunko's XHTML, as aozora2html writes it."""

import re
from collections.abc import Iterator

from markov_nlp.reading import aozora
from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import html_text, web_page
from markov_nlp.reading.input_file import InputFile


def recognises(file: InputFile) -> bool:
    is_aozora = "aozora.css" in file.head or 'class="metadata"' in file.head
    return is_aozora and 'class="main_text"' in file.head and web_page.recognises(file)


def read(file: InputFile) -> Iterator[Document]:
    page = html_text.parse(file.text())
    # A rare character is a picture, named by its code or described in its label. It becomes the plain file's note.
    for picture in page.css("img.gaiji, img[alt^='※'], img[src*='/gaiji/']"):
        code = re.search(r"\d-\d\d-\d\d(?=\.)", picture.attributes.get("src") or "")
        picture.replace_with(f"※［＃{code[0] if code else picture.attributes.get('alt')}］")
    file.leave_out("ruby readings", len(page.css("rt")))
    colophon = {node.mem_id for node in page.css(".bibliographical_information, .after_text, .notation_notes")}
    lines = (text for text, _ in html_text.paragraphs(page.css_first(".main_text"), colophon))
    yield file.document(aozora.remove_notation("\n\n".join(lines), True, file.reading.summary))
