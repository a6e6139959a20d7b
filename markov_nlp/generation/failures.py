"""Why there is no sentence, and what to try."""

import numpy as np

from markov_nlp.corpus import Corpus
from markov_nlp.errors import NoSentenceError
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.phrases import is_closing
from markov_nlp.text.scripts import is_spaced_letter

_PUNCTUATION = '.,;:!?"“”()。、！？「」'
_LONGEST_UNSPACED_WORD = 6


def excluded(text: str) -> NoSentenceError:
    return NoSentenceError(f"{text!r} is both asked for and ruled out by exclude; drop one of the two")


def unknown_phrase(control: str, phrase: str, corpus: Corpus, order: int) -> NoSentenceError:
    words = phrase.split()[-1:] if control == "start" else phrase.split()
    bare_words = [word if word in corpus.index else word.strip(_PUNCTUATION) or word for word in words]
    unknown = next((word for word in bare_words if word not in corpus.index and not is_closing(word)), None)
    # Without spaces, a phrase is no single word, and its absence from the vocabulary says nothing.
    if unknown and (len(unknown) <= _LONGEST_UNSPACED_WORD or is_spaced_letter(unknown[-1])):
        cause = f"the model does not know {unknown[-80:]!r}; {_suggest(unknown, corpus)}"
    elif control == "start":
        cause = "the model knows no ending of it; end it with a word from the training text"
    elif control == "end":
        cause = "no sentence can end that way; try other last words, or contains"
    else:
        cause = f"the chain never puts that together; try shorter parts of it{_or_lower_order(order)}"
    return NoSentenceError(f"cannot meet {control}={phrase[-80:]!r}: {cause}")


def not_new(controls: Controls, order: int) -> NoSentenceError:
    subject = f"every sentence found with {controls.describe()}" if controls.describe() else "every sentence found"
    return NoSentenceError(
        f"cannot meet novelty='require': {subject} repeats the training text; "
        f"try more text, a higher max_overlap{_or_lower_order(order)}"
    )


def unmet(controls: Controls, order: int) -> NoSentenceError:
    if not controls.describe():
        return NoSentenceError(
            f"found no sentence within max_tokens={controls.max_tokens} whose brackets and quotes are balanced; "
            "check the training text for unclosed ones and for missing sentence ends, or raise max_tokens"
        )
    return NoSentenceError(
        f"found no well-formed sentence with {controls.describe()}; try looser controls, more text"
        f"{_or_lower_order(order)}"
    )


def _or_lower_order(order: int) -> str:
    return f", or an order below {order}" if order > 1 else ""


def _suggest(word: str, corpus: Corpus) -> str:
    from difflib import get_close_matches

    swapped = word.translate(str.maketrans("'’", "’'"))
    # The tokenizer may have cut it in two, as in do and n't.
    halves = [(swapped[:at], swapped[at:]) for at in range(len(swapped))] if swapped != word else []
    if any(head in corpus.index and tail in corpus.index for head, tail in halves):
        return f"did you mean {swapped!r}, with the other kind of apostrophe?"
    lowered, counts = word.lower(), np.bincount(corpus.ids)
    # Of the forms that differ only in case, the commonest comes last and stays.
    alike = {
        known.lower(): known
        for known in map(corpus.words.__getitem__, (np.argsort(counts[1:], kind="stable") + 1).tolist())
        if abs(len(known) - len(word)) <= 2 and (known[0].lower() == lowered[0] or known[-1] == lowered[-1])
    }
    close = [repr(alike[match]) for match in get_close_matches(lowered, alike, 2, 0.7)]
    return f"did you mean {' or '.join(close)}?" if close else "try a word from the training text"
