import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp.text.sentences import LINE_BREAKS, ends_sentence, paragraphs, split_paragraphs, split_sentences

# A ¦ marks each boundary.
JAPANESE = [
    "朝だ。¦起きよう！¦もう？¦まだ眠い……。¦本当！？¦うん。",
    "姉は「帰る。すぐ帰る。」と答えた。¦外は暗い。",
    "「寒いね。」¦「うん。」¦二人は歩いた。",
    "「『雪。』を読む。（二度目だ。）」と書く。",
    "駅（今は無い。）で待った。¦誰も来ない。",
    "風だ。）¦窓を閉めた。",
    "「開いたままだ。¦次の文だ。¦「これは閉じる。」と言う。",
    "気温は２３．５度だった．¦湿度は低い．",
    "１．はじめに",
    "風が強い.¦雨も降る.",
    "あっ！と声が出た。¦すごい！¦とても速い。",
    "こんばんは！¦はじめまして。",
    "Acme Inc.の本社はU.S.にある。",
    "題は短い。¦It is short. ¦We like it. ¦以上。",
    "着いた！😊¦次は海だ。（笑）¦またね！(^。^)¦おやすみ。",
    "橋は落ちた。[3][注 1]¦村は残った。（注2）¦今も人が住む。",
    "転んだ(笑)¦痛いwww¦でも平気ｗ¦歌うよ♪¦最高😭😭¦もう寝ます🌙¦おやすみ(^^)¦またね笑　¦うん。",
    "丸い🍰ケーキと🍵を出した。¦今日は☀️晴れで、自称プロ(笑)の兄と「いいね♪また」と話す。",
    "詳細はwww.example.orgかwebで。",
    "着いた！〜¦広い！www¦すごい。",
    "モー娘。が好きで、Yahoo!ニュースを読む。¦猫。¦のんびりだ。¦OK!¦でも高い。",
    "<small>眠い。寝る。</small>¦以上。¦**大事。**¦次だ。",
    "会った。¦○○さんは元気だ。",
    "https://example.org/?q=猫 を見た。¦面白い。",
]
ENGLISH = [
    "Mrs. Oda met Prof. Hale on Jan. 5. ¦They paid $4.20.",
    "We sell pens, ink, etc. and paper. ¦Come in.",
    "She moved to the U.K. ¦Then she wrote to J. R. Hale.",
    "He joined the U.S. Navy at 9 a.m. on Monday.",
    "The answer was no. ¦Room no. 4 was shut.",
    "It was only I. ¦Tom had gone.",
    "the bus is late. ¦are you there? ¦yes! ¦good",
    "Alas! the boat had gone.",
    "I thought... well, I hoped... ¦The door opened.",
    '"Stop!" Tom shouted. ¦"Why?" ¦Nobody knew.',
    '"Good day. Are you well?" she asked. ¦He nodded.',
    "“Good day. Are you well?” ¦He nodded.",
    "‘It’s the boys’ room. Leave ‘em be,’ said Ann. ¦We left.",
    "'Tis late. ¦The dogs' bowls are empty.",
    "He left (it was late. Very late) by train. ¦(Nobody saw.) ¦We slept.",
    "A stray ( opens here. ¦It spoils nothing.",
    "See https://example.org/a.B?c=D. ¦Then write to a.b@example.org.",
    "So sad :( ¦Never mind. ¦All is well :) ¦Bye.",
    "We won! 🎉 ¦More soon. #final #cup",
    "It shut in 1931.[3] ¦It stands.[citation needed] ¦Tax is extra.* ¦We paid.² ¦Tom left.",
    "It rained.¦We left!¦Tom stayed?¦Nobody knows user.Name, Console.WriteLine or Mr.The.",
    "Hall Mfg. & Sons is in Bldg. 7, Ste. 4. ¦Add a tbsp. of oil. ¦Hmm. ¦Tom saw the BBC. ¦Ann too.",
    "She uses Yahoo! Mail and likes Jeopardy! ¦We do not.",
    "So good 😊 ¦We left and I ❤️ The Who.",
    "He said ||it is him. He lied.|| ¦**Stop. Now.** ¦Run `a. B` first.",
    '"Good day. Sit down,” she said. ¦“Thanks. I will." ¦He sat.',
    "1. Wash the rice ¦2. Boil it. ¦Wait.",
]
OTHERS = [
    ("de", "Am 3. Mai kam Dr. Roth, z.B. mit Brot. ¦„Gut. Danke“, sagte sie."),
    ("ru", "Это стоит 5 руб. за штуку. ¦А. С. Петров согласен."),
    ("fr", "« Viens ! Vite ! » dit-il. ¦M. Roux arrive ? ¦Oui."),
    ("zh", "下雨了。¦他说：“走吧。快点。”然后走了。¦好吗？"),
    ("ko", "비가 온다. ¦집에 가자."),
    ("xx", "mi lape. ¦sina moku。¦pona"),
]


@pytest.mark.parametrize(
    ("lang", "marked"), [*((lang, text) for lang in ("ja", "en", None) for text in JAPANESE + ENGLISH), *OTHERS]
)
def test_boundaries(lang, marked):
    assert split_sentences(marked.replace("¦", ""), lang) == [part.strip() for part in marked.split("¦")]


def test_a_long_speech_is_cut():
    assert len(split_sentences('"' + "The tide came in again. " * 20 + 'We ran."')) == 21


def test_a_long_speech_may_end_with_an_inner_quotation():
    assert split_sentences("She said, 'go to bed.'” We went.") == ["She said, 'go to bed.'”", "We went."]


def test_an_open_bracket_stops_at_its_paragraph():
    assert split_sentences("「開く。\n\n一つ。二つ。」") == ["「開く。", "一つ。", "二つ。」"]
    assert split_sentences("「開く。\n一つ。二つ。」", line_breaks="split") == ["「開く。", "一つ。", "二つ。」"]


@pytest.mark.parametrize(
    "text", ["It rained.", "Really?! ", 'She said "go."', "雨だ。", "「行く。」", "Yes! 🎉", "a\nb c."]
)
def test_finished_text(text):
    assert ends_sentence(text, "en")


@pytest.mark.parametrize("text", ["", " ", "It rained", "Ask Dr.", "Well,", "It rained. We", "雨だ。でも", "1."])
def test_unfinished_text(text):
    assert not ends_sentence(text, "en")


PARTS = [
    *"。！？．.!?…「」（）()\"'“”‘’:; \n\r\t\u3000あと猫aI1😊#\ud800",
    *"*|<[]w笑♪",
    "Dr",
    "The ",
    "1. ",
    "2. ",
    "://",
    "a few words ",
]


@settings(derandomize=True, max_examples=800, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join), st.sampled_from(LINE_BREAKS))
def test_no_text_is_lost(text, line_breaks):
    sentences = split_sentences(text, "en", line_breaks=line_breaks)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence == sentence.strip() and len(sentence.splitlines()) == 1 for sentence in sentences)
    one_by_one = [split_paragraphs([paragraph], "en") for paragraph in paragraphs(text, line_breaks)]
    assert [sentence for part in one_by_one for sentence in part] == sentences


@pytest.mark.parametrize("char", "。.!「」()\"'‘:@#aあw*|<♪")
def test_a_long_run_is_one_sentence(char):
    assert split_sentences(char * 50_000) == [char * 50_000]


@pytest.mark.parametrize("reaction", ["😊", "♪ ", "(笑)", "ｗ"])
def test_a_long_run_of_reactions_stays_with_its_sentence(reaction):
    assert len(split_sentences("朝だ。起きた" + reaction * 30_000)) == 2


def test_bad_arguments():
    with pytest.raises(ValueError, match="line_breaks"):
        split_sentences("Hello.", line_breaks="wrap")
    with pytest.raises(TypeError, match="bytes"):
        split_sentences(b"Hello.")


@pytest.mark.parametrize(
    "text",
    [
        "今日はDr. Odaに会った。",
        "これはNo. 1の店だ。",
        "作者はA. B. Coleです。",
        "赤組vs. 白組を見た。",
        "柿etc. を買った。",
    ],
)
def test_an_abbreviation_inside_japanese_ends_nothing(text):
    assert split_sentences(text) == [text]


@pytest.mark.parametrize(
    "text", ["「おはよう。\n元気？」と母が言った。", "母は窓を開けて、\n「おはよう」\n　と言った。"]
)
def test_speech_on_lines_of_its_own_stays_in_its_sentence(text):
    assert split_sentences(text + "\n「ええ」\nとても寒い。") == ["".join(text.split()), "「ええ」", "とても寒い。"]


@pytest.mark.parametrize(
    ("joiner", "sentences"),
    [
        ("", ["The ducks shed their feathers.", "Children collect them."]),
        ("", ["Set the field user.Name to five."]),
        (" ", ["That was fun 😂", "See you soon."]),
        ("", ["We flew to 🗼 Tokyo in May."]),
    ],
)
def test_a_sentence_may_begin_with_any_word_after_a_missing_space_or_a_feeling(joiner, sentences):
    assert split_sentences(joiner.join(sentences)) == sentences
