"""The English shortcuts give spaCy's own tokens."""

import random
import re
from importlib.util import find_spec
from pathlib import Path
from string import ascii_letters

import pytest
import spacy

from markov_nlp import MissingExtraError, tokenize
from markov_nlp.tokenizers.spacy import load_spacy

REFERENCE = spacy.blank("en").tokenizer
MARKS = [*",;:!?'\"‘’“”()[]_*—–-.$%/5", "--", "...", "'s", "n't", "’ll"]
WORDS = ["otter", "Otter", "OTTER", "oTTEr", "otteR", "Z", "z", "Zy", "com", "km", "US", "qqq", "café"]


def differing(words):
    split = load_spacy("en")
    return [word for word in words if split(word) != [token.text for token in REFERENCE(word)]]


def test_sample_text():
    words = {
        word for path in Path(__file__).parents[2].glob("corpora/en/*.txt") for word in path.read_text("utf-8").split()
    }
    assert len(words) > 1000
    assert differing(words) == []


def test_every_exception_alone_and_among_marks():
    exceptions = [word for word in REFERENCE.rules if word.strip()]
    assert differing(form.format(word) for word in exceptions for form in ("{}", "“{},", "otter—{}.", "{}ish")) == []


def test_every_short_word_and_exception_between_everyday_marks():
    words = {*(first + second for first in ascii_letters for second in ["", *"adosvDOP"]), "007", "otter", "OTTER"}
    words |= {letters for word in REFERENCE.rules for letters in re.findall("[A-Za-z]+", word)}
    forms = [f"{left}{{}}{stop}{right}" for left in ("", *'"“(') for stop in ("", *",;!?.") for right in ("", *'"”)')]
    assert differing(form.format(word) for word in words for form in forms) == []


def test_random_mixtures():
    rng = random.Random(0)
    exceptions = sorted(word for word in REFERENCE.rules if word.strip())
    kinds = [MARKS, MARKS, WORDS, WORDS, exceptions]
    assert (
        differing("".join(rng.choice(rng.choice(kinds)) for _ in range(rng.randint(1, 6))) for _ in range(8000)) == []
    )


def test_other_languages_use_their_own_rules():
    assert [token.text for token in tokenize("Er kommt z.B. heute.", "de")[0]] == ["Er", "kommt", "z.B.", "heute", "."]


def test_a_language_that_spacy_lacks():
    assert [token.text for token in tokenize("sina pona.", "tok")[0]] == ["sina", "pona."]
    assert [token.text for token in tokenize("sina pona.", "tok", "spacy")[0]] == ["sina", "pona", "."]


@pytest.mark.skipif(find_spec("sudachipy") is not None, reason="SudachiPy is installed")
def test_spacy_for_japanese_says_what_it_needs():
    with pytest.raises(MissingExtraError, match=r"spacy\[ja\]"):
        tokenize("雪が降る。", "ja", "spacy")
