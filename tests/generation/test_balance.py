"""Every draft is tested for balance, so most are settled by one pattern. It must agree with the full rules."""

import random

import pytest

from markov_nlp.text import brackets

PLAIN = [
    *'「」“”"""',
    ' "',
    '." ',
    ',"',
    '!"',
    ".”",
    " ",
    " ",
    " ",
    ".",
    ",",
    "a",
    "go",
    "It",
    "don't",
    "o’c",
    "猫",
    "。",
]
ODD = [*"()'’:;-_*=@#/\n　", "27", "5", "http://a.b/", "www.a.com", "a@b.org", ":)", "^", "é", "tis", "T", "ω"]


@pytest.mark.parametrize("pieces", [PLAIN, PLAIN * 2 + ODD], ids=["plain", "odd"])
def test_the_one_pass_pattern_agrees_with_the_full_rules(pieces, monkeypatch):
    rng = random.Random(0)
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(10_000)]
    quick = list(map(brackets.is_balanced, texts))
    monkeypatch.setattr(brackets, "_PLAIN", "(?!)")
    assert [text for text, verdict in zip(texts, quick, strict=True) if brackets.is_balanced(text) != verdict] == []
    assert 0.1 < sum(quick) / len(quick) < 0.9
