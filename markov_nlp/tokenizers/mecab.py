"""MeCab, through fugashi, with the dictionary that Janome uses."""

import re
from itertools import islice

from markov_nlp.errors import MissingExtraError
from markov_nlp.tokenizers.alignment import Split
from markov_nlp.tokenizers.ipadic import MARKS, repair
from markov_nlp.tokenizers.windows import split_in_windows

_WINDOW = 1000
# In MeCab's spaced output: a mark that touches another character, or what may be part of a number.
_NEEDS_REPAIR = re.compile(rf"[{MARKS}.,](?:(?<=[.,])|(?<=\S.)|\S)")


def load_mecab() -> Split:
    try:
        import fugashi
        import ipadic
    except ImportError as error:
        raise MissingExtraError("MeCab needs the mecab extra; run: pip install fugashi ipadic") from error

    # `parse` holds the GIL from start to finish, so threads can share it.
    parse = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati").parse

    def split(text: str) -> list[str]:
        if len(text) > _WINDOW:
            return split_in_windows(split, text, _WINDOW)
        if "Ð" in text:  # IPADIC lists U+00D0 as white space where it means U+000D, so MeCab would drop it
            letters = iter("".join(text.split()))
            return ["".join(islice(letters, len(surface))) for surface in split(text.replace("Ð", "Ñ"))]
        spaced = parse(text)
        return repair(text, spaced.split()) if _NEEDS_REPAIR.search(spaced) else spaced.split()

    return split
