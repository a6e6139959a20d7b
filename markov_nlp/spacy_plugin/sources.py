"""What `initialize` learns from: spaCy's examples, DocBin files, or text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from markov_nlp.corpus import Corpus
from markov_nlp.reading import read_documents
from markov_nlp.spacy_plugin.reader import Reader

GetExamples = Callable[[], Iterable[Example]]


def example_docs(get_examples: GetExamples | None) -> Iterator[Doc] | None:
    """The examples' Docs, or None if there is only the dummy that spaCy passes when it has none."""
    docs = (example.reference for example in (get_examples() if get_examples else ()))
    head = list(islice(docs, 2))
    return None if [doc.text for doc in head] in ([], ["x y z "]) else chain(head, docs)


def encode_path(path: str, reader: Reader, vocab: Vocab, encoding: str | None, field: str | None) -> Corpus:
    if path.endswith(".spacy"):
        return reader.encode(DocBin().from_disk(path).get_docs(vocab))
    analyzer = reader.analyzer
    return analyzer.encode(read_documents(path, encoding=encoding, field=field, markup=analyzer.settings.markup))
