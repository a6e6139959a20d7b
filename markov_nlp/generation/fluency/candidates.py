"""Finding the splices of a passage. There are too many to list, so each place is paired with its nearest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers, spread
from markov_nlp.index.overlaps import LONGEST_NEW_RUN, longest_new_runs
from markov_nlp.index.passage import MOST_POSITIONS, Passage
from markov_nlp.index.splices import Splices

_LONGEST_SWAPPED = 6
_SHORTEST = 6
_POSITION_BITS = (MOST_POSITIONS - 1).bit_length()


class Beginnings(NamedTuple):
    """Where a prompt leaves off."""

    positions: Numbers
    tokens: int


class Stretches(NamedTuple):
    """Parts of sentences that can stand in for one another if they have the same key. Sorted by `order`."""

    order: Numbers
    start: Numbers
    stop: Numbers

    def where(self, is_kept: NDArray[np.bool_]) -> "Stretches":
        kept = np.flatnonzero(is_kept)
        return Stretches(*(column[kept] for column in self))


def find_splices(
    passage: Passage, pairs: int, focus: NDArray[np.bool_] | None = None, prompt: Beginnings | None = None
) -> Splices:
    """Those that may be new, of about so many `pairs` of places.

    With a (positions,) `focus`, each has its frame or its donor there.
    """
    begin, lead = _begin(passage, prompt) if prompt else passage.part(_begin, passage), prompt.tokens if prompt else 0
    found = []
    for frames, donors in passage.part(_stretches, passage):
        for some, others in _sides(frames, donors, focus):
            if prompt:
                some = some.where(begin[some.start] >= 0)
            frame, donor = _neighbours(some.order, others.order, pairs)
            leave, enter = some.start[frame], others.start[donor]
            kept = np.flatnonzero(
                (passage.ids[leave] != passage.ids[enter]) & (passage.sentence[leave] != passage.sentence[enter])
            )
            leave, enter, stop, resume = leave[kept], enter[kept], others.stop[donor[kept]], some.stop[frame[kept]]
            found.append(np.array([begin[leave], leave, enter, stop, resume, resume + passage.after[resume]], np.int32))
    splices = Splices(passage, np.concatenate(found, axis=1), lead)
    return splices.where(_is_worthwhile(splices))


def _is_worthwhile(splices: Splices) -> NDArray[np.bool_]:
    passage, (_, leave, enter, stop, resume, _) = splices.passage, splices.cuts
    order = passage.order
    # A sentence with one word changed is new by the rule, but no reader would call it so.
    differs = np.maximum(stop - enter, resume - leave) > order + 1
    differs &= passage.ids[stop - order - 1] != passage.ids[resume - order - 1]
    return (
        (differs | ~splices.returns)
        & (splices.tokens >= min(_SHORTEST, passage.mean_length // 2 + 2))
        & (splices.longest_run <= longest_new_runs(splices.tokens))
    )


def _begin(passage: Passage, prompt: Beginnings | None = None) -> Numbers:
    """(positions,) where a path that leaves its frame there began; -1 where none can have."""
    positions = np.arange(len(passage), dtype=np.int32)
    if prompt is None:
        return positions - passage.before
    is_beginning = np.zeros(len(passage.corpus.ids), bool)
    is_beginning[prompt.positions] = True
    latest = np.maximum.accumulate(np.where(is_beginning[passage.origin], positions, -1))
    return np.where(latest >= positions - passage.before, latest, -1)


def _stretches(passage: Passage) -> list[tuple[Stretches, Stretches]]:
    """For each kind: those that a frame can give up and those that a donor can give, with no piece too long."""
    return [
        (
            each.where((passage.before[each.start] <= LONGEST_NEW_RUN) & (passage.after[each.stop] < LONGEST_NEW_RUN)),
            each.where(each.stop - each.start < LONGEST_NEW_RUN),
        )
        for each in (_tails(passage), _phrases(passage))
    ]


def _tails(passage: Passage) -> Stretches:
    """From each position to the end of its sentence."""
    start = np.flatnonzero(passage.is_fork & (passage.after > 1))
    return _sorted(passage, start, start + passage.after[start], 0)


def _phrases(passage: Passage) -> Stretches:
    """A few tokens, and then the state by which a path finds its way back."""
    forks, starts, stops = np.flatnonzero(passage.is_fork), [], []
    for length in range(passage.order + 1, passage.order + _LONGEST_SWAPPED + 1):
        forks = forks[passage.after[forks] > length]
        starts.append(forks[passage.is_fork[forks + length]])
        stops.append(starts[-1] + length)
    start, stop = np.concatenate(starts), np.concatenate(stops)
    phrases = _sorted(passage, start, stop, passage.state[stop] * 4 + (passage.nesting[stop] & 3))
    keys = phrases.order >> _POSITION_BITS
    return phrases.where((keys == np.roll(keys, 1)) | (keys == np.roll(keys, -1)))


def _sorted(passage: Passage, start: Numbers, stop: Numbers, exit: Numbers | int) -> Stretches:
    """By key, then by position, since a near sentence has the same subject."""
    entry = passage.state[start].astype(np.int64) * 4 + (passage.nesting[start] & 3)
    key = entry * 4 * MOST_POSITIONS + exit
    order = key << _POSITION_BITS | start
    rows = np.argsort(order)
    return Stretches(order[rows], start[rows], stop[rows])


def _sides(
    frames: Stretches, donors: Stretches, focus: NDArray[np.bool_] | None
) -> Iterator[tuple[Stretches, Stretches]]:
    if focus is None:
        yield frames, donors
        return
    frames_in_focus, donors_in_focus = frames.where(focus[frames.start]), donors.where(focus[donors.start])
    yield frames_in_focus, donors_in_focus
    # Where the focus is a source, its stretches stand together and would only ever be paired with one another.
    is_large = len(donors_in_focus.start) > len(donors.start) / 50
    yield frames_in_focus, donors.where(~focus[donors.start]) if is_large else donors
    yield frames.where(~focus[frames.start]) if is_large else frames, donors_in_focus


def _neighbours(some: Numbers, others: Numbers, pairs: int) -> tuple[Numbers, Numbers]:
    """Indexes of about so many pairs with the same key. Each of the fewer side takes its nearest on the other."""
    if len(some) > 4 * len(others):
        return _neighbours(others, some, pairs)[::-1]
    low_bits = (1 << _POSITION_BITS) - 1
    first, near, stop = (others.searchsorted(keys) for keys in (some & ~low_bits, some, some | low_bits))
    reach = max(1, pairs // max(1, len(some)) // 2)
    theirs, ours = spread(np.maximum(first, near - reach), np.minimum(stop, near + reach + 1))
    return ours, theirs
