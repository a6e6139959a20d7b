import pytest


def srt(*cues):
    return "".join(
        f"{at}\r\n00:00:{at:02},000 --> 00:00:{at:02},900\r\n{cue}\r\n\r\n" for at, cue in enumerate(cues, 1)
    )


@pytest.mark.parametrize(
    ("cues", "said"),
    [
        (["{\\an8}<i>The train\nleaves</i>", "at ten.", "Run!"], ["The train leaves at ten.", "Run!"]),
        (["I thought...", "...you left.", "Well...", "No."], ["I thought you left.", "Well...", "No."]),
        (["- Ready?\n- No", "ANN: Go.", "[door slams]", "♪♪", "", "(sighs) Fine."], ["Ready?", "No", "Go.", "Fine."]),
        (["（太郎）もう\n行くよ", "（足音）", "待って"], ["もう行くよ", "待って"]),
    ],
)
def test_subrip(learned, cues, said):
    assert learned("film.txt", srt(*cues)) == said


def test_webvtt(learned):
    text = (
        "WEBVTT - a talk\n\nREGION\nid:a\n\nfirst\n00:01.000 --> 00:02.000 line:0\n<v.loud Ann Oda>Tea &amp; cake.\n\n"
        "NOTE no\nno\n\n00:02.000 --> 00:03.000\n\nthird\n"
        "00:03.000 --> 00:04.000\n<v Bo><ruby>茶<rt>ちゃ</rt></ruby>だ。"
    )
    assert learned("a.vtt", text) == ["Tea & cake.", "茶だ。"]
    assert learned("a.vtt", text, author="Ann Oda") == ["Tea & cake."]


def test_rolling_captions_come_once(learned):
    cues = [
        " \nso<00:00:01.200><c> we</c><00:00:01.500><c> left</c>",
        "so we left\n ",
        "so we left\nat<00:00:03.100> ten",
    ]
    text = "".join(f"00:0{at}.000 --> 00:0{at}.900\n{cue}\n\n" for at, cue in enumerate(cues))
    assert learned("a.vtt", f"WEBVTT\n\n{text}") == ["so we left", "at ten"]


def test_a_meeting_names_its_speakers(learned):
    assert learned("a.srt", srt("Ann Oda: Hello.", "Bo: Hi.", "Ann Oda: Sit."), author="Ann Oda") == ["Hello.", "Sit."]


def test_substation(learned):
    events = "".join(
        f"{kind}: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{{\\i1}}{kind},\\Nsir.\n" for kind in ("Comment", "Dialogue")
    )
    assert learned("a.ass", f"[Script Info]\nScriptType: v4.00+\n\n[Events]\n{events}") == ["Dialogue, sir."]
