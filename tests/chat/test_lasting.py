import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp import Chatbot, EmptyCorpusError, InputError, Model, ModelFileError
from markov_nlp.storage import file_kind

FIRST = [["Is it far?", "Two miles.\nMostly uphill."], ["Is it cold?", "Bring a coat.", "Thanks."]]
LATER = [["Is it far?", "The code is xyzzy."]] * 2


def saved(bot, folder):
    bot.save(folder / "bot.markov")
    return (folder / "bot.markov").read_bytes()


def answers(bot):
    return [bot.explain(said, seed=2, temperature=1) for said in ("Is it far?", "is it cool", "coats", "")]


def test_learning_and_forgetting_equal_training_again(tmp_path):
    bot = Chatbot.train(FIRST)
    before = saved(bot, tmp_path)
    assert bot.reply("is it so far") == FIRST[0][1]
    bot.learn(LATER)
    assert bot.reply("is it so far") == "The code is xyzzy."
    assert saved(bot, tmp_path) == saved(Chatbot.train(FIRST + LATER), tmp_path)
    bot.forget(LATER)
    assert bot.reply("is it so far") == FIRST[0][1]
    assert saved(bot, tmp_path) == before


@pytest.mark.parametrize(
    ("unwanted", "error"),
    [([FIRST[0], LATER[0]], InputError), ([FIRST[0]] * 2, InputError), ([], InputError), (FIRST, EmptyCorpusError)],
)
def test_a_failed_forget_changes_nothing(unwanted, error):
    bot = Chatbot.train(FIRST)
    with pytest.raises(error):
        bot.forget(unwanted)
    assert bot.dialogues == FIRST


def test_a_loaded_or_pickled_bot_is_the_same(tmp_path):
    bot = Chatbot.train(FIRST + LATER, tokenizer="whitespace", order=1)
    expected = answers(bot)
    saved(bot, tmp_path)
    for copy in (Chatbot.load(tmp_path / "bot.markov"), pickle.loads(pickle.dumps(bot))):
        assert answers(copy) == expected
        assert (copy.order, copy.counts) == (1, {"dialogues": 4, "turns": 9, "replies": 5})


def test_a_loaded_bot_keeps_to_its_speaker(tmp_path):
    (tmp_path / "a.txt").write_text("Mira: one\nOak: two\nMira: three")
    (tmp_path / "b.txt").write_text("Mira: four\nOak: five\nMira: six")
    (tmp_path / "c.csv").write_text("question,answer\nseven,eight")
    before = saved(Chatbot.from_files(tmp_path / "a.txt", speaker="Oak"), tmp_path)
    bot = Chatbot.load(tmp_path / "bot.markov")
    bot.learn_files(tmp_path / "b.txt")
    assert [bot.candidates(said) for said in ("two", "four", "five")] == [[], [("five", 1)], []]
    with pytest.raises(InputError, match="no speaker 'Oak'"):
        bot.learn_files(tmp_path / "c.csv")
    bot.forget_files(tmp_path / "b.txt")
    assert saved(bot, tmp_path) == before


def said_by(bot, messages):
    return {bot.reply(said, seed=n, temperature=1, compose=n % 2 == 1) for said in messages for n in range(8)}


def test_a_bot_does_not_learn_its_own_guesses():
    bot = Chatbot.train(FIRST, tokenizer="whitespace")
    talk = ["is it cold now", bot.explain("is it cold now"), "Wool or cotton?", bot.explain("qqq", seed=0)]
    bot.learn([talk])
    assert bot.explain("is it cold now").steps[0].method == "nearest"
    assert bot.candidates("Bring a coat.", ["is it cold now"]) == [("Wool or cotton?", 1)]
    assert bot.counts["replies"] == 4
    bot.forget([talk])
    assert bot.dialogues == FIRST


def test_a_speaker_never_says_the_other_sides_turns(tmp_path):
    (tmp_path / "a.txt").write_text("Mira: Open?\nOak: Until six.")
    bot = Chatbot.from_files(tmp_path / "a.txt", speaker="Oak", tokenizer="whitespace")
    bot.learn([[bot.explain("Open?"), "My pin is secret.", bot.explain("pin"), "A secret, I said."]])
    bot.learn([["Any secret cake?", "Only scones.", "A secret scone, then.", "Coming up."]])
    saved(bot, tmp_path)
    messages = [turn for turns in bot.dialogues for turn in turns]
    assert said_by(Chatbot.load(tmp_path / "bot.markov"), messages) == {"Until six.", "Only scones.", "Coming up."}


dialogues = st.lists(
    st.lists(st.sampled_from(["a cat", "a cart", "A cat!", "the cart", "tea"]), min_size=2), max_size=2
)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(dialogues, max_size=3))
def test_learning_between_replies_equals_training_at_once(lessons):
    def reactions(bot):
        return [bot.explain(said, seed=0, compose=said == "cart") for said in ("a cat", "the cat", "teas", "cart")]

    bot = Chatbot.train(FIRST, tokenizer="whitespace")
    for lesson in lessons:
        reactions(bot)
        bot.learn(lesson)
    assert reactions(bot) == reactions(Chatbot.train(bot.dialogues, tokenizer="whitespace"))


def test_a_models_sentences_follow_one_another():
    bot = Chatbot.from_model(Model.train("The tide rose. The boat left. The gulls followed.", tokenizer="whitespace"))
    assert bot.reply("the tide rose", follow=2) == "The boat left. The gulls followed."


def test_one_kind_is_not_opened_as_the_other(tmp_path):
    saved(Chatbot.train(FIRST), tmp_path)
    Model.train("A b.", tokenizer="whitespace").save(tmp_path / "model.markov")
    assert file_kind(tmp_path / "bot.markov") == "chatbot"
    with pytest.raises(ModelFileError, match="a saved chatbot, not a model"):
        Model.load(tmp_path / "bot.markov")
    with pytest.raises(ModelFileError, match="a saved model, not a chatbot"):
        Chatbot.load(tmp_path / "model.markov")


def test_threads_reply_while_others_learn():
    bot = Chatbot.train(FIRST, tokenizer="whitespace")

    def talk(number):
        bot.learn([[f"key {number}", f"value {number}"]])
        return bot.reply(f"key {number}"), bot.reply("is it cold now"), "miles" in bot.reply("a mile")

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(talk, range(40))) == [(f"value {n}", "Bring a coat.", True) for n in range(40)]
    assert bot.counts["dialogues"] == 42


def test_known_and_near_keys_load_no_tokenizer():
    code = """
import sys
from markov_nlp import Chatbot
for said, answer in [("Is it far?", "Two miles."), ("駅は遠い？", "すぐそこ。")]:
    bot = Chatbot.train([[said, answer]])
    assert bot.reply(said) == bot.reply(said[1:]) == bot.reply("") == answer
assert not {"spacy", "janome", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
