"""Why there is no sentence, and what to try."""

import numpy as np

from markov_nlp.errors import NoSentenceError, Option
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.forms import Form
from markov_nlp.generation.phrases import is_closing
from markov_nlp.index.lazy import Indexes
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.text.scripts import is_spaced_letter

_PUNCTUATION = '.,;:!?"“”()。、！？「」'
_LONGEST_UNSPACED_WORD = 6


def excluded(text: str) -> NoSentenceError:
    return NoSentenceError(f"{text!r} is both asked for and ruled out by ", Option("exclude"), "; drop one of the two")


def one_source() -> NoSentenceError:
    return NoSentenceError("cannot meet ", Option("mix", True), ": the model has one source; learn another, by name")


def no_initial(form: Form, letter: str) -> NoSentenceError:
    cause = f": no word that can begin a line begins with {letter!r}; try other kana or letters, or more text"
    return NoSentenceError("cannot meet ", *_listed(form.options), cause)


def unknown_phrase(control: str, phrase: str, indexes: Indexes) -> NoSentenceError:
    known = indexes.corpus.index
    words = phrase.split()[-1:] if control == "start" else phrase.split()
    bare_words = [word if word in known else word.strip(_PUNCTUATION) or word for word in words]
    unknown = next((word for word in bare_words if word not in known and not is_closing(word)), None)
    cause: list[str | Option]
    # Without spaces, a phrase is no single word, and its absence from the vocabulary says nothing.
    if unknown and (len(unknown) <= _LONGEST_UNSPACED_WORD or is_spaced_letter(unknown[-1])):
        cause = [f"the model does not know {unknown[-80:]!r}; {_suggest(unknown, indexes.lexicon)}"]
    elif control == "start":
        cause = ["the model knows no ending of it; end it with a word from the training text"]
    elif control == "end":
        cause = ["no sentence can end that way; try other last words, or ", Option("contains")]
    else:
        cause = [f"the chain never puts that together; try shorter parts of it{_or_lower_order(indexes.order)}"]
    return NoSentenceError("cannot meet ", Option(control, phrase[-70:]), ": ", *cause)


def not_new(controls: Controls, order: int) -> NoSentenceError:
    narrowing = controls.narrowing()
    return NoSentenceError(
        "cannot meet ",
        controls.option("novelty"),
        ": every sentence found" + " with " * bool(narrowing),
        *_listed(narrowing),
        " repeats the training text; try more text, a higher ",
        Option("max_overlap"),
        _or_lower_order(order),
    )


def unmet(controls: Controls, order: int) -> NoSentenceError:
    if not (narrowing := controls.narrowing()):
        return NoSentenceError(
            "found no sentence within ",
            controls.option("max_tokens"),
            " whose brackets and quotes are balanced; check the training text for unclosed ones and for missing "
            "sentence ends, or raise ",
            Option("max_tokens"),
        )
    wanted = "poem" if controls.form else "sentence"
    if [option.name for option in narrowing if option.name != "form"] == ["avoid"]:
        return NoSentenceError(
            f"nothing new is left: every {wanted} found is in ", Option("avoid"), "; learn more text"
        )
    remedy = f"; try looser controls, more text{_or_lower_order(order)}"
    return NoSentenceError(f"found no {wanted} that meets ", *_listed(narrowing), remedy)


def _listed(options: list[Option]) -> list[str | Option]:
    return [part for option in options for part in (", ", option)][1:]


def _or_lower_order(order: int) -> str:
    return f", or an order below {order}" if order > 1 else ""


def _suggest(word: str, lexicon: Lexicon) -> str:
    from difflib import get_close_matches

    lowered = word.lower()
    # Of the forms that differ only in case, the commonest comes last and stays.
    alike = {
        known.lower(): known
        for known in map(lexicon.corpus.words.__getitem__, np.argsort(-lexicon.ranks)[:-1].tolist())
        if abs(len(known) - len(word)) <= 2 and (known[0].lower() == lowered[0] or known[-1] == lowered[-1])
    }
    close = [repr(alike[match]) for match in get_close_matches(lowered, alike, 2, 0.7)]
    return f"did you mean {' or '.join(close)}?" if close else "try a word from the training text"
