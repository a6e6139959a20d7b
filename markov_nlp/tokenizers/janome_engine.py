"""Janome's own tokenizer, with dictionary look-ups that are faster and safe to share between threads.

Janome's matcher rescans its automaton at every character, behind a cache that threads corrupt.
The look-ups here return the same entries from a trie that is only ever added to. Janome does all the analysis.
"""

from __future__ import annotations

import json
import os
import sys
from collections import defaultdict
from copy import copy
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType
from typing import Any

from markov_nlp.tokenizers.user_dictionary import Entry

Match = tuple[int, str, int, int, int]
"""An entry's number, surface, left id, right id and cost."""

Place = tuple[bytes, int, bytes]
"""One of the dictionary's automata, an address in it, and the output gathered on the way there."""


def create_engine(user_entries: list[Entry]) -> Any:
    engine = copy(_plain_engine())
    engine.user_dic = _UserDictionary(user_entries) if user_entries else None
    return engine


@cache
def _plain_engine() -> Any:
    _preload_tables()
    from janome.tokenizer import Tokenizer

    engine: Any = Tokenizer()
    engine.sys_dic = _SystemDictionary(engine.sys_dic, engine.matcher)
    return engine


def _preload_tables() -> None:
    """Where Python would compile Janome's tables on every run, at 900 MB, read them as the JSON they are."""
    import janome

    folder = Path(janome.__file__).with_name("sysdic")
    if os.access(folder, os.W_OK) and not sys.dont_write_bytecode:
        return
    for source in [*folder.glob("connections?.py"), *folder.glob("entries_*_idx.py")]:
        name = f"janome.sysdic.{source.stem}"
        if name not in sys.modules and not Path(cache_from_source(source)).exists():
            module = ModuleType(name)
            vars(module)["DATA"] = json.loads(source.read_bytes().removeprefix(b"DATA=").replace(b",]", b"]"))
            sys.modules[name] = module


class _Prefix:
    """A node of the trie: some bytes with which a word starts."""

    __slots__ = ("arcs", "longer", "matches")

    def __init__(self, matches: list[Match], arcs: dict[int, list[Place]]) -> None:
        self.matches = matches
        """The entries for these bytes and for every prefix of them."""
        self.arcs = arcs
        self.longer: dict[int, _Prefix] = {}


class _SystemDictionary:
    """Janome's dictionary, unfolded into a trie as far as the text has needed."""

    def __init__(self, dictionary: Any, matcher: Any) -> None:
        self._dictionary, self._matcher = dictionary, matcher
        self._root = self._unfold([(automaton, 0, b"") for automaton in matcher.dict_data], [])

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = getattr(self._dictionary, name)
        return value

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
        from janome.fst import FLAG_FINAL_ARC, FLAG_LAST_ARC

        numbers = set()
        arcs: dict[int, list[Place]] = {}
        for automaton, address, gathered in places:
            while address < len(automaton):
                flags, byte, output, endings, jump, size = self._matcher.next_arc(automaton, address)
                if flags & FLAG_FINAL_ARC:
                    numbers |= {int.from_bytes(gathered + ending, "little") for ending in endings}
                else:
                    arcs.setdefault(byte, []).append((automaton, address + jump, gathered + output))
                if flags & FLAG_LAST_ARC:
                    break
                address += size
        matches: list[Any] = [(number, *self._dictionary._find_entry(number)) for number in sorted(numbers)]
        return _Prefix(shorter + matches if matches else shorter, arcs)


class _UserDictionary:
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
