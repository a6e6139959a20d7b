"""Why there is no sentence, and what to try."""

from markov_nlp.corpus import Corpus
from markov_nlp.errors import NoSentenceError
from markov_nlp.generation.controls import Controls


def excluded(text: str) -> NoSentenceError:
    return NoSentenceError(f"{text!r} is both asked for and ruled out by exclude; drop one of the two")


def unknown_phrase(control: str, phrase: str, corpus: Corpus, order: int) -> NoSentenceError:
    listing = "\n".join(corpus.words)
    words = phrase.split()[-1:] if control == "start" else phrase.split()
    unknown = next((word for word in words if word not in corpus.index), None)
    # Without spaces a phrase is no single word, so its absence from the vocabulary says nothing.
    if unknown and (unknown.isascii() or control == "start" or not all(char in listing for char in unknown)):
        cause = f"the model does not know {unknown[-80:]!r}; {_suggest(unknown, corpus)}"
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

    lowered = word.lower()
    alike = {
        known.lower(): known
        for known in corpus.words[:0:-1]
        if abs(len(known) - len(word)) <= 2 and (known[0].lower() == lowered[0] or known[-1] == lowered[-1])
    }
    close = [repr(alike[match]) for match in get_close_matches(lowered, alike, 3)]
    return f"did you mean {' or '.join(close)}?" if close else "try a word from the training text"
