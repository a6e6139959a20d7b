import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp.text.brackets import BRACKETS, is_balanced

PLAIN_PAIRS = dict(["「」", "『』", "（）", "()", "【】", "[]", "“”", "〈〉", "《》", "〔〕", "［］", "｛｝", "{}"])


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
        "{ open",
    ],
)
def test_unbalanced(text):
    assert not is_balanced(text)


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
