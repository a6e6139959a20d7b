"""Which format a file has. A format is a module with `recognises(file)` and `read(file)`."""

from collections.abc import Iterator
from typing import Protocol

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import DOCUMENT_FORMATS, conversations, csv_file, json_file, transcript
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.refusals import NotTextError, refuse_by_signature
from markov_nlp.reading.services import SERVICES


class Format(Protocol):
    def recognises(self, file: InputFile) -> bool:
        """A quick look at `file.head`, `file.members` or `file.suffix`, which imports no library."""

    def read(self, file: InputFile) -> Iterator[Document]:
        """What people wrote, without the format's own markup. The reader then cleans each text."""


_FORMATS: tuple[Format, ...] = (*SERVICES, *DOCUMENT_FORMATS, conversations, json_file, csv_file, transcript)
"""The particular before the general."""


def format_of(file: InputFile) -> Format | None:
    """None for plain text."""
    refuse_by_signature(file.name, file.start)
    found = next((each for each in _FORMATS if each.recognises(file)), None)
    if found is None and file.members:
        what = "a PowerPoint file" if "ppt/presentation.xml" in file.members else "a document of another program"
        raise NotTextError(file.name, what, "save it as .docx or as plain text")
    return found
