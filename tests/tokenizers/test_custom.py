"""Callables, spaCy pipelines and entry points."""

import re

import pytest
import spacy

from markov_nlp import tokenize
from markov_nlp.tokenizers import custom
from markov_nlp.training import choose_analyzer


def rebuilt(text, tokenizer):
    return "".join(token.space + token.text for token in tokenize(text, tokenizer=tokenizer)[0])


def test_a_callable_may_change_case():
    assert rebuilt("The cat saw İlse and the OWL.", lambda text: text.replace("İ", "i").lower().split()) == (
        "the cat saw ilse and the owl."
    )


@pytest.mark.parametrize(
    ("text", "expected"), [("A well-known, old tale.", "A well known old tale"), ("雪、雨。", "雪雨")]
)
def test_a_callable_may_drop_text(text, expected):
    assert rebuilt(text, re.compile(r"\w+").findall) == expected


def test_a_callable_may_yield_and_may_return_white_space():
    assert tokenize("a  b", tokenizer=lambda text: iter(["a ", " ", "", "b"])) == [[("a", ""), ("b", "  ")]]


def test_a_sentence_without_tokens_is_dropped():
    analyzer, documents = choose_analyzer(["123", "Go on"], tokenizer=re.compile("[A-Za-z]+").findall)
    assert len(analyzer.encode(documents)) == 1
    assert analyzer.sentences("123") == []


@pytest.mark.parametrize(
    ("tokenizer", "error", "message"),
    [
        (str.lower, TypeError, "not str"),
        (lambda text: None, TypeError, "not NoneType"),
        (lambda text: [1, 2], TypeError, "not of int"),
        (lambda text: ["be", "here"], ValueError, "returned 'be'"),
        (lambda text: text.split()[::-1], ValueError, "in order"),
        (7, TypeError, "tokenizer must be"),
    ],
)
def test_unusable_output_is_an_error(tokenizer, error, message):
    with pytest.raises(error, match=message):
        tokenize("was here", tokenizer=tokenizer)


def test_a_pipeline_brings_its_rules_and_language():
    nlp = spacy.blank("de")
    nlp.tokenizer.add_special_case("zum", [{"ORTH": "zu"}, {"ORTH": "m"}])
    analyzer, _ = choose_analyzer([], tokenizer=nlp)
    assert (analyzer.settings.lang, analyzer.settings.tokenizer) == ("de", "pipeline:de_pipeline")
    assert analyzer.sentences("zum See") == [[("zu", ""), ("m", ""), ("See", " ")]]


def test_a_name_registered_by_entry_point(tmp_path, monkeypatch, request):
    (tmp_path / "pairs_plugin.py").write_text("import re\nsplit = re.compile('..?').findall")
    (info := tmp_path / "pairs_plugin-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: pairs-plugin\nVersion: 1.0")
    (info / "entry_points.txt").write_text("[markov_nlp.tokenizers]\npairs = pairs_plugin:split")
    monkeypatch.syspath_prepend(tmp_path)
    custom.registered.cache_clear()
    request.addfinalizer(custom.registered.cache_clear)
    analyzer, documents = choose_analyzer(["abcde"], tokenizer="pairs")
    assert analyzer.settings.tokenizer == "pairs"
    assert analyzer.encode(documents).words == ["", "ab", "cd", "e"]
