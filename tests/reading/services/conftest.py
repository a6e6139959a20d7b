import json
import shutil

import pytest

from markov_nlp.reading import Summary, read_documents


class Export:
    """Writes files, and reads them back as a folder, a zip or a tar.gz."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
            (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self

    def documents(self, name="", packed=None, **options):
        path = self.folder / name
        if packed:
            path = shutil.make_archive(self.folder.with_name("download"), packed, self.folder.parent, self.folder.name)
        summary = Summary()
        documents = list(read_documents(path, summary=summary, **options))
        self.left_out, self.skipped = +summary.left_out, summary.skipped
        return documents

    def texts(self, name="", **options):
        return [document.text for document in self.documents(name, **options)]

    def turns(self, text, name="chat.txt", **options):
        return [(each.author, each.text) for each in self.write({name: text}).documents(name, **options)]


@pytest.fixture
def export(tmp_path):
    return Export(tmp_path / "export")


@pytest.fixture(params=[None, "zip", "gztar"])
def packed(request):
    return request.param
