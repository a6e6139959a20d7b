from pathlib import Path

import pytest

from markov_nlp import split_sentences


@pytest.fixture(scope="session")
def japanese_sentences():
    paths = sorted(Path(__file__).parents[2].glob("corpora/ja/*.txt"))
    return [sentence for path in paths for sentence in split_sentences(path.read_text("utf-8"))[:80]]
