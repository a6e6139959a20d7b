import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from markov_nlp import Model
from markov_nlp.errors import BadValueError, Explained, Option
from markov_nlp.web.wording import LANGUAGES, Wording, preferred_language


@pytest.mark.parametrize(
    ("header", "lang"),
    [("ja-JP,ja;q=0.9,en;q=0.8", "ja"), ("en-GB,ja;q=0.5", "en"), ("de, JA;q=0.8", "ja"), ("jam", "en"), ("", "en")],
)
def test_the_browser_chooses_the_language(header, lang):
    assert preferred_language(header) == lang


def test_every_text_is_in_every_language_with_the_same_blanks():
    texts = tomllib.loads(files("markov_nlp.web").joinpath("wording.toml").read_text("utf-8"))
    del texts["left_out_as"], texts["advice"]
    for key, text in texts.items():
        blanks = {frozenset(part[1] for part in Formatter().parse(text[lang])) - {None} for lang in LANGUAGES}
        assert len(blanks) == 1, key


def test_an_error_names_fields_by_their_labels(tmp_path):
    error = BadValueError(Option("min_chars", 9), " is above ", Option("max_chars"))
    assert Wording("en", tmp_path).explain(error) == "“Fewest characters” (9) is above “Most characters”"
    assert Wording("ja", tmp_path).explain(error) == "「最小文字数」 (9) is above 「最大文字数」"


@pytest.mark.parametrize(
    ("controls", "told"),
    [
        ({"contains": ["火星人"]}, "この文章からは作れません"),
        ({"novelty": "require"}, "丸写ししか作れません"),
        ({"max_chars": "十"}, "1以上の整数"),
        ({"min_chars": 9, "max_chars": 3}, "「最大文字数」以下の整数"),
    ],
)
def test_a_control_that_fails_gets_advice_in_japanese(tmp_path, controls, told):
    with pytest.raises(Explained) as caught:
        Model.train("猫が鳴く。", tokenizer="char").generate(**controls)
    assert told in Wording("ja", tmp_path).advice(caught.value)
    assert Wording("en", tmp_path).advice(caught.value) == ""


@pytest.mark.parametrize(
    ("name", "content", "reading", "told"),
    [
        ("a.pdf", b"%PDF-1.7", {}, "a.pdf は文章として読めません"),
        ("a.csv", b"left,right\nRain fell.,Snow fell.\n", {"field": "middle"}, "本文の列を決められません"),
        ("a.txt", "猫が鳴く。".encode("cp932"), {"encoding": "utf-8"}, "この文字コードでは読めません"),
        ("a.txt", b" ", {}, "学習できる文や会話がありません"),
        ("a.csv", b"text,visibility\nFog fell.,private\n", {}, "非公開の投稿やメッセージしか"),
    ],
)
def test_an_upload_that_fails_gets_advice_in_japanese(tmp_path, name, content, reading, told):
    (tmp_path / "upload").mkdir()
    (path := tmp_path / "upload" / name).write_bytes(content)
    with pytest.raises(Explained) as caught:
        Model.from_files(path, **reading)
    assert Wording("ja", tmp_path).advice(caught.value).startswith(told)
