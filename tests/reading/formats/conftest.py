import zipfile

import pytest

from markov_nlp.reading import read_documents


@pytest.fixture
def written(tmp_path):
    """Writes a text, or a zip of a dict of texts, and gives its path."""

    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, text in content.items():
                    archive.writestr(member, text)
        else:
            path.write_bytes(content.encode(encoding))
        return path

    return write


@pytest.fixture
def learned(written):
    """The paragraphs that are learned from a file."""

    def read(name, content, encoding="utf-8", **options):
        documents = read_documents(written(name, content, encoding), **options)
        return [paragraph for document in documents for paragraph in document.text.strip().split("\n\n")]

    return read
