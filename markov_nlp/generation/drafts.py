"""From paths through the corpus to the text that is judged."""

from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.generation.prompts import NO_PROMPT, Prompt
from markov_nlp.index.lexicon import Lexicon

MANY = 40
"""From so many drafts on, arrays repay their overhead."""


class Draft(NamedTuple):
    text: str
    ids: list[int]
    """Of all tokens, the prompt's too."""
    path: list[int]
    """The corpus positions that follow the prompt."""
    prompt: Prompt


def write(path: list[int], lexicon: Lexicon, prompt: Prompt = NO_PROMPT) -> Draft:
    ids, text = lexicon.ids, "".join(lexicon.pieces(path))
    if prompt.text:
        text = prompt.text + (text.lstrip() if prompt.text[-1].isspace() else text)
    return Draft(text, prompt.ids + [ids[position] for position in path], path, prompt)


def write_each(paths: list[list[int]], lexicon: Lexicon, prompt: Prompt = NO_PROMPT) -> list[Draft]:
    if len(paths) < MANY or prompt.text:
        return [write(path, lexicon, prompt) for path in paths]
    joined, starts = laid_out(paths, -1)
    ids = lexicon.corpus.ids[joined].tolist()
    spans = zip(lexicon.write(joined), pairwise(starts.tolist()), paths, strict=True)
    return [Draft(text, ids[start : stop - 1], path, prompt) for text, (start, stop), path in spans]


def laid_out(rows: list[list[int]], end: int) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The rows as a corpus has its sentences, each followed by `end`; and (rows + 1,) where each begins."""
    sizes = np.fromiter(map(len, rows), np.int64, len(rows))
    stops = np.cumsum(sizes)
    joined = np.fromiter(chain.from_iterable(rows), np.int32, stops[-1])
    return np.insert(joined, stops, end), np.append(0, stops + np.arange(1, len(rows) + 1))
