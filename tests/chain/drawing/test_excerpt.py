import re
from random import Random

import pytest

from markov_nlp import BEGIN, Chain
from markov_nlp.chain.chain import MAX_DRAWN


def arrows(drawing):
    """{(source, target): the number on the edge}, read from the DOT source."""
    labels = dict(re.findall(r'(?m)^  (n\d+) \[.*label="?([^"\]]*)', drawing.dot))
    edges = re.findall(r'(n\d+) -> (n\d+) .*label="([^"]*)"', drawing.dot)
    return {(labels[source], labels[target]): number for source, target, number in edges}


def is_connected(edges):
    reached = set(next(iter(edges)))
    for _ in edges:
        reached.update(*[edge for edge in edges if reached.intersection(edge)])
    return all(reached.issuperset(edge) for edge in edges)


@pytest.fixture(scope="module")
def sentences():
    random, words = Random(0), [f"w{rank}" for rank in range(1, 400)]
    return [random.choices(words, [1 / rank for rank in range(1, 400)], k=random.randint(3, 9)) for _ in range(1500)]


def test_a_small_chain_is_drawn_whole(text_chain):
    chain = text_chain("bees hum", "bees sting", "bees hum", order=2)
    drawing = chain.draw(label="count")
    assert arrows(drawing) == {
        ("BEGIN", "<BEGIN> bees"): "3",
        ("<BEGIN> bees", "bees hum"): "2",
        ("<BEGIN> bees", "bees sting"): "1",
        ("bees hum", "END"): "2",
        ("bees sting", "END"): "1",
    }
    assert str(drawing) == "The whole chain: 5 transitions and 4 states."
    assert arrows(chain.draw())["<BEGIN> bees", "bees hum"] == "0.67"


def test_other_chains_show_no_boundary():
    assert arrows(Chain.from_sequences(["abc", "xyz"], order=2).draw()) == {("a b", "b c"): "1", ("x y", "y z"): "1"}


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("top", [1, 15, None, MAX_DRAWN])
def test_a_large_chain_draws_a_connected_part_and_counts_the_rest(text_chain, sentences, order, top):
    chain = text_chain(*sentences, order=order)
    drawing, matrix = chain.draw(top=top), chain.matrix()
    edges = arrows(drawing)
    assert len(edges) == drawing.transitions == (top or 40)
    assert is_connected(edges)
    assert top == 1 or {"BEGIN", "END"} <= {node for edge in edges for node in edge}
    assert drawing.transitions + drawing.transitions_left_out == matrix.probabilities.nnz
    assert drawing.states + drawing.states_left_out == len(matrix.rows)
    assert f"Left out: {drawing.transitions_left_out:,} transitions" in drawing.dot


def test_the_heaviest_are_kept_with_their_true_probabilities():
    chain = Chain.from_sequences(["ab"] * 6 + ["bc"] * 3 + ["ad"] * 2 + ["ce"] + ["xy"] * 5)
    assert arrows(chain.draw(top=2)) == {("a", "b"): "0.75", ("b", "c"): "1"}


def test_one_state_does_not_fill_the_picture():
    spokes = [["hub", spoke] for spoke in range(30)]
    edges = arrows(Chain.from_sequences([*spokes * 2, [0, *"abcdef"]]).draw(top=12))
    assert sum(source == "hub" for source, _ in edges) == 6
    assert len(arrows(Chain.from_sequences(spokes).draw(top=12))) == 12


def test_around_a_word(text_chain):
    chain = text_chain("an old fox ran far", "the fox hid", "the fox ran")
    assert set(arrows(chain.draw(around="fox"))) == {("old", "fox"), ("the", "fox"), ("fox", "ran"), ("fox", "hid")}
    assert set(arrows(chain.draw(around="fox", top=2))) == {("the", "fox"), ("fox", "ran")}
    assert set(arrows(chain.draw(around=BEGIN))) == {("BEGIN", "an"), ("BEGIN", "the")}


def test_around_a_word_at_a_higher_order_joins_its_states(text_chain):
    chain = text_chain("an old fox ran far", "the fox hid", "the fox ran", order=2)
    drawing = chain.draw(around="fox")
    assert arrows(drawing) == {
        ("an old", "… fox"): "1",
        ("<BEGIN> the", "… fox"): "1",
        ("… fox", "fox ran"): "0.67",
        ("… fox", "fox hid"): "0.33",
    }
    assert drawing.caption.startswith("Around “fox”: 5 transitions and 6 states, merged into 4 arrows. Left out: 7")
    assert set(arrows(chain.draw(around=("old", "fox")))) == {("an old", "old fox"), ("old fox", "fox ran")}


def test_around_a_word_that_opens_a_sequence():
    assert arrows(Chain.from_sequences(["abc", "xac"], order=2).draw(around="a")) == {
        ("… a", "a b"): "0.5",
        ("… a", "a c"): "0.5",
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": MAX_DRAWN + 1}, "200 or less"),
        ({"top": 0}, "top"),
        ({"label": "odds"}, "odds"),
        ({"around": "z"}, "'z'"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, options, message):
    with pytest.raises(ValueError, match=message):
        Chain.from_sequences(["ab"]).draw(tmp_path / "chain.svg", **options)
    assert not list(tmp_path.iterdir())


def test_nothing_to_draw():
    chain = Chain.from_sequences(["a"])
    with pytest.raises(ValueError, match="no transition"):
        chain.draw()
    assert chain._repr_svg_() is None
