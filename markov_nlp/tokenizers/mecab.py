"""MeCab, through fugashi, with the dictionary that Janome uses."""

import re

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
        raise MissingExtraError('the mecab tokenizer is not installed; run: pip install "markov-nlp[mecab]"') from error

    # `parse` holds the GIL from start to finish, so threads can share it.
    parse = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati").parse

    def split(text: str) -> list[str]:
        if len(text) > _WINDOW:
            return split_in_windows(split, text, _WINDOW)
        spaced = parse(text)
        return repair(text, spaced.split()) if _NEEDS_REPAIR.search(spaced) else spaced.split()

    return split
