import math

import pytest

from markov_nlp import InputError, Model
from markov_nlp.prediction import score_lines

ENGLISH = "We bake bread, and we sell bread.\nWe bake buns (with jam).\nWe don't bake brownies.\nAsk Mr. Brown.\n"


@pytest.fixture(scope="module")
def english():
    return Model.train(ENGLISH, lang="en")


def test_scoring_reads_text_as_training_does(english):
    score = english.score("We bake pies. @someone We sell bread.")
    assert score.surfaces == ["We", "bake", "pies", ".", "", "We", "sell", "bread", ".", ""]
    assert score.unknown == 1 and math.isfinite(score.perplexity)


@pytest.mark.parametrize("tokenizer", ["spacy", "whitespace", "char", "janome", str.split])
def test_a_long_text_scores_as_its_tokens_do(tokenizer):
    model = Model.train(ENGLISH, lang="en", tokenizer=tokenizer)
    text = (ENGLISH + "Ask  @someone\x07 for _rye bread_ (^_^) at https://example.org/a #now.\r\n\r\n") * 80
    sentences = [[token.text for token in sentence] for sentence in model.analyzer.sentences(text)]
    assert model.score(text) == model.predictor.score(sentences)
    with pytest.raises(InputError, match="nothing to score"):
        model.score("@someone " * 2000)


def test_nonsense_scores_worse_than_known_words(english):
    texts = ["We bake bread.", "bread We. bake", "Xq zv wk jj"]
    assert sorted(texts, key=lambda text: english.score(text).perplexity) == texts


@pytest.mark.parametrize("text", ["", " \n", "https://example.com"])
def test_scoring_nothing_is_an_error(english, text):
    with pytest.raises(InputError, match="nothing to score"):
        english.score(text)


def test_a_fragment_has_no_start_and_no_end(english):
    fragment = english.score("sell bread", fragment=True)
    assert fragment.surfaces == ["sell", "bread"]
    assert fragment.bits == english.score("Zebras sell bread").bits[1:3]
    assert english.score("bread. We", fragment=True).surfaces == ["bread", ".", "", "We"]
    assert english.score("Zebras", fragment=True).known_perplexity is None


@pytest.mark.parametrize("fragment", [False, True])
def test_each_line_scores_as_it_does_alone(english, fragment):
    lines = [
        "",
        "We bake. We sell\n",
        " \n",
        "bread daily",
        "@someone",
        "猫だ。",
        "We\x0cbake",
        "(with jam",
        "buns)",
        "",
    ]
    expected = [english.score(line, fragment=fragment) if english.analyzer.sentences(line) else None for line in lines]
    assert list(score_lines(english.predictor, english.analyzer, lines, fragment=fragment)) == expected


def test_lines_are_scored_before_all_are_read(english):
    endless = iter(lambda: "We bake bread. " * 60, None)
    assert next(score_lines(english.predictor, english.analyzer, endless)).tokens == 300


def test_blank_lines_alone(english):
    assert list(score_lines(english.predictor, english.analyzer, ["", "\n"])) == [None, None]
