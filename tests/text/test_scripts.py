import pytest

from markov_nlp.text.languages import check_lang
from markov_nlp.text.scripts import APOSTROPHES, fold, fold_in_place, fold_letters, is_spaced_letter, join_texts


def test_a_space_parts_texts_except_beside_japanese():
    assert join_texts(["Hi.", "", "안녕", "😊", "ok", "猫。", "Yes", "ｱ", "𠮷"]) == "Hi. 안녕 😊 ok猫。Yesｱ𠮷"


def test_letters_of_spaced_scripts():
    assert list(filter(is_spaced_letter, "a猫é。ก한-ア7")) == list("aé한7")


@pytest.mark.parametrize("apostrophe", APOSTROPHES)
def test_every_fold_equates_the_apostrophes(apostrophe):
    assert {each(f"Don{apostrophe}t") for each in (fold, fold_in_place, fold_letters)} == {"don't"}


def test_keywords_are_equal_across_kana_and_width():
    assert {fold_letters(word) for word in ("ばかOK", "バカＯＫ", "ﾊﾞｶok")} == {"ばかok"}
    assert fold(" ユーザー　Ａ") == "ユーザー a"


def test_folding_in_place_keeps_offsets():
    assert fold_in_place("İß ΟΣ") == "iß οσ"


def test_a_language_is_a_code_or_a_common_name():
    assert [check_lang(lang) for lang in ("German", "ja-JP", "fil")] == ["de", "ja", "fil"]
    with pytest.raises(ValueError, match="'de'"):
        check_lang("swedish")
