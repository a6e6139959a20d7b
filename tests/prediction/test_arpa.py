import math
import random
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp import Model, ModelFileError
from markov_nlp.corpus import Corpus
from markov_nlp.prediction import arpa_token

kenlm = pytest.importorskip("kenlm")

ODD = ["<s>", "</s>", "<unk>", "<UNK>", "%3Cs>", "a b", "a%20b", "a\tb", "\u3000", "100%", "\\end\\", "#", "猫", "%s"]


def babble(count, seed, longest=9):
    rng, words = random.Random(seed), [*"abcdefgh", *ODD]
    return [rng.choices(words, range(len(words), 0, -1), k=rng.randint(1, longest)) for _ in range(count)]


def model_of(sentences, order=2):
    corpus = Corpus.from_sentences([(word, " ") for word in sentence] for sentence in sentences)
    return Model(corpus, Model.train("a", tokenizer="whitespace").analyzer, order)


def assert_kenlm_agrees(model, path):
    model.save_arpa(path)
    theirs = kenlm.Model(str(path))
    for sentence in [*babble(20, seed=1), *babble(60, seed=2), ["a", "never-seen", "b"]]:
        for fragment in (False, True):
            scores = list(theirs.full_scores(" ".join(map(arpa_token, sentence)), not fragment, not fragment))
            ours = model.predictor.score([sentence], fragment=fragment)
            assert [-each[0] / math.log10(2) for each in scores] == pytest.approx(ours.bits, abs=1e-4)
            assert [not each[2] for each in scores] == ours.known


@pytest.mark.parametrize("order", [1, 2, 3, 4, 5])
def test_kenlm_gives_our_scores(tmp_path, order):
    assert_kenlm_agrees(model_of(babble(400, seed=1), order), tmp_path / "m.arpa")


def test_an_order_longer_than_any_sentence(tmp_path):
    assert_kenlm_agrees(model_of(babble(50, seed=1, longest=2), 9), tmp_path / "m.arpa")


def test_weights_and_later_learning_are_exported(tmp_path):
    model = Model.merge([model_of(babble(300, seed=1)), model_of(babble(30, seed=3))], weights=[1, 4])
    model.predict("a")
    model.learn("a b never-seen")
    assert_kenlm_agrees(model, tmp_path / "m.arpa")


@settings(derandomize=True)
@given(st.lists(st.sampled_from([*ODD, *"%2 0<>s\n\0\x85"]), min_size=1, max_size=4).map("".join))
def test_a_safe_token_can_be_read_back(token):
    safe = arpa_token(token)
    assert unquote(safe) == token and safe.split() == [safe] and safe.lower() not in ("<s>", "</s>", "<unk>")


def test_only_an_arpa_file_is_replaced(tmp_path):
    model = model_of([["a"]])
    model.save_arpa(tmp_path / "m.arpa")
    model_of([["b"]]).save_arpa(tmp_path / "m.arpa")
    assert "<s> b" in (tmp_path / "m.arpa").read_text(encoding="utf-8")
    (notes := tmp_path / "notes.arpa").write_text("mine")
    with pytest.raises(ModelFileError, match="left alone"):
        model.save_arpa(notes)
    assert notes.read_text() == "mine" and len(list(tmp_path.iterdir())) == 2
