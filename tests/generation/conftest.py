from pathlib import Path

import pytest

from markov_nlp import Model

CORPORA = Path(__file__).parents[2] / "corpora"


@pytest.fixture(scope="session")
def corpora():
    """A model of each language's files, which no test may change."""
    return {lang: Model.from_files(CORPORA / lang, workers=1) for lang in ("en", "ja")}


@pytest.fixture(params=["en", "ja"])
def model(request, corpora):
    return corpora[request.param]
