"""Bulk encoding with no Python step for each token: number the words, then split each distinct word once."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, GAPS, MAX_TOKENS, Corpus, gap_code
from markov_nlp.errors import InputError
from markov_nlp.text.spans import special_spans
from markov_nlp.tokenizers.alignment import Split

# Stands for BOUNDARY: clean text has no NUL. The rest stops `:(` from finding a `)` in the next sentence.
_END = "\0-)"
_SEPARATOR = f"\n{_END}\n"
_WHOLE = " "  # before a word that no backend may split
_GAP = re.compile(r"\s(?<!\s\s)")
_BLOCK = 1 << 17


def numbering(end: str = "") -> dict[str, int]:
    """A dictionary that gives each new surface the next id. `end` has BOUNDARY."""
    return defaultdict(count(1).__next__, {end: BOUNDARY})


def number(surfaces: Iterable[str], size: int, end: str = "") -> tuple[list[str], NDArray[np.int32]]:
    """The vocabulary in order of first use, and the ids of `size` surfaces. `end` becomes BOUNDARY."""
    index = numbering(end)
    ids = np.fromiter(map(index.__getitem__, surfaces), np.int32, size)
    words = list(index)
    words[BOUNDARY] = ""
    return words, ids


def with_spans(sentences: list[str]) -> set[int]:
    """Which sentences hold a special span, found in one scan."""
    starts = [start for start, _ in special_spans(_SEPARATOR.join(sentences))]
    if not starts:
        return set()
    ends = np.cumsum([len(sentence) + len(_SEPARATOR) for sentence in sentences])
    return set(np.searchsorted(ends, starts, "right").tolist())


def encode_words(sentences: list[str]) -> Corpus:
    """A corpus of what lies between white space, for `split_words` to finish."""
    text = _SEPARATOR.join([*sentences, ""])
    plain_gaps = not any(gap in text for gap in GAPS[2:])
    found: list[str] = []
    gaps = bytearray()
    done = 0
    for start, end in [*special_spans(text), (len(text), len(text))]:
        between = text[done:start]
        words = between.split()
        # One code for each run of white space, and a 0 at either edge that has none.
        runs = b"\1" * (len(words) + 1) if plain_gaps else bytes(map(gap_code, _GAP.findall(f" {between} ")))
        gaps.append(gap_code(between[:1]) if between[:1].isspace() else 0)
        if words:
            gaps += runs[1:-1]
            gaps.append(runs[-1] if between[-1].isspace() else 0)
        found += words
        found.append(_WHOLE + text[start:end])
        done = end
    found.pop()
    words, ids = number(found, len(found), _END)
    codes = np.frombuffer(gaps, np.uint8)[:-1]
    inside = ids != BOUNDARY
    codes *= inside & np.roll(inside, 1)
    return Corpus(words, ids, codes)


def split_words(corpus: Corpus, split: Split) -> Corpus:
    """The same sentences with each word replaced by its tokens."""
    pieces = [[""], *[[word[1:]] if word[0] == _WHOLE else split(word) for word in corpus.words[1:]]]
    counts = np.fromiter(map(len, pieces), np.int32, len(pieces))  # (words,)
    vocabulary, piece_ids = number(chain.from_iterable(pieces), int(counts.sum()))
    del pieces
    if len(piece_ids) == len(counts):
        return Corpus(vocabulary, piece_ids[corpus.ids], corpus.gaps)

    first_piece = np.cumsum(counts) - counts  # (words,) into piece_ids
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(corpus.ids), _BLOCK)]
    size = sum(int(counts[corpus.ids[block]].sum()) for block in blocks)
    if size > MAX_TOKENS:
        raise InputError(f"the text has over {MAX_TOKENS:,} tokens, the most for one model; train on less")
    ids, gaps = np.empty(size, np.int32), np.zeros(size, np.uint8)
    done = 0
    for block in blocks:  # in blocks, so that the temporary arrays stay small
        words = corpus.ids[block]
        lengths = counts[words]
        starts = np.cumsum(lengths) - lengths
        sources = np.repeat(first_piece[words] - starts, lengths)
        ids[done : done + len(sources)] = piece_ids[sources + np.arange(len(sources))]
        gaps[done + starts] = corpus.gaps[block]
        done += len(sources)
    return Corpus(vocabulary, ids, gaps)
