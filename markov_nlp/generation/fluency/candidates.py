"""Finding the splices of a passage. There are too many to list, so each place is paired with its nearest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers, blocks, spread
from markov_nlp.index.overlaps import LONGEST_NEW_RUN, longest_new_runs
from markov_nlp.index.passage import MOST_POSITIONS, Passage
from markov_nlp.index.splices import Splices

_LONGEST_SWAPPED = 6
_SHORTEST = 6
_POSITIONS = MOST_POSITIONS - 1
_POSITION_BITS, _LENGTH_BITS = _POSITIONS.bit_length(), _LONGEST_SWAPPED.bit_length()
_JUNCTION_BITS = _POSITION_BITS + 2


class Beginnings(NamedTuple):
    """Where a prompt leaves off."""

    positions: Numbers
    tokens: int


class Stretches(NamedTuple):
    """Parts of sentences that can stand in for one another if they have the same key."""

    order: Numbers
    """Sorted. The key, and then the position, since a near sentence has the same subject."""
    start: Numbers
    stop: Numbers

    def where(self, is_kept: NDArray[np.bool_]) -> "Stretches":
        return self.at(np.flatnonzero(is_kept))

    def at(self, indexes: Numbers) -> "Stretches":
        return Stretches(*(column.take(indexes) for column in self))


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
            pairing = _neighbours(some.order, others.order, pairs)
            found += [
                _spliced(passage, begin, lead, some.at(frame), others.at(donor))
                for frame, donor in zip(*map(blocks, pairing), strict=True)
            ]
    return Splices(passage, np.concatenate(found, axis=1), lead)


def _spliced(passage: Passage, begin: Numbers, lead: int, frames: Stretches, donors: Stretches) -> Numbers:
    (_, leave, resume), (_, enter, stop) = frames, donors
    cuts = np.array([begin[leave], leave, enter, stop, resume, resume + passage.after[resume]])
    splices = Splices(passage, cuts, lead)
    return splices.where(_is_worthwhile(splices)).cuts.astype(np.int32)


def _is_worthwhile(splices: Splices) -> NDArray[np.bool_]:
    passage, (_, leave, enter, stop, resume, _) = splices.passage, splices.cuts
    order = passage.order
    # A sentence with one word changed is new by the rule, but no reader would call it so.
    differs = np.maximum(stop - enter, resume - leave) > order + 1
    differs &= passage.ids[stop - order - 1] != passage.ids[resume - order - 1]
    return (
        (differs | ~splices.returns)
        & (passage.ids[leave] != passage.ids[enter])
        & (passage.sentence[leave] != passage.sentence[enter])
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
    order = np.sort(_junctions(passage)[start] << _POSITION_BITS | start)
    start = order & _POSITIONS
    return Stretches(order, start, start + passage.after[start])


def _phrases(passage: Passage) -> Stretches:
    """A few tokens, and then the state by which a path finds its way back."""
    forks, junctions, packed = np.flatnonzero(passage.is_fork), _junctions(passage), []
    for swapped in range(1, _LONGEST_SWAPPED + 1):
        length = passage.order + swapped
        forks = forks[passage.after[forks] > length]
        start = forks[passage.is_fork[forks + length]]
        keys = junctions[start] << _JUNCTION_BITS | junctions[start + length]
        packed.append((keys << _POSITION_BITS | start) << _LENGTH_BITS | swapped)
    phrases = np.sort(np.concatenate(packed))
    keys = phrases >> _POSITION_BITS + _LENGTH_BITS
    order, swapped = np.divmod(phrases[(keys == np.roll(keys, 1)) | (keys == np.roll(keys, -1))], 1 << _LENGTH_BITS)
    start = order & _POSITIONS
    return Stretches(order, start, start + passage.order + swapped)


def _junctions(passage: Passage) -> NDArray[np.int64]:
    """(positions,) the same where a path can cross: in one state, and inside the same brackets."""
    return passage.state.astype(np.int64) * 4 + (passage.nesting & 3)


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
    first, near, stop = (others.searchsorted(keys) for keys in (some & ~_POSITIONS, some, some | _POSITIONS))
    reach = max(1, pairs // max(1, len(some)) // 2)
    theirs, ours = spread(np.maximum(first, near - reach), np.minimum(stop, near + reach + 1))
    return ours, theirs
