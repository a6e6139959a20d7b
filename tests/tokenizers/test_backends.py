"""The contract that every backend keeps."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
from hypothesis import example, given, settings
from hypothesis import strategies as st

from markov_nlp import MissingExtraError, split_sentences, tokenize
from markov_nlp.corpus import Corpus
from markov_nlp.tokenizers import BACKENDS, Routes, Tokenizer, mecab

pytestmark = pytest.mark.filterwarnings("ignore:the text is Japanese")

CORPORA = Path(__file__).parents[2] / "corpora"
TOKENIZERS = {name: Tokenizer(Routes(name, name, "en")) for name in BACKENDS} | {
    "pair": Tokenizer(Routes.of("mecab", "ja")),
    "callable": Tokenizer(Routes.of("callable:findall", "en"), given=re.compile(r"\w+|\W").findall),
    "pipeline": Tokenizer(Routes.of("pipeline:en_pipeline", "en"), given=spacy.blank("en")),
}
FRAGMENTS = [
    *"猫がをはー々アｱ漢３．。、！？「」（）…%!?.,'\"()-:;_/3Ðé\u0301\ufe0f𠮷",
    *[" ", " ", "  ", "\t", "\u3000", "\u00a0", "\u202f", "\u2003"],
    *[
        "走った",
        "don't",
        "Mr.",
        "word",
        "3.14",
        "1,000",
        "#tag",
        "@kit",
        "https://example.org/a",
        ":(",
        "(^ ^)",
        "👩‍🚀",
    ],
]
sentences = st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=14).map("".join).map(str.strip).filter(bool)
quick = settings(derandomize=True, deadline=None, max_examples=120)
each_backend = pytest.mark.parametrize("name", TOKENIZERS)
each_japanese_backend = pytest.mark.parametrize("name", ["janome", "mecab"])


def surfaces(name, sentence):
    return [token.text for token in TOKENIZERS[name].tokens(sentence)]


@each_backend
@quick
@given(sentence=sentences | st.text(st.characters(exclude_categories=["Cc", "Cs"])).map(str.strip))
@example(sentence="Ðor と Ð")
def test_tokens_and_spacing_rebuild_the_input(name, sentence):
    tokens = TOKENIZERS[name].tokens(sentence)
    assert "".join(token.space + token.text for token in tokens) == sentence
    assert all(token.text and token.text == token.text.strip() and not token.space.strip() for token in tokens)


@each_backend
@quick
@given(batch=st.lists(sentences, max_size=6))
@example(batch=["残念:(また明日", "really)"])
def test_bulk_encoding_equals_one_sentence_at_a_time(name, batch):
    tokenizer = TOKENIZERS[name]
    bulk = tokenizer.join([tokenizer.encode(batch, [False] * len(batch))])
    plain = Corpus.from_sentences(map(tokenizer.tokens, batch))
    assert (bulk.words, bulk.ids.tolist(), bulk.gaps.tolist()) == (plain.words, plain.ids.tolist(), plain.gaps.tolist())


@each_backend
def test_social_tokens_are_single(name):
    social = [
        "@kit@example.org",
        "👩‍🚀",
        "https://example.org/a?b=2",
        "#朝ごはん",
        ":party_owl:",
        "(´・ω・`)",
        "k@example.org",
    ]
    assert [token for token in surfaces(name, " と ".join(social)) if token != "と"] == social


@each_backend
def test_threads_get_the_same_tokens(name):
    lines = [line for path in CORPORA.glob("ja/*.txt") for line in split_sentences(path.read_text("utf-8"))[:40]]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(TOKENIZERS[name].tokens, lines))
    assert lines and together == list(map(TOKENIZERS[name].tokens, lines))


@each_backend
@pytest.mark.parametrize("unit", ["a", "あ", "「", "!", "'", "a-"])
def test_a_long_run_comes_back_whole(name, unit):
    assert "".join(surfaces(name, unit * 6000)) == unit * 6000


@each_japanese_backend
@pytest.mark.parametrize("lead", range(4))
def test_no_word_is_cut_at_the_edge_of_a_window(name, lead):
    phrase = ["図書館", "で", "コンピューター", "を", "使っ", "て"]
    assert surfaces(name, "猫と" * lead + "".join(phrase) * 200) == ["猫", "と"] * lead + phrase * 200


@pytest.mark.parametrize("name", ["janome", "spacy"])
def test_a_word_longer_than_a_window_is_one_token(name):
    assert surfaces(name, f"({'x' * 1500})") == ["(", "x" * 1500, ")"]


@each_japanese_backend
@pytest.mark.parametrize(
    "expected",
    ["残り|は|5|%|。", "「|待て|!|」|。", "（|株|）", "値|は|2.71|と|1,200|だ", "え|...|？", "1|,|2|の|順"],
)
def test_marks_stand_alone_and_numbers_stay_whole(name, expected):
    assert surfaces(name, expected.replace("|", "")) == expected.split("|")


def test_whitespace_keeps_punctuation_on_its_word():
    assert surfaces("whitespace", "We play, then rest.") == ["We", "play,", "then", "rest."]


def test_char_keeps_a_combining_mark_on_its_character():
    assert surfaces("char", "e\u0301 葛\U000e0100") == ["e\u0301", "葛\U000e0100"]


def test_a_missing_extra_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "fugashi", None)
    with pytest.raises(MissingExtraError, match=r"mecab extra.*pip install fugashi ipadic"):
        mecab.load([])


def test_an_unknown_name_lists_the_known():
    with pytest.raises(ValueError, match=r"'sudachi'.*'janome'"):
        tokenize("text", tokenizer="sudachi")
