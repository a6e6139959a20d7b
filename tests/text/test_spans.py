import re
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from markov_nlp.text.links import is_link, remove_links
from markov_nlp.text.spans import special_spans

PARTS = [*"@＠#:;()（）.,/_^ \n\"'あ猫a1\u200d\ufe0f👍🏽🇯", "@ann", "https://", "www.", "a.com", "](", "[", "(^^"]
noise = st.lists(st.sampled_from(PARTS), max_size=14).map("".join)
quick = settings(derandomize=True, max_examples=600, deadline=None)


def specials(text):
    return [text[start:end] for start, end in special_spans(text)]


@pytest.mark.parametrize(
    "token",
    [
        *("https://example.org/a?b=1&c=%20#d", "HTTP://EXAMPLE.ORG", "www.example.org/x", "t.co/Ab3"),
        *("https://example.org/wiki/Mole_(unit)", "https://example.org/@ann", "https://example.org/wiki/雪の朝"),
        *("ann.lee+bot@mail.example.org", "@ann", "＠ann", "@ann@example.social", "@ann.bsky.social", "@josé", "@花子"),
        *("@Nguyễn", "amzn.to/3x", "example.social/@ann", "https://雪国.example/道", "https://example.org/?a={b}&c=^d"),
        *("example.com", "Example.ORG".upper(), "shop.example.co.jp", "fly.io", "example.com.pl", "docs.rs/serde"),
        *("example.dev:8080/a", "example.net?q=1", "example.design/ann"),
        *("@__", "<!channel>", "<!subteam^S1|cooks>", "<@U12|ann>", "<https://example.org|map>"),
    ],
)
def test_links(token):
    assert specials(f"a {token} b") == [token]
    assert is_link(token)
    assert remove_links(f"a {token} b") == ("a b", 1)


@pytest.mark.parametrize(
    "token",
    [
        *("#rain", "＃雨の日", "#2025年", ":party_frog:", ":+1:", "👩🏽‍🚀", "👍🏿", "🇧🇷", "7️⃣", "#️⃣", "☀️", "🏳️‍🌈"),
        *("(^_^)", "（＾＾）", "m(_ _)m", "＼(^o^)／", "(´・ω・｀)", r"¯\_(ツ)_/¯", "(T_T)", "(@_@)", "(^^;", ">_<"),
        *("_(:3」∠)_", "|ω・)", "(´・ω・｀", "<small>", "</small>", "[/quote]", "**", "***", "||", "~~", "__"),
        *(":)", ":-(", ";)", ":D", "@_@"),
    ],
)
def test_other_single_tokens(token):
    assert specials(f"a {token} b") == [token]
    assert not is_link(token)
    assert remove_links(f"a {token} b") == (f"a {token} b", 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("地図はhttps://example.org/mapにある。", ["https://example.org/map"]),
        ("（https://example.org/）。", ["https://example.org/"]),
        ("https://example.org/を見た。", ["https://example.org/"]),
        ("https://example.org/wiki/雪を読む。", ["https://example.org/wiki/雪"]),
        ("Try it (https://example.org/a), or www.example.org.", ["https://example.org/a", "www.example.org"]),
        ("宛先はann@example.orgです", ["ann@example.org"]),
        ("link:https://example.org", ["https://example.org"]),
        ("じゃあね @花子！", ["@花子"]),
        ("@駅前で待っています！", []),
        ("node.js/react", []),
        ("notes.txt main.py README.md run.sh lib.rs a.zip example.com.bak log.info(x) ASP.NET", []),
        ("we went home.it was 5.km off, e.g. at 9 a.m.", []),
        ("wait...example.com, or 詳細はexample.jpで", ["example.com", "example.jp"]),
        ("oh no :(…\nb)", [":("]),
        (":sun::moon:", [":sun:", ":moon:"]),
        ("🇯🇵🇫🇷", ["🇯🇵", "🇫🇷"]),
        ("やった(^^)ノートを買う", ["(^^)"]),
    ],
)
def test_edges(text, expected):
    assert specials(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "12:30:45",
        "C# and F#",
        "We're #1",
        "&#39;",
        "3 @ $5",
        "(so he said;)",
        "note:(a)",
        "std::vec::new",
        "(笑)",
        "f**k",
        "a___b",
    ],
)
def test_ordinary_text_has_none(text):
    assert specials(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (".@ann good point", "good point"),
        ("Ask her (@ann) first.", "Ask her first."),
        ("Thanks @ann, @bo!", "Thanks!"),
        ("@ann,@bo hello", "hello"),
        ("@ann: hello", "hello"),
        ("おはよう@ann", "おはよう"),
        ("@ann、おはよう", "おはよう"),
        ("地図（https://example.org）を見る", "地図を見る"),
        ("Read [the map](https://example.org) twice.", "Read the map twice."),
        ("<@1234> hello <@!56>", "hello"),
        ("Done. https://example.org. Next.", "Done. Next."),
        ("well done @ann :)", "well done :)"),
        ("one\nhttps://example.org\ntwo @ann\nthree", "one\ntwo\nthree"),
        ('"yes" @ann "no"', '"yes" "no"'),
    ],
)
def test_removal_is_tidy(text, expected):
    assert remove_links(text)[0] == expected


def test_removal_keeps_the_text_between_many_links():
    assert remove_links("some words @ann " * 500 + "end") == ("some words " * 500 + "end", 500)


@quick
@given(noise)
def test_spans_are_ordered_and_only_faces_hold_space(text):
    spans = special_spans(text)
    assert all(start < end for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert all(re.search("[(（]", token) for token in specials(text) if re.search(r"\s", token))


@quick
@given(noise)
@example("https://a.com/@ann＠bo")
def test_nothing_that_pings_is_left(text):
    assert not re.search("[@＠]_*[a-z0-9]", remove_links(text)[0])


@pytest.mark.parametrize("char", "@#:;()._/^w\u200d\ufe0f")
def test_long_runs_hold_no_link(char):
    assert remove_links(char * 50_000) == (char * 50_000, 0)
    assert len(special_spans(char * 50_000)) <= 1
