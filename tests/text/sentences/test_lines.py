import textwrap

import pytest

from markov_nlp.text.sentences import paragraphs, split_sentences

ENGLISH = (
    "The ferry left before dawn, and Mr. Oda watched its lights from the end of the pier until the fog took them. "
    "Nobody else was awake. He walked home along the sea wall, counting the boats that had not gone out that week."
)
JAPANESE = (
    "夜明け前に船が出ると、小田さんは桟橋の先で灯りが霧に消えるまで見送っていた。"
    "町はまだ眠っている。帰り道では、今週まだ漁に出ていない舟を数えながら堤防の上をゆっくり歩いた。"
)


@pytest.mark.parametrize("width", [30, 36, 50, 72])
@pytest.mark.parametrize("text", [ENGLISH, ENGLISH.lower()])
def test_wrapped_english_is_joined(text, width):
    assert paragraphs(textwrap.fill(text, width)) == [text]


@pytest.mark.parametrize("width", [12, 20, 28, 35])
def test_wrapped_japanese_is_joined_without_spaces(width):
    assert paragraphs(textwrap.fill(JAPANESE, width)) == [JAPANESE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "\n    The ferry left before dawn and nobody\n    saw it go.\n    ",
            "The ferry left before dawn and nobody saw it go.",
        ),
        ("The ferry was seen off by Mr.\nOda alone.", "The ferry was seen off by Mr. Oda alone."),
        ("“I hope the ferry leaves before dawn\ntomorrow!”", "“I hope the ferry leaves before dawn tomorrow!”"),
        ("The ferry was run by a well-\nknown family.", "The ferry was run by a well-known family."),
        ("先日お送りした資料について、\n確認をお願いします。", "先日お送りした資料について、確認をお願いします。"),
    ],
)
def test_a_single_wrap(text, expected):
    assert split_sentences(text) == [expected]


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("小田さんは桟橋から戻った。それから網を丁寧に干し直して、奥の部屋へ顔を出して、", 17),
        ("「明日は風が強くなるそうだから船は出さないでおこうと思う」", 18),
        ("Mr. Oda came back from the pier, hung up every net that he owned and, turning to his sister, said,", 40),
    ],
)
def test_a_paragraph_that_is_speech_or_leads_into_it(text, width):
    assert paragraphs(textwrap.fill(text, width)) == [text]


def test_headings_stay_apart_from_wrapped_prose():
    text = "Chapter One\n" + textwrap.fill(ENGLISH, 50) + "\r\n\r\n" + textwrap.fill(ENGLISH, 50)
    assert paragraphs(text) == ["Chapter One", ENGLISH, ENGLISH]


@pytest.mark.parametrize(
    "posts",
    [
        ["on my way", "see you", "ok"],
        ["p q r"] * 5,
        ["I left my umbrella on the bus again", "soaked through!"],
        ["今年は旅行に行けませんでした、、", "それは残念でしたね。"],
        ["よく歩いていましたよ、引っ越す前は", "今はどうですか？"],
        ["たぶん明日には届くと思うのですが", "分かりました。"],
        [f"i missed the number {n} bus again this morning and had to walk all the way" for n in range(30)],
        ["did anyone see the match last night", "i fell asleep before the second half", "who won it in the end?"],
        ["Fresh bread at the market today", "Rain again, so no walk for us", "Finished the blue scarf at last!"],
        [f"今日は{n}番のバスで駅まで行きました" for n in range(30)],
        [
            "朝から雨でした。傘を忘れて困りました",
            "こちらは晴れています。洗濯日和ですね",
            "いいですね、うらやましいです！",
        ],
    ],
)
def test_posts_stay_apart(posts):
    assert paragraphs("\n".join(posts)) == posts


def test_split_ends_a_sentence_at_each_line_and_inside_it():
    text = "It rained. The ferry stayed in the\nharbour all day."
    assert split_sentences(text, line_breaks="split") == ["It rained.", "The ferry stayed in the", "harbour all day."]


def test_join_stops_only_at_a_blank_line():
    assert split_sentences("one\ntwo\n \n雨\nの日", line_breaks="join") == ["one two", "雨の日"]
