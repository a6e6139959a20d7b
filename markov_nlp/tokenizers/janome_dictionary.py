"""Dictionaries for Janome's tokenizer, which does all the analysis.

Janome's matcher rescans its automaton at every character, behind a cache that threads corrupt. The look-ups here come
from a trie that is only ever added to. They follow Janome 0.5, which is pinned, and are tested against its own.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from inspect import unwrap
from types import MethodType, SimpleNamespace
from typing import Any

from janome.fst import FLAG_FINAL_ARC, FLAG_LAST_ARC

from markov_nlp.tokenizers.user_dictionary import Entry

Match = tuple[int, str, int, int, int]
"""An entry's number, surface, left id, right id and cost."""

Place = tuple[bytes, int, bytes]
"""One of the dictionary's automata, an address in it, and the output gathered on the way there."""

_ALREADY_MATCHED = SimpleNamespace(run=lambda outputs: (True, outputs))
"""A matcher for Janome's `lookup`, which then only fetches the entries."""


class _Prefix:
    """A node of the trie: some bytes with which a word starts."""

    __slots__ = ("arcs", "longer", "matches")

    def __init__(self, matches: list[Match], arcs: dict[int, list[Place]]) -> None:
        self.matches = matches
        """The entries for these bytes and for every prefix of them."""
        self.arcs = arcs
        self.longer: dict[int, _Prefix] = {}


class SystemDictionary:
    """Janome's dictionary, unfolded into a trie as far as the text has needed."""

    def __init__(self, dictionary: Any, matcher: Any) -> None:
        self._dictionary = dictionary
        # Without Janome's cache, which costs more than it saves now that few arcs are read twice.
        self._next_arc = MethodType(unwrap(type(matcher).next_arc), matcher)
        self._root = self._unfold([(automaton, 0, b"") for automaton in matcher.dict_data], [])
        self.connections, self.unknowns = dictionary.connections, dictionary.unknowns
        self.lookup_extra = dictionary.lookup_extra
        # Janome asks these at every character.
        self.get_char_categories = cache(dictionary.get_char_categories)
        self.unknown_invoked_always = cache(dictionary.unknown_invoked_always)
        self.unknown_grouping = cache(dictionary.unknown_grouping)
        self.unknown_length = cache(dictionary.unknown_length)

    def get_trans_cost(self, right_id: int, left_id: int) -> int:
        return self.connections[right_id][left_id]

    def lookup(self, text: bytes, _matcher: Any) -> list[Match]:
        prefix = self._root
        for byte in text:
            longer = prefix.longer.get(byte)
            if longer is None:
                if byte not in prefix.arcs:
                    break
                longer = prefix.longer[byte] = self._unfold(prefix.arcs[byte], prefix.matches)
            prefix = longer
        return prefix.matches

    def _unfold(self, places: list[Place], shorter: list[Match]) -> _Prefix:
        outputs = []
        arcs: dict[int, list[Place]] = {}
        for automaton, address, gathered in places:
            while address < len(automaton):
                flags, byte, output, endings, jump, size = self._next_arc(automaton, address)
                if flags & FLAG_FINAL_ARC:
                    outputs += [gathered + ending for ending in endings]
                else:
                    arcs.setdefault(byte, []).append((automaton, address + jump, gathered + output))
                if flags & FLAG_LAST_ARC:
                    break
                address += size
        if not outputs:
            return _Prefix(shorter, arcs)
        return _Prefix(shorter + _contenders(self._dictionary.lookup(outputs, _ALREADY_MATCHED)), arcs)


def _contenders(homographs: list[Match]) -> list[Match]:
    """Of entries with the same ids, such as the readings of one noun, only the cheapest can be on the best path."""
    cheapest: dict[tuple[int, int], Match] = {}
    for match in sorted(homographs, key=lambda match: (match[4], match[0])):  # Janome gives a tie to the lower number
        cheapest.setdefault(match[2:4], match)
    return sorted(cheapest.values())


class UserDictionary:
    """What Janome asks of a user dictionary. Its own class reads only from a file, and is slow to build."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._matches = defaultdict(list)
        for number, entry in enumerate(entries):
            self._matches[entry[0].encode()].append((number, *entry[:4]))
        self._lengths = sorted(set(map(len, self._matches)))

    def lookup(self, text: bytes) -> list[Match]:
        prefixes = [text[:length] for length in self._lengths if length <= len(text)]
        return [match for prefix in prefixes for match in self._matches.get(prefix, ())]

    def lookup_extra(self, number: int) -> tuple[str, ...]:
        return self._entries[number][4:]
