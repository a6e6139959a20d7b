import json
from pathlib import Path

import pytest


def table(run, *arguments, **options):
    return json.loads(run(*arguments, "--format", "json", **options).out)


def test_each_kind_of_table(run):
    assert run("table tea.markov --kind frequencies --top 1 --format csv").lines[1].startswith("the,4,")
    assert table(run, "table tea.markov --kind matrix --key-length 1")[0]["probabilities"] == {"the": 0.75, "my": 0.25}
    rows = table(run, "table tea.markov --follow 2 --key kettle")
    assert [row["follow"] for row in rows] == [["is", "on"], ["is", "warm"]]


@pytest.mark.parametrize(("key", "follow"), [("猫が", "鳴く"), ("猫　が", "鳴く"), ("<BEGIN> 猫", "が")])
def test_a_key_is_typed_as_text_or_as_tokens(run, key, follow):
    rows = table(run, "table - --key", key, stdin="猫が鳴く。犬が走る。")
    assert [row["follow"] for row in rows] == [[follow]]


def test_graph_says_what_it_left_out(run):
    assert "Left out" in run("graph tea.markov --order 1 --around shelf --label count -o tea.dot").err
    assert "shelf" in Path("tea.dot").read_text()
    assert "kettle" not in Path("tea.dot").read_text()
