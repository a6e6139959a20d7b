from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp import Chatbot, EmptyCorpusError, NoSentenceError
from markov_nlp.chat.similarity import KeyIndex, agreement

HOURS = [["When do you open?", "At nine."], ["Where is the station?", "Behind the bank."]]
GARDEN = [
    ["Morning!", "The roses grow beside the old wall."],
    ["Evening!", "A hedgehog sleeps beside the old shed."],
]


@pytest.mark.parametrize("said", ["when do you OPEN", " Ｗｈｅｎ　do  you open？！", "「When do you open…」"])
def test_a_key_ignores_case_width_and_trailing_punctuation(said):
    (step,) = Chatbot.train(HOURS).explain(said).steps
    assert (step.text, step.method, step.key) == ("At nine.", "known", ("When do you open?",))


def test_keys_keep_symbols_that_carry_meaning():
    pairs = [["C", "Pointers."], ["C#", "Classes."], ["?", "Pardon?"], ["!", "Whoa."], ["ﾊﾟﾝ", "どうぞ。"]]
    bot = Chatbot.train(pairs)
    assert [bot.reply(said) for said in ["c", "c#", "？", "!", "パン。"]] == [reply for _, reply in pairs]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from("abc"), min_size=2, max_size=5), min_size=1, max_size=6), st.data())
def test_candidates_are_the_counts_after_the_longest_known_key(dialogues, data):
    *history, said = key = [*data.draw(st.lists(st.sampled_from("abcz"), max_size=3)), dialogues[0][0]]
    runs = [(turns[:at], turns[at]) for turns in dialogues for at in range(1, len(turns))]
    while not (counts := Counter(follow for before, follow in runs if before[-len(key) :] == key)):
        key = key[1:]
    bot = Chatbot.train(dialogues)
    candidates = bot.candidates(said, history)
    assert dict(candidates) == {follow: count / counts.total() for follow, count in counts.items()}
    assert counts[bot.reply(said, history)] == max(counts.values())
    assert bot.reply(said, history) == candidates[0].follow


def test_the_most_typical_follow_breaks_a_tie():
    follows = ["Woof.", "It will be ready soon.", "It will be ready soon, sir.", "It will be ready."]
    assert Chatbot.train([["Thanks", follow] for follow in follows]).reply("Thanks") == "It will be ready soon."


@pytest.mark.parametrize("others", [1, 60, 300])
def test_the_likeliest_follow_wins_however_many_others_are_alike(others):
    bot = Chatbot.train([["Yes", f"Table {n} is ready."] for n in range(others)] + [["Yes", "Woof."]] * 2)
    best, *rest = bot.candidates("Yes")
    assert best == (bot.reply("Yes"), 2 / (others + 2)) == ("Woof.", best.probability)
    assert [probability for _, probability in rest] == [1 / (others + 2)] * others


@pytest.mark.parametrize(("temperature", "share"), [(1e-9, 1), (0.5, 0.9), (1, 0.75), (1e9, 0.5)])
def test_temperature(temperature, share):
    bot = Chatbot.train([["Coin?", "Heads"]] * 3 + [["Coin?", "Tails"]])
    replies = [bot.reply("Coin?", temperature=temperature, seed=seed) for seed in range(600)]
    assert replies.count("Heads") / 600 == pytest.approx(share, abs=0.05)
    assert replies[:30] == [bot.reply("Coin?", temperature=temperature, seed=seed) for seed in range(30)]


def test_follow_walks_on_and_stops_with_the_dialogue():
    bot = Chatbot.train([["One.", "And?", "Two.", "Three."], ["Nine.", "And?", "Ten."], ["上。", "中。", "下。"]])
    assert bot.reply("Nine.", follow=2) == "And? Ten."
    assert bot.reply("One.", follow=9) == "And? Two. Three."
    assert bot.reply("上", follow=2) == "中。下。"
    assert Chatbot.train([["Hi", "Yo 🌞", "안녕", "Bye"]]).reply("Hi", follow=3) == "Yo 🌞 안녕 Bye"


def test_near_keys_agree_on_a_reply():
    orders = [[f"A cup of {tea} tea", f"One {tea} tea, coming up."] for tea in ("green", "black", "mint", "milk")]
    (step,) = Chatbot.train([*orders, ["A cup of red tea", "Hm."], *HOURS]).explain("a cup of tea").steps
    assert step.method == "nearest"
    assert step.neighbours[0][0] == "A cup of red tea"
    assert step.text.endswith("coming up.")
    assert sum(probability for _, probability in step.candidates) == pytest.approx(1)


def test_a_crowd_does_not_outvote_a_typo():
    crowd = [[f"Where is the room {n}?", "Upstairs."] for n in range(200)]
    assert Chatbot.train([*crowd, *HOURS]).reply("where is the staton") == "Behind the bank."


def test_a_borrowed_reply_is_no_echo():
    bot = Chatbot.train([["good night all", "Good night."], ["good night everyone", "Sleep well."]])
    assert bot.reply("good night") == "Sleep well."


@pytest.mark.parametrize(("said", "word"), [("Any HEDGEHOGS about?", "hedgehog"), ("old rose", "roses")])
def test_with_nothing_near_it_composes_around_the_rarest_word(said, word):
    bot = Chatbot.train(GARDEN, tokenizer="whitespace")
    (step,) = bot.explain(said, seed=0).steps
    assert (step.method, step.word) == ("composed", word)
    assert word in step.text
    assert step.text not in (GARDEN[0][1], GARDEN[1][1])
    assert bot.candidates(said) == []


@pytest.mark.parametrize(
    ("said", "word"), [("泳ぎたいな", "泳い"), ("寒くない？", "寒かっ"), ("天気をください", "お天気")]
)
def test_japanese_inflections_match(said, word):
    bot = Chatbot.train([["やあ", "兄は川で泳いだ。"], ["おう", "朝は寒かった。"], ["よっ", "いいお天気だ。"]])
    (step,) = bot.explain(said, seed=0).steps
    assert (step.method, step.word) == ("composed", word)
    assert word in step.text


def test_compose_overrides_a_known_key():
    bot = Chatbot.train(GARDEN, tokenizer="whitespace")
    for said in ("Morning!", "", "The roses grow beside the old wall."):
        answer = bot.explain(said, compose=True, seed=1)
        assert answer.steps[0].method == "composed"
        assert answer.text == bot.reply(said, compose=True, seed=1) != said


def test_a_word_outside_the_sample_is_still_found():
    filler = [["Hm?", f"Crate number {n} of prose stands in the long dark corridor."] for n in range(3000)]
    bot = Chatbot.train([*filler, *GARDEN, ["Hm?", "Wait. " * 999 + "A newt swims."]], tokenizer="whitespace")
    assert all(word in bot.reply(word, compose=True, seed=0) for word in ("hedgehog", "roses", "newt"))


@pytest.mark.parametrize("said", ["", " \n", "qqq", "\ud800\x1b", "https://example.com", "x" * 200_000], ids=range(6))
def test_anything_gets_a_reply(said):
    assert Chatbot.train(HOURS).reply(said) in ("At nine.", "Behind the bank.")


def test_links_and_escapes_are_never_said():
    dialogues = [["@bot help", "Ask @admin \x1b[2Jtoday"], ["Look", "https://example.com", "Nice."]]
    bot = Chatbot.train(dialogues)
    assert bot.dialogues == [["help", bot.reply("@other help")]]
    assert not {"@", "\x1b"} & set(bot.reply("help"))
    assert Chatbot.train(dialogues, keep_links=True).reply("Look") == "https://example.com"


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"text": None}, TypeError),
        ({"history": "Hi"}, TypeError),
        ({"history": [1]}, TypeError),
        ({"seed": 1.5}, TypeError),
        ({"temperature": -1}, ValueError),
        ({"temperature": float("nan")}, ValueError),
        ({"follow": 0}, ValueError),
        ({"follow": 10**9}, ValueError),
    ],
)
def test_a_bad_argument_is_named(arguments, error):
    with pytest.raises(error, match=next(iter(arguments))):
        Chatbot.train(HOURS).reply(**{"text": "Hi"} | arguments)


@pytest.mark.parametrize("dialogues", ["Hi", ["Hi", "Hello"], [{"Hi": "Hello"}], [["Hi", None]], [3]])
def test_dialogues_must_be_lists_of_text(dialogues):
    with pytest.raises(TypeError, match="must be"):
        Chatbot.train(dialogues)


@pytest.mark.parametrize("dialogues", [[], [["Alone"]], [["Hi", " "]]])
def test_a_bot_needs_a_pair(dialogues):
    with pytest.raises(EmptyCorpusError):
        Chatbot.train(dialogues)


texts = st.lists(st.text("ab 猫犬", min_size=1, max_size=9), min_size=1, max_size=6)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(texts)
def test_agreement_equals_a_plain_count_of_bigrams(texts):
    bags = [Counter(text[at : at + 2] for at in range(len(text) - 1)) for text in texts]

    def overlap(a, b):
        return 1 if a is b else 2 * (a & b).total() / max(1, a.total() + b.total())

    expected = [sum(vote * overlap(bag, other) for vote, other in enumerate(bags, 1)) for bag in bags]
    assert agreement(texts, range(1, len(texts) + 1)).tolist() == pytest.approx(expected)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(texts)
def test_each_key_is_nearest_to_itself(keys):
    index = KeyIndex(keys)
    for number, key in enumerate(keys):
        similarities = index.similarities(key)
        assert [similarities[number], similarities.max()] == pytest.approx([1, 1])


INN = [["Any rooms?", "Yes.", "For one night?"]] * 2 + [["Any rooms?", "Only the attic."], ["Any soup?", "It is hot."]]


@pytest.mark.parametrize("said", ["Any rooms?", "any room left"])
@pytest.mark.parametrize(
    "controls",
    [{"exclude": "YES"}, {"avoid": ["Yes."]}, {"where": lambda text: len(text) > 4}],
    ids=lambda each: min(each),
)
def test_a_reply_that_is_ruled_out_gives_way_to_the_next(said, controls):
    (step,) = Chatbot.train(INN).explain(said, **controls).steps
    assert step.candidates == (("Only the attic.", 1),)


@pytest.mark.parametrize("compose", [False, True])
@pytest.mark.parametrize("said", ["Any rooms?", "any room left", "Where is the attic?", ""])
def test_the_controls_hold_for_every_method(said, compose):
    bot = Chatbot.train(INN)
    controls = {"exclude": ["attic", "any"], "avoid": {"Yes."}, "where": lambda text: "?" not in text}
    assert {bot.reply(said, seed=seed, temperature=1, compose=compose, **controls) for seed in range(5)} == {
        "It is hot."
    }
    with pytest.raises(NoSentenceError, match="left by exclude and where"):
        bot.reply(said, compose=compose, exclude="attic", where=lambda text: False)


def test_the_controls_judge_a_reply_of_several_turns_as_one_text():
    bot = Chatbot.train(INN)
    assert bot.reply("Any rooms?", follow=2) == "Yes. For one night?"
    assert bot.reply("Any rooms?", follow=2, where=lambda text: len(text) < 16) == "Yes."
    assert bot.reply("Any rooms?", follow=2, avoid="Yes. For one night?") == "Yes."


def test_lists_are_cleaned_as_a_models_text_is():
    talk = [["｜天気《てんき》は？", "｜雨傘《あまがさ》を開く。"]]
    assert Chatbot.train(talk).explain("天気《てんき》は？").steps[0][:2] == ("雨傘を開く。", "known")
    assert Chatbot.train(talk, markup="none").dialogues == talk


def test_a_composed_reply_repeats_no_turn_of_the_talk():
    bot, said = Chatbot.train(GARDEN, tokenizer="whitespace"), "roses"
    first = bot.reply(said, compose=True, seed=0)
    assert all(bot.reply(said, [said, first], compose=True, seed=seed) != first for seed in range(9))


def test_composed_replies_vary():
    bot = Chatbot.from_files(Path(__file__).parents[2] / "corpora" / "en" / "shop.txt", tokenizer="whitespace")
    assert len({bot.reply("tea", compose=True, seed=seed) for seed in range(20)}) >= 4
