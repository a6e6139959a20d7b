"""Every release must open these files. Never write them again; add new ones for a new format version."""

from dataclasses import replace
from pathlib import Path

import pytest
import spacy

from markov_nlp import Chatbot, Document, Model
from markov_nlp.training import Settings

FIXTURES = Path(__file__).with_name("fixtures")
POSTS = [
    Document("the ferry waits", "posts", author="A", id="17", service="mastodon"),
    Document("霧 が 出た", "posts", author="凪", id="2"),
    Document("all aboard", "log", time="09:15"),
]


def test_a_version_1_model():
    model = Model.load(FIXTURES / "model-v1.markov")
    texts = ["凪の海を舟が渡る。", "舟が　港に着く。", "The ferry\u00a0waits."]
    assert [model.corpus.text(number) for number in range(len(model.corpus))] == texts
    assert model.corpus.weights.tolist() == [0.75, 0.75, 1.5]
    assert (model.order, model.settings) == (3, Settings("ja", "janome", "凪の海,カスタム名詞,ナギノウミ\n", "split"))
    assert model.generate(seed=0) in texts


def test_a_version_1_chatbot():
    bot = Chatbot.load(FIXTURES / "chatbot-v1.markov")
    assert bot.dialogues == [["Next ferry?", "At noon.\nPier two.", "Thanks."], ["切符は？", "船の上で。"]]
    assert (bot.speaker, bot.order, bot.settings) == ("Pilot", 2, Settings("en", "whitespace"))
    assert bot.counts["replies"] == 2
    assert bot.reply("next ferry") == "At noon.\nPier two."


def test_a_version_1_model_inside_a_pipeline():
    nlp = spacy.load(FIXTURES / "pipeline-v1", exclude=["vocab", "tokenizer"])  # those are spaCy's own, and large
    assert nlp.get_pipe("markov").model.corpus.texts() == ["The ferry waits.", "The ferry leaves at noon."]
    assert nlp("The ferry leaves.")._.markov_perplexity == pytest.approx(3.0779, abs=1e-4)


def test_a_version_1_model_goes_on_learning_and_is_saved_as_version_2(tmp_path):
    model = Model.load(FIXTURES / "model-v1.markov")
    (tmp_path / "old.txt").write_text("凪の海を舟が渡る。\n舟が　港に着く。\n", encoding="utf-8")
    (tmp_path / "new.txt").write_text("霧が出た。\n", encoding="utf-8")
    assert model.learn_files(tmp_path) == 1
    data = model.to_bytes()
    assert data[8] == 2
    assert Model.from_bytes(data).sources == {"": 3, "new.txt": 1}
    assert Model.from_bytes(data).corpus.weights.tolist() == [0.75, 0.75, 1.5, 1]


def test_a_version_2_model_knows_its_documents_again():
    """The keys are hashes, so this fails if the way to make them ever changes."""
    model = Model.load(FIXTURES / "model-v2.markov")
    assert list(model.sentences()) == [replace(post, time=None, service=None) for post in POSTS]
    assert model.learn(POSTS) == 0
