"""What Janome and MeCab both give: the analysis, and user dictionaries."""

from functools import partial

import pytest
from janome.tokenizer import Tokenizer

from markov_nlp import InputError, Model, tokenize
from markov_nlp.tokenizers.janome import create_tokenizer
from markov_nlp.tokenizers.user_dictionary import parse_entries
from markov_nlp.training import Settings, morphology

SIMPLE = "月見坂ベーカリー,カスタム名詞,ツキミザカベーカリー\n"
IPADIC = "月見坂ベーカリー,1288,1288,100,名詞,固有名詞,一般,*,*,*,月見坂ベーカリー,ツキミザカ,ツキミザカ\n"


def words(text, **options):
    return [token.text for sentence in tokenize(text, **options) for token in sentence]


@pytest.fixture(params=["janome", "mecab"])
def backend(request):
    return request.param


@pytest.fixture
def morphemes(backend):
    return partial(morphology.morphemes, settings=Settings("ja", backend))


def test_morphemes_carry_the_analysis(morphemes):
    snow, _, fell, *_ = morphemes("雪が降った")
    assert snow == ("雪", "", "名詞,一般,*,*", "雪", "ユキ", "")
    assert (fell.text, fell.lemma, fell.inflection) == ("降っ", "降る", "五段・ラ行,連用タ接続")


def test_morphemes_are_the_tokens_of_training(backend, morphemes, japanese_sentences):
    for sentence in [*japanese_sentences[:40], "「5%!」と #朝 の2.5倍　New York", "図書館で本を読んで" * 80]:
        assert [found[:2] for found in morphemes(sentence)] == tokenize(sentence, "ja", backend)[0]


def test_morphemes_tag_punctuation_and_survive_a_surrogate(morphemes):
    assert [found.tag.split(",")[:2] for found in morphemes("雪!」")[1:]] == [["記号", "一般"], ["記号", "括弧閉"]]
    assert [found.text for found in morphemes("雪\ud800だ")] == ["雪", "\ud800", "だ"]


@pytest.mark.parametrize("entry", [SIMPLE, IPADIC, f"\n{SIMPLE.strip()},,,\r\n\r\n{IPADIC}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_user_dictionaries_as_people_save_them(tmp_path, entry, encoding):
    (tmp_path / "words.txt").write_bytes(entry.encode(encoding))
    assert words("月見坂ベーカリーへ", user_dictionary=tmp_path / "words.txt") == ["月見坂ベーカリー", "へ"]
    assert len(words("月見坂ベーカリーへ")) > 2


@pytest.mark.parametrize(("entry", "form"), [(SIMPLE, "simpledic"), (IPADIC, "ipadic")])
def test_a_user_dictionary_gives_janomes_own_analysis(tmp_path, entry, form):
    (tmp_path / "words.csv").write_text(entry, "utf-8")
    ours, plain = create_tokenizer(parse_entries(entry)), Tokenizer(str(tmp_path / "words.csv"), udic_type=form)
    sentence = "月見坂の月見坂ベーカリーで待つ。"
    assert list(map(str, ours.tokenize(sentence))) == list(map(str, plain.tokenize(sentence)))


def test_a_user_word_may_hold_spaces_and_marks(tmp_path, backend):
    entries = 'Blue Moon,名詞,ブルームーン\n星（仮）,名詞,ホシカリ\n"月,""星""",名詞,ツキホシ'
    (tmp_path / "words.csv").write_text(entries, "utf-8")
    found = partial(words, tokenizer=backend, user_dictionary=tmp_path / "words.csv")
    assert found("Blue Moonと星（仮）") == ["Blue Moon", "と", "星（仮）"]
    assert found('星（仮）と月,"星"') == ["星（仮）", "と", '月,"星"']


@pytest.mark.parametrize("entry", [SIMPLE, IPADIC, IPADIC.replace("1288,1288,100", "-1,-1,-90000")])
def test_a_saved_model_keeps_the_words_and_their_readings(tmp_path, capfd, backend, entry):
    (tmp_path / "words.csv").write_text(entry, "utf-8")
    model = Model.train("月見坂ベーカリーへ行く。", tokenizer=backend, user_dictionary=tmp_path / "words.csv")
    shop, _ = morphology.morphemes("月見坂ベーカリーへ", Model.from_bytes(model.to_bytes()).settings)
    assert (shop.text, shop.reading) == (model.corpus.words[1], entry.strip().split(",")[-1])
    assert shop.text == "月見坂ベーカリー" and capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "no entries"),
        (SIMPLE + "月見,名詞\n", "line 2: .*has 2"),
        (",名詞,ナシ", "first column"),
        (IPADIC.replace("100", "low"), "whole numbers"),
        (IPADIC.replace("1288", "9999"), "from 0 to 1315"),
    ],
)
def test_a_malformed_dictionary_is_named(tmp_path, content, message):
    (tmp_path / "words.csv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=f"words.csv.*{message}"):
        words("雪", user_dictionary=tmp_path / "words.csv")


def test_a_missing_dictionary_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv"):
        words("雪", user_dictionary=tmp_path / "gone.csv")


def test_a_dictionary_is_not_ignored_by_other_tokenizers(tmp_path):
    (tmp_path / "words.csv").write_text(SIMPLE, "utf-8")
    with pytest.raises(ValueError, match="janome or mecab"):
        words("雪", tokenizer="char", user_dictionary=tmp_path / "words.csv")
