"""What `initialize` learns from: spaCy's examples, DocBin files, or text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from markov_nlp.corpus import Corpus
from markov_nlp.reading import Paths, ReadingOptions, check_paths, read_documents
from markov_nlp.spacy_plugin.reader import Reader
from markov_nlp.training.documents import Intake

GetExamples = Callable[[], Iterable[Example]]


def example_docs(get_examples: GetExamples | None) -> Iterator[Doc] | None:
    """The examples' Docs, or None if there is only the dummy that spaCy passes when it has none."""
    docs = (example.reference for example in (get_examples() if get_examples else ()))
    head = list(islice(docs, 2))
    return None if [doc.text for doc in head] in ([], ["x y z "]) else chain(head, docs)


def encode_paths(
    paths: Paths, reader: Reader, vocab: Vocab, earlier: Corpus | None, options: ReadingOptions
) -> Iterator[Corpus]:
    """The text of the files that `earlier` lacks, and then the Docs of the DocBin files at or under each path."""
    listed = list(map(Path, check_paths(paths)))
    docbins = [path for path in listed if path.suffix == ".spacy" and not path.is_dir()]
    if others := [path for path in listed if path not in docbins]:
        keys = set(earlier.origins.keys.tolist() if earlier else ())
        intake = Intake(None, lambda: keys, lambda: earlier)
        documents = read_documents(others, markup=reader.analyzer.settings.markup, **options)
        yield intake.encode(reader.analyzer, intake.new_texts(documents))
    for file in chain(docbins, *(sorted(path.rglob("[!.]*.spacy")) for path in others)):
        yield reader.encode(DocBin().from_disk(file).get_docs(vocab)).named(file.name)
