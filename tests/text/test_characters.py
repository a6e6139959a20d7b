import pytest

from markov_nlp.text.characters import clean_characters

SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct") + "\U000e007f"


@pytest.mark.parametrize(
    ("text", "visible"),
    [
        ("gg\U000e0000\u034f\u180e", "gg"),
        ("a\u3164b\u2800c", "a b c"),
        ("p\u200di\u200cng \ufe0f", "ping "),
        ("hid\U000e0064\U000e0065n", "hidn"),
        ("👍\u200d ok", "👍 ok"),
        ("\x034red\x03 \x0312,01on\x0f, \x02\x1d4\x03, \x04FF0000hex", "red on, 4, hex"),
        ("\x030412 ships", "12 ships"),
    ],
)
def test_padding_and_colour_codes_go(text, visible):
    assert clean_characters(text)[0] == visible


@pytest.mark.parametrize(
    "text", [SCOTLAND, "👩🏽‍🚀", "🏳️‍🌈", "❤️‍🔥", "🙂‍↔️", "7️⃣ #️⃣ ©️ ℹ️ ‼️", "می\u200cروم", "क्\u200dष", "葛\U000e0100"]
)
def test_sequences_stay_whole(text):
    assert clean_characters(text) == (text, 0)
