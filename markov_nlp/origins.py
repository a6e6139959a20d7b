"""Where a corpus's sentences came from: one row for each document, in the corpus's order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.errors import BadTypeError, Option
from markov_nlp.reading.filtering import check_name, name_key
from markov_nlp.reading.reading_options import Names
from markov_nlp.text.characters import printable

NO_KEY = 0
"""The key of a document that nothing identifies, so that it counts each time it is learned."""


class Labels(NamedTuple):
    """A column in which a few names repeat. "" stands for no name."""

    names: list[str]
    """In order of first use."""
    codes: NDArray[np.int32]
    """(documents,) into `names`."""

    @classmethod
    def of(cls, labels: Iterable[str]) -> Labels:
        index: dict[str, int] = {}
        codes = np.array([index.setdefault(label, len(index)) for label in labels], np.int32)
        return cls(list(index), codes)

    @classmethod
    def concatenate(cls, parts: Sequence[Labels]) -> Labels:
        names, codes = cls.of(name for part in parts for name in part.names)
        offsets = np.cumsum([0, *(len(part.names) for part in parts)])
        return cls(names, np.concatenate([codes[part.codes + at] for part, at in zip(parts, offsets, strict=False)]))

    def take(self, rows: NDArray[np.int64]) -> Labels:
        """Those rows, without the names that only the others had."""
        return Labels(*renumbered(self.names, self.codes[rows]))

    def among(self, option: str, wanted: Names) -> NDArray[np.bool_]:
        """(documents,) which have a wanted name: as it is spelled, or failing that in another case or width."""
        commonest = [self.names[code] for code in np.argsort(-np.bincount(self.codes), kind="stable").tolist()]
        codes = []
        for name in wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]:
            if not isinstance(name, str):
                raise BadTypeError(Option(option), f" must be a name or several, not {name!r}")
            if name in self.names:
                codes.append(self.names.index(name))
            else:
                check_name(option, name, list(filter(None, commonest)))
                codes += [code for code, each in enumerate(self.names) if name_key(each) == name_key(name)]
        return np.isin(self.codes, codes)


@dataclass(frozen=True, eq=False)
class Origins:
    """Every array is (documents,)."""

    sizes: NDArray[np.int64]
    """How many sentences each has."""
    sources: Labels
    authors: Labels
    ids: NDArray[np.object_]
    """Each a str: the id that its source gave it, or ""."""
    keys: NDArray[np.uint64]
    """A hash of what identifies it, by which it is known when it comes again."""

    @classmethod
    def of_one(cls, sentences: int, source: str = "") -> Origins:
        """One document, of which only the source may be known."""
        rows = min(sentences, 1)
        sources, authors = (Labels([name] * rows, np.zeros(rows, np.int32)) for name in (source_label(source), ""))
        return cls(np.full(rows, sentences), sources, authors, np.full(rows, "", object), np.zeros(rows, np.uint64))

    @classmethod
    def concatenate(cls, parts: Sequence[Origins]) -> Origins:
        sizes = np.concatenate([part.sizes for part in parts])
        return cls(
            sizes,
            Labels.concatenate([part.sources for part in parts]),
            Labels.concatenate([part.authors for part in parts]),
            np.concatenate([part.ids for part in parts]),
            np.concatenate([part.keys for part in parts]),
        ).resized(sizes)

    def resized(self, sizes: NDArray[np.int64]) -> Origins:
        """With so many sentences left in each document. Empty ones go, and neighbours that are alike become one."""
        rows = np.flatnonzero(sizes)
        keys, sources, authors = self.keys[rows], self.sources.codes[rows], self.authors.codes[rows]
        is_first = np.ones(len(rows), bool)
        is_first[1:] = (keys[1:] | keys[:-1] != NO_KEY) | (sources[1:] != sources[:-1]) | (authors[1:] != authors[:-1])
        sizes, rows = np.add.reduceat(sizes[rows], np.flatnonzero(is_first)), rows[is_first]
        return Origins(sizes, self.sources.take(rows), self.authors.take(rows), self.ids[rows], self.keys[rows])

    def per_sentence(self, column: NDArray) -> NDArray:
        return np.repeat(column, self.sizes)

    def tally(self, labels: Labels) -> dict[str, int]:
        """The number of sentences under each name."""
        return dict(zip(labels.names, np.bincount(labels.codes, self.sizes).astype(int).tolist(), strict=True))

    def sentences_of(self, source: Names, author: Names) -> NDArray[np.bool_]:
        """(sentences,) which are from such a source and by such an author. None is any."""
        chosen = np.ones(len(self.sizes), bool)
        if source is not None:
            chosen &= self.sources.among("source", source)
        if author is not None:
            chosen &= self.authors.among("author", author)
        return self.per_sentence(chosen)

    def unnamed(self, authors: Iterable[str]) -> Origins:
        """Without these people's names in the sources' own, as in "Chat with Ann.txt"."""
        names = self.sources.names
        for author in sorted(filter(str.strip, authors), key=len, reverse=True):
            spelling = "[ _.-]?".join(map(re.escape, author.split()))  # a folder may be called ann_lee or annlee
            pattern = re.compile(f"(?<![A-Za-z0-9]){spelling}(?![A-Za-z0-9])", re.IGNORECASE if author[1:] else 0)
            names = [pattern.sub("…", name) for name in names]
        names, codes = Labels.of(names)
        return replace(self, sources=Labels(names, codes[self.sources.codes]))


def label(name: object) -> str:
    return "" if name is None else printable(str(name))


@lru_cache(maxsize=16)
def source_label(source: object) -> str:
    """Never an absolute path, on any system, whatever a caller names its sources."""
    path = PureWindowsPath(name := label(source))
    return path.name if path.root else name


def renumbered(names: list[str], codes: NDArray[np.int32], keep: int = 0) -> tuple[list[str], NDArray[np.int32]]:
    """The names that `codes` uses, in order of first use, and the codes to match. The first `keep` stay in place."""
    first_use = np.full(len(names), len(codes), np.int32)
    np.minimum.at(first_use, codes, np.arange(len(codes), dtype=np.int32))
    first_use[:keep] = -1
    used = np.flatnonzero(first_use < len(codes))
    used = used[np.argsort(first_use[used], kind="stable")]
    new_codes = np.zeros(len(names), np.int32)
    new_codes[used] = np.arange(len(used))
    return [names[code] for code in used.tolist()], new_codes[codes]
