"""What surrounds a book's text, in the forms of different years and sites."""

import pytest

from markov_nlp.reading import clean_text

STORY = "The toll house stood empty."
SMALL_PRINT = "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\nTerms.\n\n{}\n"
TITLE = "**Welcome To The World of Free Plain Vanilla Electronic Texts**\n\nThe Project Gutenberg Etext of Tolls\n\n"
START = "*** START OF THIS PROJECT GUTENBERG EBOOK TOLLS ***\n\n"


@pytest.mark.parametrize(
    "header",
    [
        TITLE + START,
        TITLE + SMALL_PRINT.format("*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*"),
        TITLE + SMALL_PRINT.format("*END THE SMALL PRINT! FOR PUBLIC DOMAIN EBOOKS*Ver.02/11/02*END*") + START,
        TITLE
        + SMALL_PRINT.format("*SMALL PRINT! Ver.04.29.93 FOR COPYRIGHT PROTECTED ETEXTS*END*")
        + "\nThis etext was prepared by a volunteer.\n\nThe Project Gutenberg Etext of Tolls\n\n",
    ],
)
@pytest.mark.parametrize(
    "footer",
    [
        "End of Project Gutenberg's Tolls, by\nA. Writer\n",
        "End of the Project Gutenberg EBook of Tolls\n*** END OF THIS PROJECT GUTENBERG EBOOK TOLLS ***\n\nTerms.",
        "***END OF THE PROJECT GUTENBERG EBOOK TOLLS***\n\nTerms.\n\nMore terms.",
        "**End of The Project Gutenberg Etext of Tolls**\n\n" + SMALL_PRINT.format("*END*THE SMALL PRINT!*END*"),
        "Ende dieses Projekt Gutenberg Etextes",
        "End of this Etext of Tolls",
    ],
)
def test_gutenberg(header, footer):
    assert clean_text(f"{header}\n{STORY}\n\n{footer}").strip() == STORY


def test_a_sign_off_does_not_take_the_next_book():
    book = f"{TITLE}{SMALL_PRINT.format('*END*THE SMALL PRINT!*END*')}\n{STORY}\n\nEnd of Project Gutenberg Etext\n\n"
    assert clean_text(book * 2).split() == STORY.split() * 2


@pytest.mark.parametrize(
    "opening",
    [
        "底本・初出：「岬」",
        "底本:「岬」",
        "　底本「岬」",
        "定本：「岬」",
        "翻訳の底本：Cape",
        "初出：「岬」\n底本：「岬」",
        "入力者：甲",
    ],
)
def test_aozora_colophons(opening):
    colophon = (
        f"{opening}\n校正：乙\n青空文庫作成ファイル：\n作ったのは、ボランティアの皆さんです。\n\n●表記について\n略\n"
    )
    assert clean_text(f"岬\n作者\n\n　火がともった。\n\n{colophon}").strip() == "火がともった。"


@pytest.mark.parametrize(
    "text", ["青空文庫を読む。\n底本：不明\n次の話。", "例。\n入力：猫\n出力：犬\n青空文庫で試す。"]
)
def test_talk_of_a_colophon_is_text(text):
    assert clean_text(text) == text


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("|古い地図《マップ》と｜絶対《・・》と|光《light》", "古い地図と絶対と光"),
        ("《《内側》》の|梟(ふくろう)と[[rb:魔法 > まほう]]", "内側の梟と魔法"),
        ("梟《ふくろう》と|強敵《友》と彼女《ヒロイン》と|《印》", "梟と強敵と彼女と《印》"),
        ("報道｜映画《七人の旅》と映画《アバター》を明日(たぶん)観る", None),
    ],
)
def test_web_novel_ruby(text, plain):
    assert clean_text(text) == (plain or text)
