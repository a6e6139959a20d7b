import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp import InputError, tokenize


@pytest.fixture(scope="module")
def ja(japanese):
    return japanese()


PIECES = [*"船が出た。、「」！? 　\n\r\t\x00\x1c\x85\u200d\u3099.=|,#@:a1😀", "  ", "https://example.org/", "(^_^)"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_the_text_is_kept(ja, text):
    doc = ja(text)
    assert doc.text == text
    assert all(token.tag_ and token.pos_ and token.lemma_ for token in doc)


def test_a_lone_surrogate_is_replaced(ja):
    assert ja("船\ud800が").text == "船\ufffdが"


def test_a_text_over_49_kilobytes_without_a_stop(ja):
    text = "東京国際空港" * 2800
    assert ja(text).text == text


def test_cuts_as_training_does(ja):
    text = "値段は3.5%。「本当!」と https://example.org で見た。"
    assert [token.text for token in ja(text)] == [token.text for sentence in tokenize(text) for token in sentence]


def test_analysis(ja):
    doc = ja("この船は神戸へ3回行った!\n")
    assert " ".join(token.pos_ for token in doc) == "DET NOUN ADP PROPN ADP NUM NOUN VERB AUX PUNCT SPACE"
    assert doc[3].tag_ == "名詞-固有名詞-地域-一般"
    verb = ja("泳いだ")[0]
    assert (verb.lemma_, verb.morph.get("Reading")) == ("泳ぐ", ["オヨイ"])
    assert verb.morph.get("Inflection") == ["五段・ガ行;連用タ接続"]


def test_needs_no_sudachi(japanese, monkeypatch):
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    nlp = japanese()
    nlp.add_pipe("markov").learn(nlp.pipe(["船が出た。"]))
    assert nlp("船が")._.markov_next[0] == "出"


def test_memory_zone(ja):
    for _ in range(2):
        with ja.memory_zone():
            token = ja("漂った")[0]
            assert (token.lemma_, token.morph.get("Reading"), token.tag_) == ("漂う", ["タダヨッ"], "動詞-自立")


def test_bad_user_dictionaries(japanese, tmp_path):
    with pytest.raises(InputError, match="no such user dictionary"):
        japanese(user_dictionary=str(tmp_path / "words.csv"))("船")
    (tmp_path / "words.csv").write_text("船,名詞", encoding="utf-8")
    with pytest.raises(InputError, match="line 1"):
        japanese(user_dictionary=str(tmp_path / "words.csv"))
