"""Bulk encoding with no Python step for each token: number the words, then split each distinct word once."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, chain, count, islice

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, GAPS, MAX_TOKENS, Corpus, gap_code
from markov_nlp.errors import InputError
from markov_nlp.text.spans import special_spans
from markov_nlp.tokenizers.alignment import Split
from markov_nlp.tokenizers.garbage_collection import collector_paused

UNSPLIT = " "
"""Stands before a word that a backend has yet to split. No token starts with white space."""

# Stands for BOUNDARY: clean text has no NUL. The rest stops `:(` from finding a `)` in the next sentence.
_END = "\0-)"
_SEPARATOR = f"\n{_END}\n"
_NUMBERED_TOGETHER = 500  # sentences, whose words stay in the processor's cache
_GAP = re.compile(r"\s(?<!\s\s)")


def numbering(end: str = "") -> dict[str, int]:
    """A dictionary that gives each new surface the next id. `end` has BOUNDARY."""
    return defaultdict(count(1).__next__, {end: BOUNDARY})


def number(surfaces: list[str], index: dict[str, int]) -> NDArray[np.int32]:
    return np.fromiter(map(index.__getitem__, surfaces), np.int32, len(surfaces))


def with_spans(sentences: list[str]) -> set[int]:
    """Which sentences hold a special span, found in one scan."""
    starts = [start for start, _ in special_spans(_SEPARATOR.join(sentences))]
    if not starts:
        return set()
    ends = np.cumsum([len(sentence) + len(_SEPARATOR) for sentence in sentences])
    return set(np.searchsorted(ends, starts, "right").tolist())


def encode_words(sentences: list[str]) -> Corpus:
    """A corpus of special spans, and of UNSPLIT words for what else lies between white space."""
    index = numbering(_END)
    groups = (
        sentences[start : start + _NUMBERED_TOGETHER] for start in range(0, len(sentences) + 1, _NUMBERED_TOGETHER)
    )
    ids, gaps = map(np.concatenate, zip(*[_number_words(group, index) for group in groups], strict=True))
    gaps[1:] *= (ids[1:] != BOUNDARY) & (ids[:-1] != BOUNDARY)
    gaps[:1] = 0
    words = [word[1:] if word[0] == " " else UNSPLIT + word for word in islice(index, 1, None)]
    return Corpus(["", *words], ids, gaps)


def _number_words(sentences: list[str], index: dict[str, int]) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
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
        found.append(" " + text[start:end])  # the space tells a span from a word until both are numbered
        done = end
    found.pop()
    return number(found, index), np.frombuffer(gaps, np.uint8)[:-1]


def join_parts(parts: Iterable[Corpus], split: Split) -> Corpus:
    """One corpus of the parts, taken one at a time, with each UNSPLIT word replaced by its tokens."""
    words, tokens = numbering(), numbering()
    pieces, piece_ends = array("i", [BOUNDARY]), array("i", [0, 1])  # the ids of each word's tokens, and where they lie
    ids, gaps = array("i"), bytearray()
    for part in parts:
        known = len(words)
        numbers = number(part.words, words)  # (the part's vocabulary,)
        new = [part.words[at] for at in np.flatnonzero(numbers >= known).tolist()]
        with collector_paused():
            cut = [split(word[1:]) if word[0] == UNSPLIT else (word,) for word in new]
            piece_ends.extend(islice(accumulate(map(len, cut), initial=len(pieces)), 1, None))
            pieces.extend(map(tokens.__getitem__, chain.from_iterable(cut)))
            del cut
        part_ids, part_gaps = _expand(
            part, numbers, np.frombuffer(pieces, np.int32), np.frombuffer(piece_ends, np.int32)
        )
        if len(ids) + len(part_ids) > MAX_TOKENS:
            raise InputError(f"the text has over {MAX_TOKENS:,} tokens, the most for one model; train on less")
        ids.frombytes(part_ids.tobytes())
        gaps += part_gaps.tobytes()
    return Corpus(list(tokens), np.frombuffer(ids, np.int32), np.frombuffer(gaps, np.uint8))


def _expand(
    part: Corpus, numbers: NDArray[np.int32], pieces: NDArray[np.int32], piece_ends: NDArray[np.int32]
) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """(tokens,) ids and gaps. Only the first token of a word has space before it."""
    firsts = piece_ends[numbers]
    counts = piece_ends[numbers + 1] - firsts
    if (counts == 1).all():
        return pieces[firsts].take(part.ids), part.gaps
    lengths = counts.take(part.ids)  # (words,)
    starts = np.cumsum(lengths) - lengths
    sources = np.repeat(firsts.take(part.ids) - starts, lengths)
    gaps = np.zeros(len(sources), np.uint8)
    gaps[starts] = part.gaps
    return pieces.take(sources + np.arange(len(sources))), gaps
