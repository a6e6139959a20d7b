import random
import re
from pathlib import Path

import pytest

from markov_nlp import Model, NoSentenceError, split_sentences, tokenize
from markov_nlp.text.brackets import is_balanced

CORPORA = Path(__file__).parents[2] / "corpora"


@pytest.fixture(scope="module", params=["ja", "en"])
def story(request):
    text = (CORPORA / request.param / "story.txt").read_text(encoding="utf-8")
    return Model.train(text), split_sentences(text)


def words(*lines, order=1):
    return Model.train(lines, order=order, tokenizer="whitespace", line_breaks="split")


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("in_bulk", [True, False])
def test_dialogue_appears_and_is_balanced(story, order, in_bulk):
    model, source = story[0].with_order(order), story[1]
    made = model.generate_many(400, seed=0) if in_bulk else [model.generate(seed=seed) for seed in range(400)]
    assert all(map(is_balanced, made))
    assert not set(made) & set(source)

    def quoted(sentences):
        return sum("「" in text or "“" in text for text in sentences) / len(sentences)

    assert quoted(made) > quoted(source) / 3


def test_whatever_a_training_sentence_meets_is_met(story):
    model, source = story
    rng = random.Random(0)
    for sentence in rng.sample(source, 40):
        tokens = [token.text for token in tokenize(sentence, model.settings.lang)[0]]
        letters = [token for token in tokens if token.isalpha()]
        start, end, contains = (
            sentence[: sentence.index(letters[0]) + len(letters[0])],
            letters[-1],
            rng.sample(letters, 1),
        )
        contains += letters[1:2]
        size = len(sentence)
        made = model.generate(start=start, end=end, contains=contains, min_chars=size, max_chars=size, seed=0)
        assert made.startswith(start) and len(made) == size and is_balanced(made)
        assert re.search(rf"{end}\W*$", made) and all(word in made for word in contains)


def test_any_part_of_a_japanese_sentence_can_be_asked_for():
    text = (CORPORA / "ja" / "story.txt").read_text(encoding="utf-8")
    model, rng = Model.train(text), random.Random(1)
    for sentence in rng.sample([sentence for sentence in split_sentences(text) if len(sentence) > 9], 40):
        at = rng.randrange(len(sentence) - 6)
        part = sentence[at : at + rng.randint(1, 6)]
        assert part in model.generate(contains=part, seed=0)
        assert model.generate(start=sentence[: at + 1], seed=0).startswith(sentence[: at + 1])


@pytest.mark.parametrize("limits", [{"min_chars": 400}, {"min_chars": 50, "max_chars": 50}, {"max_chars": 12}])
def test_limits_on_characters(story, limits):
    for text in story[0].generate_many(5, seed=0, **limits):
        assert limits.get("min_chars", 1) <= len(text) <= limits.get("max_chars", 99_999) and is_balanced(text)


def test_whole_words_are_preferred_and_parts_will_do():
    model = Model.train("東京都に住む。" * 9 + "京都へ行く。子猫が鳴く。")
    assert set(model.generate_many(9, contains="京都", novelty="off")) == {"京都へ行く。"}
    assert model.generate(contains=["京都", "住む"]) == "東京都に住む。"
    assert model.generate(contains="猫") == "子猫が鳴く。"
    english = Model.train("They cannot swim. " * 9 + "Ducks can fly.")
    assert set(english.generate_many(9, contains="can", novelty="off")) == {"Ducks can fly."}
    assert words("an oar, (a sail)").generate(contains="an\n oar", end="sail") == "an oar, (a sail)"
    with pytest.raises(NoSentenceError):
        english.generate(contains="uck")


def test_exclude_means_whole_words_in_any_case_and_any_part_in_japanese():
    model = Model.train("The Cat sat. A catalogue came. I don’t know.", order=2)
    assert set(model.generate_many(9, exclude=["cat", "DON'T"])) == {"A catalogue came."}
    assert set(model.generate_many(9, exclude={"cat sat", "came"})) == {"I don’t know."}
    assert set(Model.train("子猫が鳴く。犬は走る。").generate_many(9, exclude="猫")) == {"犬は走る。"}


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("The kettle", "The kettle sings at six."),
        ("The kettle ", "The kettle sings at six."),
        ("kettle", "kettle sings at six."),
        ("Kettle", "Kettle sings at six."),
        ("My aunt's  dented kettle", "My aunt's  dented kettle sings at six."),
        ("We don't", "We don't mind."),
        ("The kettle sings at six.", "The kettle sings at six."),
    ],
)
def test_a_prompt_is_kept_as_typed(start, expected):
    assert Model.train("The kettle sings at six. We don’t mind.").generate(start=start) == expected


@pytest.mark.parametrize("count", [5, 200])
def test_a_sentence_does_not_run_on_as_quotations_do(count):
    model = Model.train("雨が降る。「雨が降る。風が吹く。」風が吹く。", order=1)
    for text in model.generate_many(count, seed=0, novelty="off") + model.generate_many(3, min_tokens=30, seed=0):
        assert split_sentences(text) == [text]
    assert model.generate(start="雨が降る。風が", max_tokens=8).startswith("雨が降る。風が")


def test_a_bracket_that_the_prompt_opens_is_closed():
    model = Model.train("雨が降る。「雨が降る」と言った。")
    assert set(model.generate_many(9, start="空は「雨", novelty="off")) == {"空は「雨が降る」と言った。"}


def test_temperature_zero_takes_the_likeliest_step_and_leaves_cycles():
    assert words("a b", "a b", "a c").generate(temperature=0, novelty="off") == "a b"
    assert words("a b", "a b", "a c").generate(temperature=0, novelty="off", exclude="b") == "a c"
    assert words("ho " * 50 + "hum").generate(temperature=0) == "ho ho hum"


@pytest.mark.parametrize("temperature", [0, 1e-9, 0.05, 1e9])
def test_every_temperature_ends(story, temperature):
    made = story[0].generate_many(3, temperature=temperature, seed=0)
    assert len(set(made)) == 3 and all(map(is_balanced, made))


def test_a_paragraph_meets_the_controls_as_a_whole(story):
    model, source = story
    start, first, second = ("千春", "猫", "雨") if model.settings.lang == "ja" else ("Nora", "cat", "rain")
    most = 3 * sorted(map(len, source))[len(source) // 4]
    for text in model.generate_many(5, sentences=3, start=start, contains=[first, second], max_chars=most, seed=0):
        assert text.startswith(start) and first in text and second in text and len(text) <= most
    assert len(model.generate(sentences=4, min_chars=200, max_chars=200, seed=0)) == 200


def test_a_phrase_goes_to_a_sentence_that_can_hold_it():
    model = Model.train("The kettle sings at six. We smiled.")
    for seed in range(10):
        assert model.generate(sentences=2, start="We smiled.", contains="kettle", seed=seed) == (
            "We smiled. The kettle sings at six."
        )


def test_a_tight_paragraph_repeats_no_sentence(story):
    model = story[0].with_order(3)
    for seed in range(40):
        text = model.generate(sentences=3, max_chars=80 if model.settings.lang == "en" else 50, seed=seed)
        assert len(set(split_sentences(text))) == len(split_sentences(text))


@pytest.mark.parametrize("count", [20, 200])
def test_no_link_forms_from_harmless_pieces(count):
    model = Model.train(["It is a:/b.", "See a//b."], order=1, tokenizer="char")
    assert not any("://b" in text for text in model.generate_many(count, seed=1, novelty="off"))
    assert model.generate(start="@you It is", seed=1).startswith("@you It is")


def test_a_finished_prompt_needs_nothing_more():
    model = Model.train('"Thank you!" said the baker. We left.')
    assert model.generate(start="Thank you!") == "Thank you!"
    assert model.generate(start="Thank you!", sentences=2, contains="left") == "Thank you! We left."


def test_a_prompts_last_word_stays_whole():
    model = Model.train("I cannot swim. " * 9 + "I can fly.")
    assert set(model.generate_many(9, start="I can", novelty="off")) == {"I can fly."}


@pytest.mark.parametrize("temperature", [1e-9, 0.001, 0.01])
def test_an_unlikely_step_stays_possible_at_any_temperature(temperature):
    model = words(*["a b"] * 99, "a c d", "c e", "c e", "e f", "e", "e")
    assert model.generate(start="a", contains=["c e", "f"], temperature=temperature, seed=0) == "a c e f"


def test_a_paragraph_has_the_sources_spacing():
    assert Model.train("雨だ。").generate(sentences=2) == "雨だ。雨だ。"
    assert Model.train("It rains.").generate(sentences=2) == "It rains. It rains."
    assert len(Model.train("It rains.").generate(sentences=400).split()) == 800


@pytest.mark.parametrize(
    ("controls", "cause"),
    [
        ({"contains": "ketle"}, "'ketle'.*did you mean 'kettle'"),
        ({"contains": "KETTLE"}, "did you mean 'kettle'"),
        ({"start": "Quokka"}, "start='Quokka'"),
        ({"end": "kettle"}, "end='kettle'"),
        ({"contains": "six kettle"}, "never puts that together"),
        ({"contains": "kettle", "exclude": "Kettle"}, "exclude"),
        ({"max_chars": 4}, "max_chars=4"),
        ({"min_tokens": 40}, "min_tokens=40"),
        ({"sentences": 3, "max_chars": 30}, "sentences=3, max_chars=30"),
        ({"novelty": "require"}, "order below 2"),
    ],
)
def test_a_failure_names_its_cause(controls, cause):
    with pytest.raises(NoSentenceError, match=cause):
        Model.train("The kettle sings at six.").generate(**controls)


@pytest.mark.parametrize(
    ("controls", "error"),
    [
        ({"max_char": 9}, TypeError),
        ({"n": 3}, TypeError),
        ({"start": 3}, TypeError),
        ({"contains": [3]}, TypeError),
        ({"max_chars": 2.5}, TypeError),
        ({"seed": 1.5}, TypeError),
        ({"max_tokens": 0}, ValueError),
        ({"max_tokens": 10**9}, ValueError),
        ({"min_chars": 9, "max_chars": 8}, ValueError),
        ({"novelty": "yes"}, ValueError),
        ({"temperature": -1}, ValueError),
        ({"temperature": float("nan")}, ValueError),
    ],
)
def test_a_bad_control_is_named(controls, error):
    with pytest.raises(error, match=next(iter(controls))):
        words("a b").generate(**controls)


def test_a_seed_gives_the_same_text_whatever_came_before(story):
    model, state = story[0], random.getstate()
    calls = [{}, {"max_chars": 20}, {"temperature": 0.5}, {"sentences": 2}, {"min_tokens": 150}]
    first = [model.generate_many(3, seed=5, **controls) for controls in calls]
    fresh = model.with_order(2)
    assert [fresh.generate_many(3, seed=5, **controls) for controls in reversed(calls)] == first[::-1]
    assert model.generate(seed=1) != model.generate(seed=2)
    assert random.getstate() == state


@pytest.mark.parametrize(("learned", "asked"), ["’'", "'’"])
def test_either_apostrophe_is_the_same_word(learned, asked):
    model, line = Model.train(f"We don{learned}t mind. We mind."), f"We don{learned}t mind."
    assert model.generate(contains=f"don{asked}t") == model.generate(end=f"don{asked}t mind") == line
    assert set(model.generate_many(9, exclude=f"don{asked}t")) == {"We mind."}


@pytest.mark.parametrize("in_bulk", [True, False])
def test_a_rare_kind_of_bracket_keeps_its_share(in_bulk):
    rng = random.Random(0)

    def clause():
        return " ".join(rng.choices("abcdefgh", k=3))

    lines = [f"“ {clause()} ”" if number % 10 else f"x [ {clause()} ] y" for number in range(600)]
    model, controls = words(*lines), {"novelty": "off", "max_tokens": 30}
    seeds = range(2000)
    made = (
        model.generate_many(2000, seed=0, **controls)
        if in_bulk
        else [model.generate(seed=n, **controls) for n in seeds]
    )
    assert all(map(is_balanced, made))
    assert sum("[" in text for text in made) / len(made) > 0.06
