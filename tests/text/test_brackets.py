import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp.text.brackets import BRACKETS, awaited_marks, can_be_balanced, is_balanced

PLAIN_PAIRS = dict(["「」", "『』", "()", "【】", "[]", "“”", "〈〉", "《》", "〔〕", "［］", "｛｝", "{}"])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "母は「『雪』を読んだ（二度）」と言う。",
        '猫は"タマ"という。',
        '"Wait," she said, "for me."',
        '"Well--" he began.',
        'She wrote "(maybe)" on it.',
        "„Komm“, sagte er, »jetzt«.",
        "Il dit « bonjour » et part.",
        "Don't wake the dogs' owner at six o’clock.",
        "’Tis late, so tell 'em we're goin' home.",
        "That is Ann Jr.'s, from the '90s.",
        "‘I don’t know,’ said Tom, ‘the boys’ names.’",
        "'Come in,' she said, 'and \"sit\".'",
        '"Let \'em wait," he said.',
        "1) Boil the water.",
        "Bring a) tea and b) milk.",
        "Step one: 1) boil.",
        "手順は、１）洗う、２）切る。",
        "see you soon :)",
        "(so sad :( really)",
        "ごめん(^^;",
        "がおー(「・ω・)「",
        *('He said "wait” and “go".', "猫は”タマ”という。", "雨（たぶん)だ。", "She said 'the boat is late' to us."),
        *("`Come in,' she said.", "The princess' hat fell, an' we ran.", "I don`t know."),
        *("so ||the cook|| did", "|| spaced ||", "a **very *big* one** here", "**bold**ly ~~not~~ __so__ `x`"),
        *("今日は**少し**眠い", "<small>a <B>b</b></small>", '<a href="x">a</a> [color=red]b[/color]', "*waves* hi"),
        *("2 * 3 and 2**8", "a || b", "f**k this s*** sh*t", "snake_case_name", "* * *", "a 5* hotel", "*their"),
        *("see you~ in ~5", "おはよう~~", "a <br> b < c <3", "List<int> and a[i]", "hi @ann_ :blob_:"),
        *('a 27" screen', "I am 5'10\" tall", '"A 3.5" disk," he said.', "a 6' pole"),
        *(
            "_(:3」∠)_",
            "_(┐「ε:)_",
            "壁|дﾟ)",
            "(」・ω・)」うー",
            "眠い(´・ω・｀",
            "(*^_^*)",
            "oh :[",
            "だ（震え声",
            "無理(ry",
            "OK（震え声",
            "привет)))",
            "*_*",
            "猫は’タマ’という",
        ),
        "See https://example.org/Mole_(unit) now.",
    ],
)
def test_balanced(text):
    assert is_balanced(text)


@pytest.mark.parametrize(
    "text",
    [
        "「まだ閉じない。",
        "閉じるだけ」だ。",
        "「交差（する」）",
        '"Wait, she said.',
        'He said, " he left."',
        'He said,"Hello there."',
        'It was " odd " to see.',
        'Wait," she said, "for me.',
        "”Backward“",
        "« Bonjour",
        "‘Come in, she said.",
        "Come in,’ she said.",
        "'Come in, she said.",
        "Come in,' she said, 'and sit.",
        "He was as tall as I) and left.",
        "It burned in 1812) and fell.",
        "It is on page 3) of the book.",
        "It was a) mistake.",
        "It was so;) and he left.",
        *("{ open", "She said 'the boat is late.", "The boat is late' to us.", 'It was in 1984" he said.'),
        *("so ||the cook did", "the cook|| did", "a **big one", "a big** one", "a big**one", "a ** one", "*waves hi"),
        *("a **big* one", "a ~~big one", "a big~~ one", "run `ls now", "少し**眠い", "**a ||b** c||"),
        *(
            "<small>眠い",
            "眠い</small>",
            "<b>a</i>",
            "[quote]a",
            "a[/b]",
            "彼は（東京に行く。",
            "（白目",
            "so (it",
            "a * one",
            "a big__one",
            "a big`one",
            "眠い’です",
        ),
    ],
)
def test_unbalanced(text):
    assert not is_balanced(text)


@pytest.mark.parametrize("text", ['He said "a **big** <b>one</b>" (to ||us||).', "「猫は*少し*'眠い'」"])
def test_every_beginning_of_a_balanced_text_can_be_balanced(text):
    assert all(can_be_balanced(text[:end]) for end in range(len(text)))


@pytest.mark.parametrize("text", ["a) b) c] d", "big** one", "a</b> c"])
def test_a_stray_closing_mark_is_hopeless(text):
    assert not can_be_balanced(text)


def test_awaited_marks():
    assert [awaited_marks(text) for text in ("(It 「is **so", "'Tis so :(", "so] (it")] == [[")", "」", "**"], [], []]


def reference(text):
    text = text.replace("猫", "")
    for _ in text:
        for pair in PLAIN_PAIRS.items():
            text = text.replace("".join(pair), "")
    return not text


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(list(PLAIN_PAIRS.items())), max_size=3), st.randoms(use_true_random=False))
def test_agrees_with_cancelling_pairs(pairs, random):
    chars = [char for pair in pairs for char in pair]
    random.shuffle(chars)
    text = "猫".join(chars)
    assert is_balanced(text) == reference(text)


@pytest.mark.parametrize("char", BRACKETS)
def test_every_listed_character_is_checked(char):
    assert not is_balanced(f"Yes,{char} no")


def test_deep_nesting():
    assert is_balanced("(" * 50_000 + ")" * 50_000)
    assert not is_balanced("(" * 50_000 + ")" * 49_999)
