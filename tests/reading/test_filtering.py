import re

import pytest

from markov_nlp import Chatbot, Document, InputError, read_text
from markov_nlp.reading import Summary, clean_documents

CHAT = "Ann: Tea?\nBo: Yes.\nRobo: !dice\nAnn: Cake?\nBo: No.\n"


@pytest.fixture
def chat(tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT)
    return tmp_path / "chat.txt"


@pytest.mark.parametrize(
    ("options", "texts", "why"),
    [
        ({"author": "@ＡＮＮ"}, "Tea? Cake?", {"documents by other authors": 3}),
        ({"author": ["Ann", "Bo"]}, "Tea? Yes. Cake? No.", {"documents by other authors": 1}),
        ({"skip_author": iter(["robo", "nobody"])}, "Tea? Yes. Cake? No.", {"documents by skipped authors": 1}),
        ({"skip": ["^!", re.compile("no", re.I)]}, "Tea? Yes. Cake?", {"documents that match a skip pattern": 2}),
    ],
)
def test_choosing_documents(chat, options, texts, why):
    summary = Summary()
    assert read_text(chat, summary=summary, **options).split() == texts.split()
    assert summary.left_out == why


def test_an_unknown_author_lists_the_others(chat):
    with pytest.raises(InputError, match="no author 'Cy'; choose from 'Ann', 'Bo', 'Robo'"):
        read_text(chat, author=["Ann", "Cy"])
    with pytest.raises(InputError, match="names no authors"):
        list(clean_documents("Plain words.", author="Cy"))


@pytest.mark.parametrize(
    "options", [{"skip": "("}, {"skip": ""}, {"author": 7}, {"keep_private": "no"}, {"autor": "A"}]
)
def test_a_bad_option_is_named(chat, options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        read_text(chat, **options)


def test_skip_takes_a_line_of_posts_and_a_paragraph_of_wrapped_prose(tmp_path):
    (path := tmp_path / "a.txt").write_text("Good morning.\n!play a song\nWhat a day!\n")
    assert read_text(path, skip="^!") == "Good morning.\nWhat a day!\n"
    wrapped = "The path ran down between the hedges to the\nedge of the {}, where the old boat lay on\nits side.\n\n"
    path.write_text(wrapped.format("pond") + wrapped.format("marsh") + wrapped.format("lake"))
    assert read_text(path, skip="marsh") == wrapped.format("pond") + wrapped.format("lake")


def test_texts_in_memory_are_chosen_in_the_same_way():
    texts = {"posts": [Document("One.\nTwo.", author="A"), Document("Three.", author="B")], "notes": "Two.\nFour."}
    assert [(each.source, each.text) for each in clean_documents(texts, skip="Two")] == [
        ("posts", "Three."),
        ("notes", "Four."),
    ]


@pytest.mark.parametrize("options", [{"skip": "^!"}, {"skip_author": "Robo"}, {"author": ["Ann", "Bo"]}])
def test_no_dialogue_runs_on_across_a_turn_that_is_left_out(chat, options):
    assert Chatbot.from_files(chat, **options).dialogues == [["Tea?", "Yes."], ["Cake?", "No."]]


def test_one_author_alone_holds_no_dialogue(chat):
    with pytest.raises(InputError, match="use speaker"):
        Chatbot.from_files(chat, author="Ann")
