"""Long text in windows, for backends that cut it blindly or take quadratic time."""

import re

from markov_nlp.tokenizers.alignment import Split

_REST_OF_WORD = re.compile("(?<=[0-9A-Za-z])[0-9A-Za-z]+")


def split_in_windows(split: Split, text: str, size: int) -> list[str]:
    """Split `text`, showing the backend at most `size` characters at a time, and cutting no word at an edge."""
    surfaces: list[str] = []
    start, last_window = 0, ""
    while len(text) - start > size:
        window = text[start : start + size]
        if window != last_window:  # a run of one character is the slowest text there is
            last_window, (kept, length) = window, _settled(window, split(window))
        surfaces += kept
        start += length
        if kept == [window] and (rest := _REST_OF_WORD.match(text, start)):
            surfaces[-1] += rest[0]
            start = rest.end()
    return surfaces + split(text[start:]) if start < len(text) else surfaces


def _settled(window: str, surfaces: list[str]) -> tuple[list[str], int]:
    """The surfaces to keep, and where they end. The rest are too near the edge, and are read again."""
    if not surfaces:
        return [], len(window)
    ends = [0]
    for surface in surfaces:
        ends.append(window.index(surface, ends[-1]) + len(surface))
    clear = [count for count in range(1, len(ends)) if ends[count] <= len(window) * 7 // 8] or [1]
    # A window that began with a particle would read は|いい as はい|い, so one starts at no hiragana if it can.
    late = [count for count in clear if len(window) // 2 < ends[count] < len(window)]
    count = ([count for count in late if not "ぁ" <= window[ends[count]] <= "ゖ"] or clear)[-1]
    return surfaces[:count], ends[count]
