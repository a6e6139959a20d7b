from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp.prediction.prefixes import Prefixes

LETTERS = "abc'"
words = st.text(LETTERS, min_size=1, max_size=5)


def one_slip_from(typed):
    for at in range(len(typed)):
        yield typed[:at] + typed[at + 1 :]
        yield typed[:at] + typed[at : at + 2][::-1] + typed[at + 2 :]
        for letter in LETTERS:
            yield typed[:at] + letter + typed[at:]
            yield typed[:at] + letter + typed[at + 1 :]


@settings(derandomize=True)
@given(st.lists(words, max_size=12), st.lists(words, max_size=12), words)
def test_searching_equals_reading_every_word(first, later, typed):
    keys = first + later
    ids = list(range(len(keys)))
    prefixes = Prefixes.empty().plus(first, ids[: len(first)]).plus(later, ids[len(first) :])
    assert sorted(prefixes.matches(typed)) == [at for at in ids if keys[at].startswith(typed)]
    assert sorted(prefixes.equal(typed)) == [at for at in ids if keys[at] == typed]
    near = {guess for guess in one_slip_from(typed) if not guess or any(key.startswith(guess) for key in keys)}
    assert prefixes.corrections(typed) == near
