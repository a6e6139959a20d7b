"""From paths through the corpus to the text that is judged."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from markov_nlp.generation.prompts import NO_PROMPT, Prompt
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.rows import Row, cut_up, laid_out, row

MANY = 40
"""From so many drafts on, arrays repay their overhead."""


class Draft(NamedTuple):
    text: str
    ids: Row
    """Of all tokens, the prompt's too."""
    path: Row
    """The corpus positions that follow the prompt."""
    prompt: Prompt


def write(path: Sequence[int], lexicon: Lexicon, prompt: Prompt = NO_PROMPT) -> Draft:
    words = lexicon.ids
    text, ids = "".join(lexicon.pieces(path)), row([words[position] for position in path])
    if prompt.text:
        text, ids = prompt.text + (text.lstrip() if prompt.text[-1].isspace() else text), row(prompt.ids) + ids
    return Draft(text, ids, row(path), prompt)


def write_each(paths: list[Row], lexicon: Lexicon, prompt: Prompt = NO_PROMPT) -> list[Draft]:
    if len(paths) < MANY or prompt.text:
        return [write(path, lexicon, prompt) for path in paths]
    joined, starts = laid_out(paths, -1)
    ids = cut_up(lexicon.corpus.ids.take(joined), starts[:-1], starts[1:] - 1)
    return list(map(Draft._make, zip(lexicon.write(joined), ids, paths, repeat(prompt), strict=False)))
