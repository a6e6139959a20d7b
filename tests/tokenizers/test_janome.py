import os
import subprocess
import sys
from pathlib import Path

import pytest
from janome.tokenizer import Tokenizer

from markov_nlp import InputError, split_sentences, tokenize
from markov_nlp.tokenizers.janome import morphemes
from markov_nlp.tokenizers.janome_engine import create_engine
from markov_nlp.tokenizers.user_dictionary import parse_entries

SENTENCES = [
    sentence
    for path in sorted(Path(__file__).parents[2].glob("corpora/ja/*.txt"))
    for sentence in split_sentences(path.read_text("utf-8"))[:80]
]
SIMPLE = "月見坂ベーカリー,カスタム名詞,ツキミザカベーカリー\n"
IPADIC = "月見坂ベーカリー,1288,1288,100,名詞,固有名詞,一般,*,*,*,月見坂ベーカリー,ツキミザカ,ツキミザカ\n"


def words(text, **options):
    return [token.text for sentence in tokenize(text, **options) for token in sentence]


def test_the_faster_look_ups_give_janomes_own_analysis():
    ours, plain = create_engine([]), Tokenizer()
    assert len(SENTENCES) > 100
    for sentence in SENTENCES:
        assert list(map(str, ours.tokenize(sentence))) == list(map(str, plain.tokenize(sentence)))


@pytest.mark.parametrize(("entry", "form"), [(SIMPLE, "simpledic"), (IPADIC, "ipadic")])
def test_a_user_dictionary_gives_janomes_own_analysis(tmp_path, entry, form):
    (tmp_path / "words.csv").write_text(entry, "utf-8")
    ours, plain = create_engine(parse_entries(entry)), Tokenizer(str(tmp_path / "words.csv"), udic_type=form)
    sentence = "月見坂の月見坂ベーカリーで待つ。"
    assert list(map(str, ours.tokenize(sentence))) == list(map(str, plain.tokenize(sentence)))


def test_the_tables_are_not_compiled_where_bytecode_cannot_be_kept(tmp_path):
    code = (
        "import sys; from markov_nlp.tokenizers.janome import load_janome\n"
        "import janome; sys.pycache_prefix = sys.argv[1]\n"
        "print(load_janome()('雪が降る') == ['雪', 'が', '降る'], sys.modules['janome.sysdic.connections1'].__spec__)"
    )
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    result = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True, env=environment)
    assert result.stdout == "True None\n", result.stderr


def test_morphemes_carry_the_analysis():
    snow, _, fell, *_ = morphemes("雪が降った")
    assert snow == ("雪", "", "名詞,一般,*,*", "雪", "ユキ", "")
    assert (fell.text, fell.lemma, fell.inflection) == ("降っ", "降る", "五段・ラ行,連用タ接続")


def test_morphemes_are_the_tokens_of_training():
    for sentence in [*SENTENCES[:40], "「5%!」と #朝 の2.5倍　New York", "図書館で本を読んで" * 80]:
        assert [found[:2] for found in morphemes(sentence)] == tokenize(sentence, "ja")[0]


def test_morphemes_tag_punctuation_and_survive_a_surrogate():
    assert [found.tag.split(",")[:2] for found in morphemes("雪!」")[1:]] == [["記号", "一般"], ["記号", "括弧閉"]]
    assert [found.text for found in morphemes("雪\ud800だ")] == ["雪", "\ud800", "だ"]


@pytest.mark.parametrize("entry", [SIMPLE, IPADIC, f"\n{SIMPLE.strip()},,,\r\n\r\n{IPADIC}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_user_dictionaries_as_people_save_them(tmp_path, entry, encoding):
    (tmp_path / "words.txt").write_bytes(entry.encode(encoding))
    assert words("月見坂ベーカリーへ", user_dictionary=tmp_path / "words.txt") == ["月見坂ベーカリー", "へ"]
    assert len(words("月見坂ベーカリーへ")) > 2


def test_a_user_word_may_hold_spaces_and_marks(tmp_path):
    (tmp_path / "words.csv").write_text("Blue Moon,名詞,ブルームーン\n星（仮）,名詞,ホシカリ", "utf-8")
    assert words("Blue Moonと星（仮）", user_dictionary=tmp_path / "words.csv") == ["Blue Moon", "と", "星（仮）"]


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
    with pytest.raises(ValueError, match="only with the janome tokenizer"):
        words("雪", tokenizer="mecab", user_dictionary=tmp_path / "words.csv")
