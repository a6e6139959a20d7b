"""What `initialize` learns from: spaCy's examples, DocBin files, or text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from markov_nlp.corpus import Corpus
from markov_nlp.model import FilePath
from markov_nlp.reading import read_documents
from markov_nlp.spacy_plugin.reader import Reader

GetExamples = Callable[[], Iterable[Example]]


def example_docs(get_examples: GetExamples | None) -> Iterator[Doc] | None:
    """The examples' Docs, or None if there is only the dummy that spaCy passes when it has none."""
    docs = (example.reference for example in (get_examples() if get_examples else ()))
    head = list(islice(docs, 2))
    return None if [doc.text for doc in head] in ([], ["x y z "]) else chain(head, docs)


def encode_paths(
    paths: FilePath | Iterable[FilePath], reader: Reader, vocab: Vocab, encoding: str | None, field: str | None
) -> Iterator[Corpus]:
    """The Docs of the DocBin files at or under each path, and the text of the other files."""
    analyzer, markup = reader.analyzer, reader.analyzer.settings.markup
    for path in [paths] if isinstance(paths, str | PathLike) else paths:
        is_docbin = Path(path).suffix == ".spacy" and not Path(path).is_dir()
        for file in [Path(path)] if is_docbin else sorted(Path(path).rglob("[!.]*.spacy")):
            yield reader.encode(DocBin().from_disk(file).get_docs(vocab))
        if not is_docbin:
            yield analyzer.encode(
                each.text for each in read_documents(path, encoding=encoding, field=field, markup=markup)
            )
