"""Which sentences of a file without ids or times repeat what is known: it may be a copy, or have grown."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus

_TELLING_RUN = 3
"""So many known sentences in a row are a passage. Fewer may be people saying the same thing again."""


def repeated_sentences(new: Corpus, files: NDArray[np.int64], earlier: Corpus | None) -> NDArray[np.bool_]:
    """(sentences,) those of `new` that `earlier`, or a file before their own, has already.

    `files` (sentences,) numbers each sentence's file, and is negative where there is nothing to compare.
    """
    if earlier is None and (files[1:] == files[:-1]).all():
        return np.zeros(len(new), bool)
    whole = Corpus.concatenate([earlier, new]) if earlier else new
    offset = len(whole) - len(new)
    held = earlier.origins.tally(earlier.origins.sources) if earlier else {}
    prints = whole.sentence_prints
    _, first_use, kinds = np.unique(prints, return_index=True, return_inverse=True)

    # Prints clear nearly every file at once. They can collide, so the rest are then compared as text.
    suspects = []
    edges = np.flatnonzero(np.diff(files, prepend=-2, append=-2)) + offset
    for start, stop in zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True):
        source = whole.source_names[whole.sentence_sources[start]]
        least = min(_TELLING_RUN, held.get(source, _TELLING_RUN))
        if files[start - offset] >= 0 and _known(first_use[kinds[start:stop]] < start, least).any():
            suspects.append((start, stop, least))
    is_known = np.zeros(len(whole), bool)
    if suspects:
        is_involved = np.isin(prints, np.concatenate([prints[start:stop] for start, stop, _ in suspects]))
        authors = whole.origins.per_sentence(whole.origins.authors.codes)[is_involved].tolist()
        said = list(zip(authors, whole.select(is_involved).texts(), strict=True))
        places, counted, copies = np.append(0, np.cumsum(is_involved)), 0, Counter[tuple[int, str]]()
        for start, stop, least in suspects:
            copies.update(said[counted : places[start]])
            counted = places[stop]
            is_known[start:stop] = _sift(said[places[start] : counted], copies, least)
    return is_known[offset:]


def _sift(said: list[tuple[int, str]], copies: Counter[tuple[int, str]], least: int) -> NDArray[np.bool_]:
    """Which of a file's sentences are known, given the `copies` of each so far. Those gain the rest."""
    seen, is_matched = Counter[tuple[int, str]](), []
    for sentence in said:
        seen[sentence] += 1
        is_matched.append(seen[sentence] <= copies[sentence])
    is_known = _known(np.array(is_matched), least)
    copies.update(said[at] for at in np.flatnonzero(~is_known).tolist())
    return is_known


def _known(is_matched: NDArray[np.bool_], least: int) -> NDArray[np.bool_]:
    """Every match, if most of the file is passages of `least` matches. Otherwise only a passage at either end."""
    if is_matched.all() or not is_matched.any():
        return is_matched
    runs = np.cumsum(~is_matched)
    in_passage = is_matched & (np.bincount(runs, is_matched) >= least)[runs]
    if 2 * in_passage.sum() > len(is_matched):
        return is_matched
    return in_passage & ((runs == 0) | (runs == runs[-1]))
