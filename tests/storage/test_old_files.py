"""Every release must open these files. Never write them again; add new ones for a new format version."""

from pathlib import Path

from markov_nlp import Chatbot, Model
from markov_nlp.training import Settings

FIXTURES = Path(__file__).with_name("fixtures")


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
