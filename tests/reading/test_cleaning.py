import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp.reading import Summary, clean_documents, clean_text, read_documents, read_text
from markov_nlp.reading.cleaning import PIECE_CHARS

RULE = "-" * 55
TITLE = f"雨の駅\n作者不詳\n\n{RULE}\n【テキスト中に現れる記号について】\n\n《》：ルビ\n（例）傘《かさ》\n{RULE}\n"
COLOPHON = "\n\n底本：「短編集」\n入力：略\n青空文庫作成ファイル：\n作ったのは、ボランティアの皆さんです。\n"
HEADER = (
    "The Project Gutenberg EBook of Tides\n\nTitle: Tides\n\n"
    "*** START OF THIS PROJECT GUTENBERG EBOOK TIDES ***\n\n\nProduced by volunteers\nand their friends\n\n"
)
LICENCE = (
    "\n\nEnd of the Project Gutenberg EBook of Tides,\nby Nobody\n\n*** END OF THIS PROJECT GUTENBERG EBOOK TIDES ***\n"
    + "Terms of use.\n\n" * 1000
    + "Write to hear about new eBooks.\n"
)


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("a\r\nb\rc\u2028d\fe", "a\nb\nc\nd\ne"),
        ("か\u3099っこう cafe\u0301 \ufa19社", "がっこう café \ufa19社"),
        ("\x1b[31mred\x1b[0m \x1b]0;title\adog\x9b\u202e\ud800\0\ufeff", "red dog"),
        ("a\u200bb\u2060c @\u200bann", "abc @ann"),
        ("傘《かさ》と｜雨合羽《レインコート》", "傘と雨合羽"),
        ("走る［＃「走る」に傍点］犬《ドッグ》", "走る犬"),
        ("外［＃「※［＃「口＋世」、第3水準1-15-6］」は底本では「［外］」］だ", "外だ"),
        ("丘［＃「丘」に傍点」へ行く。次だ。", "丘へ行く。次だ。"),
        ("［＃ここから２字下げ\n朝だ。［＃夜だ。", "\n朝だ。夜だ。"),
        ("森※［＃「區＋鳥」、第3水準1-94-69］外", "森鷗外"),
        ("※［＃「にんべん＋乍」、第4水準2-1-1］", "𠂉"),
        ("※［＃「土へん＋竒」、U+57FC、12-3］玉", "埼玉"),
        ("※［＃始め二重山括弧、1-1-52］あ※［＃終わり二重山括弧、1-1-53］", "《あ》"),
        ("※［＃「木＋無」、12-3］※［＃U+001B］※［＃U+FFFFFF］※［＃1-99-99］", "〓〓〓〓"),
        ("［＃改頁］いろ／＼、しみ／″＼、ところ／″＼、ゴチャ／＼", "いろいろ、しみじみ、ところどころ、ゴチャゴチャ"),
        ("［＃改頁］繰り返し／＼", "繰り返し〱"),
        ("［＃改頁］〔cafe' a` Go:teborg, c,a〕と〔注記〕", "café à Göteborg, çaと〔注記〕"),
        ("It was _far too\nlate_, he said.", "It was far too\nlate, he said."),
        ("One.[Illustration: A boat [left]\nat sea.] Two.[Illustration]", "One. Two."),
    ],
)
def test_cleaning(raw, clean):
    assert clean_text(raw) == clean
    assert clean_text(clean) == clean


@pytest.mark.parametrize(
    "text",
    [
        "use snake_case and __init__ or _private, :blob_cat: @user_name @_who_ #a_b_",
        "(^_^) m(_ _)m (>_<) _(:3」∠)_ T_T o_o https://example.com/_a_/_bc_",
        "映画《七人の旅》と新作《モナリザ》は《すごい》。赤｜青 ※注意 ／＼ 〔it's〕",
        "👩\u200d🔬 ❤\ufe0f\tｶﾞ①\u3000[Illustrations are dear] [1]",
        "調べた。\n底本：不明\nまだ続く。",
        "青空文庫で調べた。\n底本：不明\nまだ続く。",
        "Produced by hand. I read it on Project Gutenberg.",
    ],
)
def test_ordinary_text_is_untouched(text):
    assert clean_text(text) == text


def test_an_aozora_book():
    summary = Summary()
    book = f"{TITLE}\n傘《アンブレラ》を開く［＃「開く」に傍点］。{COLOPHON}"
    assert clean_text(book, summary=summary).strip() == "傘を開く。"
    assert summary.left_out == {"Aozora headers and colophons": 2, "ruby readings": 1, "Aozora notes": 1}
    assert clean_text(book, "none") == book
    assert clean_text(f"雨の駅\n作者不詳\n\n傘を開く。{COLOPHON}").strip() == "傘を開く。"


def test_a_gutenberg_book():
    body = "Transcriber's Note:\n\nSpelling is kept.\n\nIt was _un_likely, Mr. ____\nsaid."
    assert clean_text(HEADER + body + LICENCE).strip() == "It was unlikely, Mr. ____\nsaid."


def test_joined_books_keep_every_body():
    text = f"{HEADER}One.{LICENCE}{HEADER}Two.{LICENCE}Mine.\n\n{TITLE}三。{COLOPHON}{TITLE}四。{COLOPHON}"
    assert clean_text(text).split() == ["One.", "Two.", "Mine.", "三。", "四。"]


@pytest.mark.parametrize("before_cut", [100, 400, 8000, 20_000])
def test_a_licence_that_straddles_a_cut_is_removed(before_cut, tmp_path):
    lines = (PIECE_CHARS - before_cut) // 10
    text = HEADER + "_Go_ on.\n\n" * lines + LICENCE + HEADER + "St_op_.\n\n" * 20_000 + LICENCE
    (tmp_path / "books.txt").write_bytes(text.replace("\n", "\r\n").encode())
    pieces = [each.text for each in read_documents(tmp_path / "books.txt")]
    assert len(pieces) == 2
    assert pieces == [each.text for each in clean_documents(text)]
    assert "".join(pieces).split() == ["Go", "on."] * lines + ["Stop."] * 20_000


@pytest.mark.parametrize("unit", ["雨が降る。\n", "word ", "あ"])
def test_a_huge_text_comes_whole_in_pieces(unit, tmp_path):
    text = unit * (2_500_000 // len(unit))
    (tmp_path / "huge.txt").write_text(text, encoding="utf-8")
    pieces = [each.text for each in read_documents(tmp_path / "huge.txt")]
    assert len(pieces) == 3 and all(piece.endswith(unit) for piece in pieces)
    assert pieces == [each.text for each in clean_documents([text])]
    assert "".join(pieces) == read_text(tmp_path / "huge.txt") == text


def test_documents_are_read_lazily_and_checked():
    documents = clean_documents(iter(["a\r\n", " ", "b", None]))
    assert [next(documents).text, next(documents).text] == ["a\n", "b"]
    with pytest.raises(TypeError, match="NoneType"):
        next(documents)
    with pytest.raises(TypeError, match="bytes"):
        clean_documents(b"text")
    with pytest.raises(ValueError, match="markup"):
        clean_documents("text", markup="html")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("\r\x1b[m\u3099かe\u0301\u202e")))
def test_no_control_survives_and_cleaning_settles(text):
    clean = clean_text(text, "none")
    assert not [c for c in clean if c == "\u202e" or (unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t")]
    assert clean_text(clean, "none") == clean
