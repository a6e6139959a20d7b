import math
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp import InputError, Model
from markov_nlp.prediction import suggest

ENGLISH = """\
We bake bread, and we sell bread.
We bake buns (with jam).
We bake bread daily.
We don't bake brownies.
They said, "Buy bread."
Ask Mr. Brown about bread.
"""
JAPANESE = "私は図書館に行きます。私は図書館で本を読みます。弟は公園に行きました。ありがとう。猫がさかなを見た。"


@pytest.fixture(scope="module")
def english():
    return Model.train(ENGLISH, lang="en")


@pytest.fixture(scope="module")
def japanese():
    return Model.train(JAPANESE, lang="ja")


def tokens(predictions):
    return [prediction.token for prediction in predictions]


def continuations(model, text, k=1):
    return [each.completed for each in suggest(model.predictor, model.analyzer, text, k)]


@pytest.mark.parametrize(
    "text", ["", "  ", "We bake.", "We bake! ", "We bake\n", "We bake \r\n ", "We bake\u2028", "@someone"]
)
def test_a_sentence_starts(english, text):
    assert english.predict(text) == english.predictor.top([], 3)


@pytest.mark.parametrize(
    "text", ["We bake ", "Hello there. We bake", "Hello\nWe bake", "We @someone bake", "word " * 9000 + "We bake"]
)
def test_only_the_last_tokens_matter(english, text):
    assert english.predict(text) == english.predictor.top(["We", "bake"], 3)


def test_an_abbreviation_does_not_finish_a_sentence(english):
    assert tokens(english.predict("Ask Mr.", 1)) == ["Brown"]


@pytest.mark.parametrize("prefix", ["b", "br", "bread", "B", "zz"])
def test_completions_are_the_predictions_that_match(english, prefix):
    expected = [each for each in english.predict("We bake", 1000) if each.token.startswith(prefix)]
    assert english.complete(f"We bake {prefix}", 3) == expected[:3]


@pytest.mark.parametrize("text", ["", "We bake ", "We bake https://example.com/b"])
def test_with_no_word_begun_completing_is_predicting(english, text):
    assert english.complete(text) == english.predict(text)


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("私は図", "図書館"),
        ("私は図書", "図書館"),
        ("ありがと", "ありがとう"),
        (unicodedata.normalize("NFD", "ありが"), "ありがとう"),
        ("猫がさ", "さかな"),
        ("私は図書館で本を読みま", "ます"),
    ],
)
def test_japanese_is_completed_however_the_half_word_is_cut(japanese, text, token):
    assert tokens(japanese.complete(text, 1)) == [token]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "We"),
        ("We ba", "We bake"),
        ("We bake", "We bake bread"),
        ("We bake ", "We bake bread"),
        ("We bake buns (", "We bake buns (with"),
        ("They said", "They said,"),
        ('They said, "', 'They said, "Buy'),
        ("We don", "We don't"),
        ("We sell bread.", "We sell bread. We"),
        ("We bake @someone", "We bake @someone bread"),
    ],
)
def test_english_suggestions_append_exactly(english, text, expected):
    assert continuations(english, text) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("私は", "私は図書館"), ("私は図書", "私は図書館"), ("ありがとう。", "ありがとう。私"), ("弟は公", "弟は公園")],
)
def test_japanese_suggestions_append_exactly(japanese, text, expected):
    assert continuations(japanese, text) == [expected]


def test_spacing_of_pairs_never_seen(english, japanese):
    assert {"Zebras.", "Zebras,", "Zebras bread", "Zebras We"} <= set(continuations(english, "Zebras", 50))
    assert "We (bread" in continuations(english, "We (", 50)
    assert not any(" " in text for text in continuations(japanese, "象", 50))


def test_no_comma_is_suggested_after_a_space(english):
    assert not {"They said ,", "They said ."} & set(continuations(english, "They said ", 50))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("We bakr.,\"'(\n@私は図書がさ。「\u3099\u3000\0\ud800", max_size=12))
def test_any_typing_gets_ordered_probabilities(english, japanese, text):
    for model in (english, japanese):
        suggestions = suggest(model.predictor, model.analyzer, text, 4)
        assert suggestions and all(each.completed != text for each in suggestions)
        for found in (model.predict(text, 4), model.complete(text, 4), suggestions):
            probabilities = [each.probability for each in found]
            assert probabilities == sorted(probabilities, reverse=True)
            assert all(each.token and 0 < each.probability <= 1 + 1e-9 for each in found)


def test_what_is_learned_shows_at_once():
    model = Model.train(ENGLISH, lang="en")
    assert model.complete("We bake sc") == []
    model.learn("We bake scones.\n" * 4)
    assert tokens(model.complete("We bake sc")) == tokens(model.predict("We bake", 1)) == ["scones"]


def test_scoring_reads_text_as_training_does(english):
    score = english.score("We bake pies. @someone We sell bread.")
    assert score.surfaces == ["We", "bake", "pies", ".", "", "We", "sell", "bread", ".", ""]
    assert score.unknown == 1 and math.isfinite(score.perplexity)


@pytest.mark.parametrize("tokenizer", ["spacy", "whitespace", "char", "janome", str.split])
def test_a_long_text_scores_as_its_tokens_do(tokenizer):
    model = Model.train(ENGLISH, lang="en", tokenizer=tokenizer)
    text = (ENGLISH + "Ask  @someone\x07 for _rye bread_ (^_^) at https://example.org/a #now.\r\n\r\n") * 60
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


def test_bad_arguments_are_named(english):
    for call in (english.predict, english.complete, lambda text, k: continuations(english, text, k)):
        with pytest.raises(ValueError, match="k must be 1 or more"):
            call("We b", 0)
        with pytest.raises(TypeError, match="text must be a str"):
            call(None, 1)
