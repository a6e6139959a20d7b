import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from markov_nlp.errors import BadValueError, Option
from markov_nlp.web.wording import LANGUAGES, Wording, preferred_language


@pytest.mark.parametrize(
    ("header", "lang"),
    [("ja-JP,ja;q=0.9,en;q=0.8", "ja"), ("en-GB,ja;q=0.5", "en"), ("de, JA;q=0.8", "ja"), ("jam", "en"), ("", "en")],
)
def test_the_browser_chooses_the_language(header, lang):
    assert preferred_language(header) == lang


def test_every_text_is_in_every_language_with_the_same_blanks():
    texts = tomllib.loads(files("markov_nlp.web").joinpath("wording.toml").read_text("utf-8"))
    del texts["left_out_as"]
    for key, text in texts.items():
        blanks = {frozenset(part[1] for part in Formatter().parse(text[lang])) - {None} for lang in LANGUAGES}
        assert len(blanks) == 1, key


def test_an_error_names_fields_by_their_labels(tmp_path):
    error = BadValueError(Option("min_chars", 9), " is above ", Option("max_chars"))
    assert Wording("en", tmp_path).explain(error) == "“Fewest characters” (9) is above “Most characters”"
    assert Wording("ja", tmp_path).explain(error) == "「最小文字数」 (9) is above 「最大文字数」"
