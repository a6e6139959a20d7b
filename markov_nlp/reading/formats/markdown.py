"""CommonMark with GitHub's tables, as it reads when rendered."""

import re
from collections.abc import Iterator

from markov_nlp.reading.cleaning import clean_text
from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import transcript
from markov_nlp.reading.formats.web_page import page_text
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.punctuation import CLOSERS, TERMINATORS

_SUFFIXES = (".md", ".markdown", ".mdx", ".mkd", ".qmd", ".rmd")
_FRONT_MATTER = r"(?s)\A\s*+(?:---[ \t]*\n[\w\"'-]+ ?:.*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\n.*?\n\+\+\+)[ \t]*(?:\n|\Z)"
_HEADING = r"(?m)^#{1,6} \S.*\n\n"
_OTHER_SIGN = r"(?m)^```|\]\(\S+\)|\*\*\w"
# What blogs and note-taking programs add, and CommonMark takes for text.
_EXTENSIONS = (
    r"(?m)\[\^[\w-]++\](?::[ \t]*)?"  # footnotes
    r"|\{\{[<%][^{}\n]*+\}\}|\{%[^{}\n]*+\}|[ \t]\{#[\w-]++\}$"  # shortcodes, and a heading's id
    r"|^:::.*|(?<=^> )\[![A-Za-z]++\]|(?<=[-*+] )\[[ xX]\] "  # call-outs and check boxes
    r"|%%(?:[^%]|%(?!%)){1,2000}+%%"  # comments
    r"|^\$\$[^$]{1,2000}+\$\$|!\[\[[^][\n]*+\]\]"  # formulas and embedded files
    r"|\[\[(?!rb:)(?:[^][|\n]*+\|)?(?P<label>[^][\n]++)\]\]"  # wiki links
)


def recognises(file: InputFile) -> bool:
    if file.reading.markup == "none" or file.suffix not in (*_SUFFIXES, ".txt", ""):
        return False
    head = file.head
    is_marked = file.suffix in _SUFFIXES or (
        head.lstrip().startswith(("#", "---", "+++"))
        and bool(re.match(_FRONT_MATTER, head) or (re.search(_HEADING, head) and re.search(_OTHER_SIGN, head)))
    )
    # The fields of front matter would pass for speakers.
    return is_marked and (bool(re.match(_FRONT_MATTER, head)) or not transcript.recognises(file))


def read(file: InputFile) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])  # lists 20 deep
    source = clean_text(file.text(), "none", file.reading.summary).replace("\xa0", " ")  # either would hide a mark
    tokens = parser.parse(re.sub(_EXTENSIONS, r"\g<label>", re.sub(_FRONT_MATTER, "", source)))
    for token in tokens:
        # Lines that do not close as prose are verse, or one post a line.
        if not token.content.rstrip(CLOSERS + "*_ ").endswith((*TERMINATORS, ":")):
            for child in token.children or ():
                child.type = "hardbreak" if child.type == "softbreak" else child.type
    yield file.document(page_text(file, parser.renderer.render(tokens, parser.options, {})))
