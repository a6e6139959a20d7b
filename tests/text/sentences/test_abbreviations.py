import pytest

from markov_nlp.text.sentences import count_sentences, ends_sentence, split_sentences


@pytest.mark.parametrize(
    ("abbreviations", "sentences"),
    [
        (["Geo."], ["Ask Geo. Oda.", "He knows."]),
        ("Geo", ["Ask GEO. ODA.", "He knows."]),
        (["doz."], ["Doz. Salt is next.", "Add a doz.", "Then stir."]),
        (["arm."], ["We left the farm.", "Tom stayed."]),
        (["op. cit."], ["See op. cit. Oda for more."]),
        (["けいおん！"], ["映画けいおん！公開の日だ。"]),
    ],
)
def test_the_marks_of_given_abbreviations_end_no_sentence(abbreviations, sentences):
    assert split_sentences(" ".join(sentences), abbreviations=abbreviations) == sentences


def test_counting_and_typing_know_them_too():
    assert [count_sentences("Ask Geo. Oda.", "en", given) for given in ((), ("Geo.",))] == [2, 1]
    assert [ends_sentence("Ask Geo.", "en", given) for given in ((), ("Geo.",))] == [True, False]


@pytest.mark.parametrize("bad", [[""], ["."], [3], 3, None])
def test_bad_abbreviations(bad):
    with pytest.raises((TypeError, ValueError), match="abbreviations"):
        split_sentences("Hi.", abbreviations=bad)
