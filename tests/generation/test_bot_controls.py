"""`exclude` as a ban list, `avoid`, `where`, `reply_to`, `mix` and `ignore_case`."""

import random
import re
import unicodedata

import pytest

from markov_nlp import Model, NoSentenceError

CROSSINGS = {f"{first} m {last}" for first in "abc" for last in "xyz"}
LINES = {"a m x", "b m y", "c m z"}

either_way = pytest.mark.parametrize("fluent", [True, False])


def train(lines, order=1):
    return Model.train("\n".join(sorted(lines)), "en", order, tokenizer="whitespace", line_breaks="split")


def is_banned(text, phrases):
    def fold(text):
        text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
        return re.sub("[ぁ-ゖ]", lambda kana: chr(ord(kana[0]) + 0x60), text)

    edge = "(?:(?<![a-z])|(?![a-z]))"
    return any(re.search(edge + re.escape(fold(phrase)) + edge, fold(text)) for phrase in phrases)


@pytest.mark.filterwarnings("ignore:the text is Japanese")
@pytest.mark.parametrize("seed", range(40))
def test_a_ban_list_agrees_with_searching_for_each_phrase(seed):
    rng = random.Random(seed)
    pieces = ["cat", "Cat", "ＣＡＴ", "s", "o'c", "o’c", "-", "ねこ", "ネコ", "ﾈｺ", "犬", "ガ", "ｶﾞ", " go ", " go "]

    def phrase(most):
        return " ".join("".join(rng.choices(pieces, k=rng.randint(1, most))).split())

    # At this order, the chain has only the lines themselves.
    model = train({f"n {phrase(4)}" for _ in range(30)} | {"n"}, order=8)
    lines, bans = set(model.corpus.texts()), [phrase(2) for _ in range(rng.randint(1, 6))]
    assert set(model.generate_many(40, seed=0, exclude=bans)) == {line for line in lines if not is_banned(line, bans)}


@either_way
def test_a_long_ban_list_holds_on_real_text(model, fluent):
    bans = [word for word, _ in model.frequencies().most_common(120)[40:] if word.isalpha() and len(word) > 1]
    assert any(is_banned(text, bans) for text in model.generate_many(60, seed=0, fluent=fluent))
    many = bans + [f"unheard of{number}" for number in range(10_000)]
    for controls in ({}, {"sentences": 2}):
        made = model.generate_many(60, seed=0, fluent=fluent, exclude=many, **controls)
        assert not any(is_banned(text, bans) for text in made)


@pytest.mark.parametrize("control", ["exclude", "avoid"])
def test_a_list_that_changes_between_calls_is_read_again(control):
    model, listed = train(LINES), ["a m y"]
    assert "a m z" in model.generate_many(9, seed=0, **{control: listed})
    listed[0] = "a m z"
    assert set(model.generate_many(9, seed=0, **{control: listed})) == CROSSINGS - LINES - {"a m z"}


def test_a_banned_phrase_does_not_form_between_sentences():
    made = train(LINES).generate_many(30, seed=0, sentences=2, exclude=["x b", "y a"])
    assert not any("x b" in text or "y a" in text for text in made)


@either_way
@pytest.mark.parametrize("kind", [list, set, tuple, iter, lambda lines: [f"{line}\r\n" for line in lines]])
def test_a_history_uses_up_new_sentences_then_copies_and_then_fails(kind, fluent):
    model, history = train(LINES), []
    for _ in CROSSINGS:
        history.append(model.generate(seed=0, fluent=fluent, avoid=kind(history)))
    assert (set(history[:6]), set(history[6:])) == (CROSSINGS - LINES, LINES)
    with pytest.raises(NoSentenceError, match="avoid"):
        model.generate(fluent=fluent, avoid=kind(history))


@pytest.mark.parametrize("sentences", [1, 2])
def test_one_seed_and_a_growing_history_never_repeat(model, sentences):
    history = set()
    for _ in range(15):
        history.add(model.generate(seed=0, avoid=history, sentences=sentences))
    assert len(history) == 15


@either_way
@pytest.mark.parametrize("controls", [{}, {"sentences": 2}, {"max_chars": 40}, {"temperature": 0}], ids=str)
def test_where_judges_the_whole_text(model, controls, fluent):
    made = model.generate_many(5, seed=0, fluent=fluent, where=lambda text: len(text) % 3 == 0, **controls)
    assert [len(text) % 3 for text in made] == [0] * 5


def test_where_is_asked_afresh_in_each_call():
    model, wanted = train(LINES), set()
    for line in sorted(CROSSINGS):
        wanted.clear()
        wanted.add(line)
        assert model.generate(seed=0, where=wanted.__contains__) == line


def test_a_paragraph_that_where_seldom_accepts_is_found():
    model = train(LINES)
    for seed in range(10):
        assert "a" not in model.generate(sentences=8, seed=seed, novelty="off", where=lambda text: "a" not in text)


def test_an_error_in_where_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        train(LINES).generate(where=lambda text: 1 / 0)


@either_way
@pytest.mark.parametrize(
    ("lang", "message", "word"),
    [("en", "Is that your KETTLE, or a xylophone?", "kettle"), ("ja", "あなたの猫はキリンですか？", "猫")],
)
def test_a_reply_takes_up_a_known_content_word(corpora, lang, message, word, fluent):
    for controls in ({}, {"sentences": 2}, {"max_chars": 60}):
        made = [corpora[lang].generate(reply_to=message, seed=seed, fluent=fluent, **controls) for seed in range(5)]
        assert all(word in text for text in made)


@pytest.mark.parametrize("message", ["xylophone", "is it the", "?!", " ", "https://example.com/kettle"])
def test_a_message_with_no_known_content_word_gets_any_sentence(corpora, message):
    made = corpora["en"].generate_many(20, reply_to=message, seed=0)
    assert len(set(made)) == 20
    assert sum("kettle" in text for text in made) < 10


def test_a_reply_gives_way_to_the_other_controls(corpora):
    for seed in range(5):
        text = corpora["en"].generate(reply_to="the kettle and the cat", exclude="kettle", seed=seed)
        assert "cat" in text and "kettle" not in text
    assert "kettle" not in corpora["en"].generate(reply_to="kettle", exclude="kettle", seed=0)


@either_way
def test_a_mix_draws_on_two_sources_however_unequal(fluent):
    rng, words = random.Random(0), [f"big{number}" for number in range(20)]
    big = [" ".join([*rng.choices(words, k=4), "and", *rng.choices(words, k=4)]) for _ in range(2000)]
    sources = {"big": big, "small": "one small line and its own end"}
    model = Model.train(sources, order=1, tokenizer="whitespace")
    for text in model.generate_many(20, seed=0, mix=True, fluent=fluent):
        assert "big" in text and ("line" in text or "its" in text)


@either_way
@pytest.mark.parametrize("controls", [{}, {"max_chars": 45}, {"temperature": 0.5}, {"novelty": "off"}], ids=str)
def test_the_trace_of_a_mix_names_two_sources(model, controls, fluent):
    for text in model.generate_many(10, seed=0, mix=True, fluent=fluent, **controls):
        assert len({run.source for run in model.trace(text)}) > 1


def test_a_mix_needs_two_sources_that_meet():
    model = Model.train({"cats": "The cat sat down.", "dogs": "A dog ran off!"})
    for hopeless in (model, model.select(source="cats")):
        with pytest.raises(NoSentenceError, match="mix"):
            hopeless.generate(mix=True)


@either_way
@pytest.mark.parametrize("control", ["contains", "end"])
def test_ignore_case_finds_every_spelling(control, fluent):
    model = train(["a Tea", "b tea", "c TEA", "d teapot", "e milk"], order=2)
    assert set(model.generate_many(9, fluent=fluent, **{control: "tea"})) == {"b tea"}
    made = model.generate_many(9, fluent=fluent, ignore_case=True, **{control: "tEa"})
    assert set(made) == {"a Tea", "b tea", "c TEA"}
