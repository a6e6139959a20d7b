"""Files that are not text, by name, so that none is ever learned as junk."""

import re

from markov_nlp.errors import InputError, Option
from markov_nlp.text.patterns import compiled

MODEL_MAGIC = b"\x89MARKOV\n"

_AS_TEXT = "save or export it as plain text"
_UNPACK = "unpack it first"
_GIVE_TEXT = "give a file of text"
_SIGNATURES = (
    (re.escape(MODEL_MAGIC), "a saved model", "give its own path as a SOURCE, or open it with Model.load"),
    (rb"\s*%PDF-\d", "a PDF", _AS_TEXT),
    (rb"%!PS", "a PostScript file", _AS_TEXT),
    (rb"\{\\rtf", "an RTF document", "save it as .docx or as plain text"),
    (rb"\xd0\xcf\x11\xe0", "an old or password-protected Office file (.doc, .xls)", "save it as .docx or .xlsx"),
    (rb"PK.{28}mimetypeapplication/vnd\.oasis", "an OpenDocument file", "save it as .docx or .xlsx"),
    (rb".{60}BOOKMOBI", "a Kindle book", "convert it to EPUB"),
    (rb"SQLite format 3\0", "an SQLite database", "export the table as CSV"),
    (rb"PAR1[\0-\x1f]", "a Parquet table", "export it as CSV or JSON Lines"),
    (rb"From \S+ +\w{3} \w{3} +\d\d? \d\d:\d\d[^\n]*\n[\w-]+: ", "an mbox mailbox", _AS_TEXT),
    (rb"BEGIN:V(?:CARD|CALENDAR)", "a vCard or calendar", _GIVE_TEXT),
    (rb"7z\xbc\xaf", "a 7z archive", _UNPACK),
    (rb"Rar!\x1a", "a RAR archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|(?:<\?xml[^>]*>\s*)?(?:<![^>]*>\s*)*<svg", "a picture", _GIVE_TEXT),
    (rb"\s*<mediawiki ", "a Wikipedia dump", "run WikiExtractor on it first"),
    (rb"(?:\xef\xbb\xbf)?\s*<\?xml(?!.{0,4000}<(?i:!doctype\s+html|html|body))", "an XML file", _AS_TEXT),
    (rb"(?:[A-Z][\w-]+: [^\n]*\n(?:[ \t][^\n]*\n)*+){0,99}M(?i:IME-Version): 1", "an e-mail or MHTML page", _AS_TEXT),
    (rb"ID3[\2-\4]|OggS\0|fLaC[\0\x80]|RIFF....(?:WAVE|AVI )|\0...ftyp|\x1a\x45\xdf\xa3", "sound or video", _GIVE_TEXT),
)
_ANY_SIGNATURE = b"|".join(b"(%b)" % signature for signature, _, _ in _SIGNATURES)


class NotTextError(InputError):
    """The file is of a kind that cannot be read. In a folder or archive, it is passed over."""

    def __init__(self, name: str, what: str, *remedy: str | Option) -> None:
        super().__init__(f"{name} is {what}, not text that can be learned; ", *remedy)
        self.name, self.what, self.remedy = name, what, remedy

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return NotTextError, (self.name, self.what, *self.remedy)


def refuse_by_signature(name: str, start: bytes) -> None:
    if found := compiled(_ANY_SIGNATURE, re.DOTALL).match(start):
        raise NotTextError(name, *_SIGNATURES[found.groups().index(found[0])][1:])
