import subprocess
import sys

import pytest
import spacy

LINES = ["We sail at dawn.", "We sail at dawn.", "We sail at noon. They row at dusk.", "They row all night."]


@pytest.fixture
def lines():
    return LINES


@pytest.fixture(scope="session")
def _english():
    return spacy.blank("en")


@pytest.fixture
def nlp(_english):
    """An empty English pipeline. Its tokenizer is slow to build, so tests share it and must not change it."""
    return type(_english)(_english.vocab, create_tokenizer=lambda _: _english.tokenizer)


@pytest.fixture
def markov(nlp):
    """A trained component in `nlp`."""
    component = nlp.add_pipe("markov")
    component.learn(nlp.pipe(LINES))
    return component


@pytest.fixture(scope="session")
def japanese():
    def make(**options):
        tokenizer = {"@tokenizers": "markov_nlp.JanomeTokenizer.v1", **options}
        return spacy.blank("ja", config={"nlp": {"tokenizer": tokenizer}})

    return make


@pytest.fixture(scope="session")
def python():
    def run(*words, **options):
        done = subprocess.run([sys.executable, *map(str, words)], capture_output=True, encoding="utf-8", **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
