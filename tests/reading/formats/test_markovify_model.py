import json

import markovify
import pytest

from markov_nlp import InputError

SENTENCES = ["The tide came in.", "We ran home."]
MODEL = markovify.Text(" ".join(SENTENCES))


@pytest.mark.parametrize(
    "saved",
    [
        MODEL.to_json(),
        MODEL.compile().to_json(),
        json.dumps(MODEL.to_json()),
        json.dumps(MODEL.to_dict(), indent=2, sort_keys=True),
    ],
    ids=["plain", "compiled", "encoded twice", "sorted"],
)
def test_its_sentences_are_learned(learned, saved):
    assert learned("model.json", saved) == learned("model.txt", saved) == SENTENCES


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("猫 が New York で 眠る 。", "猫がNew Yorkで眠る。"),
        ("I::PRP do::VB n't::RB .::.", "I don't."),
        ("a std::vec", "a std::vec"),
    ],
)
def test_words_are_joined_as_they_were_written(learned, words, text):
    assert learned("model.json", markovify.NewlineText(words, well_formed=False).to_json()) == [text]


@pytest.mark.parametrize("saved", [markovify.Text("We ran.", retain_original=False), MODEL.chain])
def test_a_file_without_text(learned, saved):
    with pytest.raises(InputError, match="retain_original"):
        learned("model.json", saved.to_json())
