import multiprocessing
import pickle
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from markov_nlp import END, EmptyCorpusError, InputError, Model, generate


def lines(seed, count):
    rng = random.Random(seed)
    return [" ".join(f"w{int(rng.paretovariate(0.6))}" for _ in range(rng.randint(1, 9))) for _ in range(count)]


def train(texts, order=2):
    return Model.train(texts, order=order, tokenizer="whitespace")


def behaviour(model):
    return (
        model.to_bytes(),
        model.generate_many(5, seed=1),
        model.generate_many(99, seed=1),
        model.generate_many(5, seed=1, contains="w2", temperature=0.7),
        [(token, round(probability, 9)) for token, probability in model.predict("w1", k=5)],
    )


@pytest.mark.parametrize("order", [1, 2, 5])
def test_learning_equals_training_on_everything(order):
    texts = lines(order, 400)
    model = train(texts[:200], order)
    for first, stop in [(200, 201), (201, 202), (202, 230), (230, 400)]:
        behaviour(model)
        model.learn(texts[first:stop])
        assert behaviour(model) == behaviour(train(texts[:stop], order))


def test_forgetting_equals_never_having_learned():
    before, after = lines(1, 90), lines(2, 90)
    model = train([*before, "a secret w1 word", *after])
    behaviour(model)
    model.forget("a secret w1 word")
    assert behaviour(model) == behaviour(train(before + after))
    assert b"secret" not in model.to_bytes()


@pytest.mark.parametrize(
    ("texts", "error", "cause"),
    [
        (["a b", "b a"], InputError, "'b a'.*never learned"),
        (["a b", "a b"], InputError, "fewer times"),
        ("ab", InputError, "never learned"),
        (" ", InputError, "no sentence"),
        (["a b", "c"], EmptyCorpusError, "all the model knows"),
    ],
)
def test_a_refused_forget_changes_nothing(texts, error, cause):
    model = train(["a b", "c"])
    with pytest.raises(error, match=cause):
        model.forget(texts)
    assert model.to_bytes() == train(["a b", "c"]).to_bytes()


def test_merging_equals_concatenation():
    assert behaviour(Model.merge([train(lines(1, 50)), train(lines(2, 70))])) == behaviour(
        train(lines(1, 50) + lines(2, 70))
    )


def test_weights_are_shares_of_the_sentences():
    merged = Model.merge([train(["up we go"] * 7, 1), train(["down we go"], 1), train(["never"], 1)], [1, 3, 0])
    assert merged.frequencies() == pytest.approx({"up": 2, "down": 6, "we": 8, "go": 8})
    assert merged.chain.counts("go") == pytest.approx({END: 8})
    for controls in ({}, {"end": "go"}, {"contains": "we"}):
        made = Counter(Model.from_bytes(merged.to_bytes()).generate_many(2000, seed=0, novelty="off", **controls))
        assert made["down we go"] == pytest.approx(1500, abs=80)


@pytest.mark.parametrize("weights", [[1], [1, -1], [0, 0], [1, float("nan")], [1, 1e-300]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="weight"):
        Model.merge([train("a"), train("b")], weights)


def test_models_with_different_tokenizers_do_not_merge():
    with pytest.raises(InputError, match="'whitespace' and 'char'"):
        Model.merge([train("a b"), Model.train("a b", tokenizer="char")])


def test_a_merge_brings_no_link_into_a_model_without_them():
    with pytest.raises(InputError, match="keep_links"):
        Model.merge([train("a b"), Model.train("hi @you", tokenizer="whitespace", keep_links=True)])


def test_threads_generate_while_others_learn():
    model = train(lines(0, 200))

    def work(number):
        model.learn(f"new{number} w1")
        return model.generate(contains=f"new{number}"), model.predict(f"new{number}", k=1)[0].token

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(work, range(60)))
    assert all(f"new{number}" in text and token == "w1" for number, (text, token) in enumerate(results))
    assert len(model.corpus) == 260


def test_a_pickled_model_is_the_same():
    model = train(lines(0, 200))
    model.learn("one more")
    assert behaviour(model) == behaviour(pickle.loads(pickle.dumps(model)))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_forked_processes_do_not_repeat_each_other():
    code = (
        "import os, markov_nlp\n"
        f"model = markov_nlp.Model.train({lines(0, 99)!r}, tokenizer='whitespace')\n"
        "if os.fork(): os.wait()\n"
        "print(model.generate_many(9))"
    )
    child, parent = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.splitlines()
    assert child != parent


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"text": " \n"}, EmptyCorpusError, "empty"),
        ({"text": "a", "order": 0}, ValueError, "order"),
        ({"text": "a", "order": 101}, ValueError, "order"),
        ({"text": "a", "order": "2"}, TypeError, "order"),
        ({"text": "a", "tokeniser": "char"}, TypeError, "did you mean 'tokenizer'"),
        ({"text": None}, TypeError, "str"),
    ],
)
def test_bad_arguments_are_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        generate(**arguments)


def test_generate_tokenizes_a_text_once_and_keeps_only_a_few():
    seen = []

    def split(sentence):
        seen.append(sentence)
        return sentence.split()

    assert {generate("a b c", tokenizer=split, order=order) for order in (2, 2, 1)} == {"a b c"}
    assert seen == ["a b c"]
    for number in range(20):
        generate(f"text {number}", tokenizer=split)
    generate("a b c", tokenizer=split)
    assert seen.count("a b c") == 2


def test_generate_notices_an_edited_user_dictionary(tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("月見堂,名詞,ツキミドウ\n", encoding="utf-8")
    assert generate("月見堂へ行く", user_dictionary=path, min_tokens=3, max_tokens=3) == "月見堂へ行く"
    path.write_text("月見堂へ行く,名詞,ツキミドウヘイク\n", encoding="utf-8")
    assert generate("月見堂へ行く", user_dictionary=path, max_tokens=1) == "月見堂へ行く"


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, markov_nlp; print(*{'numpy', 'spacy', 'janome', 'fugashi', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


@pytest.mark.parametrize("post", ["haha =)", "wow (:", "楽しかった(笑", "nice <:frog:123456789012345678>"])
def test_an_everyday_post_comes_back(post):
    assert generate(post, order=1) == post


def test_a_labelled_address_leaves_nothing_behind():
    assert generate("mail <mailto:a@example.org|a@example.org> now") == "mail now"


def test_an_open_file_is_one_document(tmp_path):
    path = tmp_path / "wrapped.txt"
    path.write_text("The ferry left before dawn and nobody\nsaw it go.\n", encoding="utf-8")
    with path.open(encoding="utf-8") as file:
        assert generate(file) == "The ferry left before dawn and nobody saw it go."
