import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp import Model

ENGLISH = """\
We bake bread, and we sell bread.
We bake buns (with jam).
We bake bread daily.
We don't bake brownies.
They said, "Buy bread."
Ask Mr. Brown about bread.
"""
CHAT = """\
I can’t stay. I can’t stay. I can’t swim.
We don’t know. We don’t care. We want to do it.
Good morning Tokyo.
Nora’s here, and Nora sings.
the café opens, and the éclair is good
"""
JAPANESE = "私は図書館に行きます。私は図書館で本を読みます。弟は公園に行きました。ありがとう。猫がさかなを見た。"


@pytest.fixture(scope="module")
def english():
    return Model.train(ENGLISH, lang="en")


@pytest.fixture(scope="module")
def japanese():
    return Model.train(JAPANESE, lang="ja")


@pytest.fixture(scope="module")
def chat():
    return Model.train(CHAT)


def tokens(predictions):
    return [prediction.token for prediction in predictions]


def continuations(model, text, k=1):
    return [each.completed for each in model.suggest(text, k)]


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
    best = english.suggest(text, 1)[0]
    assert best.completed == text + best.append == expected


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
        suggestions = model.suggest(text, 4)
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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I", "I can’t"),
        ("I ", "I can’t"),
        ("I ca", "I can’t"),
        ("I can'", "I can't"),
        ("I cant", "I can’t"),
        ("I can't", "I can't stay"),
        ("I won't and I c", "I won't and I can't"),
        ("i c", "i can’t"),
        ("We want to d", "We want to do"),
        ("We d", "We don’t"),
        ("Good morning tok", "Good morning Tokyo"),
        ("GOOD MORNING TO", "GOOD MORNING TOKYO"),
        ("Good Mor", "Good Morning"),
        ("Good ｍｏｒ", "Good morning"),
        (unicodedata.normalize("NFD", "the café"), unicodedata.normalize("NFD", "the café opens")),
        (unicodedata.normalize("NFD", "the écl"), "the éclair"),
    ],
)
def test_whole_words_in_any_case_with_either_apostrophe(chat, text, expected):
    assert continuations(chat, text) == [expected]


@pytest.mark.parametrize("text", ["", "I", "I ", "I c", "I ca", "We do", "We do ", "We n", "Nora", "Nora'", "Nora "])
def test_a_piece_of_a_word_is_never_offered(chat, text):
    offered = chat.suggest(text, 100)
    assert not {"ca", "n’t", "n't", "’s", "'s"} & {each.token for each in offered}
    assert len({each.completed.lower() for each in offered}) == len(offered)
    assert sum(each.probability for each in offered) <= 1 + 1e-9


@pytest.mark.parametrize("slip", ["mprn", "mron", "mrn", "moorn", "norn", "morx", "mornign"])
def test_one_slip_is_forgiven(chat, slip):
    best = chat.suggest(f"Good {slip}", 1)[0]
    assert (best.token, best.completed, best.append) == ("morning", "Good morning", "")


@pytest.mark.parametrize("text", ["Good mprm", "Good mp", "Good mo4n", "Good sta"])
def test_nothing_else_is_corrected(chat, text):
    assert all(each.completed == text + each.append for each in chat.suggest(text, 9))


@pytest.mark.parametrize("tokenizer", ["janome", "mecab"])
@pytest.mark.parametrize(
    ("text", "token", "expected"),
    [
        ("私はとしょ", "図書館", "私は図書館"),
        ("私はとしょかん", "図書館", "私は図書館"),
        ("私はこう", "紅茶", "私は紅茶"),
        ("弟はこう", "公園", "弟は公園"),
        ("母はこー", "コーヒー", "母はコーヒー"),
        ("わた", "私", "私"),
        ("私はとsh", "図書館", "私は図書館"),
        ("わｔ", "私", "私"),
    ],
)
def test_kana_completes_to_kanji_as_the_chain_ranks_it(tokenizer, text, token, expected):
    model = Model.train(JAPANESE + "私は紅茶を飲む。母はコーヒーを飲む。", tokenizer=tokenizer)
    assert tokens(model.complete(text, 1)) == [token]
    assert continuations(model, text) == [expected]


def test_suggestions_after_learning_equal_those_after_training():
    lines = [*CHAT.splitlines(), *JAPANESE.split("。")[:-1]]
    model, typings = Model.train(lines[0]), ["I c", "we d", "nor", "good mprn", "私はとしょ", "こう"]
    for count, line in enumerate(lines[1:], 2):
        model.learn(line)
        fresh = Model.train(lines[:count], lang="en")
        assert [model.suggest(typed) for typed in typings] == [fresh.suggest(typed) for typed in typings]


def test_a_whole_contraction_goes_on_even_if_a_longer_word_begins_with_it():
    model = Model.train("You shouldn't go. You shouldn't go. You shouldn't've gone.")
    assert continuations(model, "You shouldn't") == ["You shouldn't go"]


def test_a_model_of_letters_offers_the_next_letter():
    assert continuations(Model.train(["anna", "anne", "annie"], tokenizer="char"), "an") == ["ann"]


def test_merge_weights_hold():
    big, small = Model.train("I like jelly. " * 9), Model.train("I like jam.")
    for weights, word in (([1, 9], "jam"), ([9, 1], "jelly")):
        model = Model.merge([big, small], weights)
        for found in (model.predict("I like"), model.complete("I like j"), model.suggest("I like j")):
            assert found[0].token == word
        assert min(["jam", "jelly"], key=lambda each: model.score(f"I like {each}.").perplexity) == word


def test_bad_arguments_are_named(english):
    for call in (english.predict, english.complete, lambda text, k: continuations(english, text, k)):
        with pytest.raises(ValueError, match="k must be 1 or more"):
            call("We b", 0)
        with pytest.raises(TypeError, match="text must be a str"):
            call(None, 1)
