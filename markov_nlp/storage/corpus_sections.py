"""A corpus as sections of bytes. Nothing is compressed, so a file cannot grow much by being read.

Whatever cannot be a corpus is a ValueError.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, GAPS, MAX_TOKENS, Corpus
from markov_nlp.origins import NO_KEY, Labels, Origins

TEXT_SECTIONS, ORIGIN_SECTIONS = 5, 7

_LARGE = 0xFFFF
"""In place of an id that does not fit two bytes. Those ids belong to late, rare words."""

_CONTROL = r"[\x01-\x08\x0b-\x1f\x7f-\x9f]"
"""Cleaning leaves tabs, and a kaomoji can hold one."""


def encode_corpus(corpus: Corpus) -> list[bytes]:
    return [
        "\0".join(corpus.words).encode(),
        np.minimum(corpus.ids, _LARGE).astype("<u2").tobytes(),
        corpus.ids[corpus.ids >= _LARGE].astype("<i4").tobytes(),
        encode_bits(corpus.gaps),
        b"" if corpus.weights is None else corpus.weights.astype("<f8").tobytes(),
        *_encode_origins(corpus.origins),
    ]


def decode_corpus(sections: Sequence[memoryview], *, multiline: bool) -> Corpus:
    """`multiline` lets words hold line breaks, as the turns of a chatbot do."""
    word_bytes, id_bytes, large_bytes, gap_bytes, weight_bytes = sections[:TEXT_SECTIONS]
    short_ids = np.frombuffer(id_bytes, "<u2")
    require(0 < len(short_ids) <= MAX_TOKENS, f"it holds no text, or over {MAX_TOKENS:,} tokens")
    words = decode_text(word_bytes, multiline=multiline)
    require(words.count("\0") < len(short_ids), "there are more words than tokens")
    ids = short_ids.astype(np.int32)
    large_at = np.flatnonzero(short_ids == _LARGE)
    require(len(large_bytes) == 4 * len(large_at), "the large ids do not match their places")
    ids[large_at] = np.frombuffer(large_bytes, "<i4")
    weights = np.frombuffer(weight_bytes, "<f8").astype(np.float64) if weight_bytes else None
    gaps = decode_bits(gap_bytes, len(ids), len(GAPS) - 1)
    corpus = Corpus(words.split("\0"), ids, gaps, weights, _decode_origins(sections[TEXT_SECTIONS:]))
    _check(corpus)
    return corpus


def encode_bits(values: NDArray[np.uint8]) -> bytes:
    """Bit 0 of every value, then bit 1 of every value, and so on while any is set."""
    return b"".join(np.packbits(values & (1 << bit)).tobytes() for bit in range(int(values.max()).bit_length()))


def decode_bits(data: memoryview, count: int, most: int) -> NDArray[np.uint8]:
    row_bytes = -(-count // 8)
    rows, spare = divmod(len(data), row_bytes)
    require(not spare and rows <= most.bit_length(), "a bit array does not match the ids")
    values = np.zeros(count, np.uint8)
    for row in np.frombuffer(data, np.uint8).reshape(rows, row_bytes)[::-1]:
        values += values
        values |= np.unpackbits(row, count=count)
    require(values.max() <= most, "a spacing code is out of range")
    return values


def decode_text(data: memoryview, *, multiline: bool = False) -> str:
    """A file from a stranger must not be able to drive the terminal that prints its words."""
    text = str(data, "utf-8")
    require(not re.search(_CONTROL, text) and (multiline or "\n" not in text), "a word holds a control character")
    return text


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _encode_origins(origins: Origins) -> list[bytes]:
    if origins.sources.names == origins.authors.names == [""] and not origins.keys.any():
        return [b""] * ORIGIN_SECTIONS
    return [
        origins.keys.astype("<u8").tobytes(),
        _encode_numbers(origins.sizes),
        "\0".join(origins.sources.names).encode(),
        _encode_numbers(origins.sources.codes),
        "\0".join(origins.authors.names).encode(),
        _encode_numbers(origins.authors.codes),
        "\0".join(origins.ids.tolist()).encode(),
    ]


def _decode_origins(sections: Sequence[memoryview]) -> Origins | None:
    if not any(sections):
        return None
    keys = np.frombuffer(sections[0], "<u8").astype(np.uint64)
    ids = np.array(decode_text(sections[6]).split("\0"), object)
    require(len(ids) == len(keys) and not any(ids[keys == NO_KEY]), "the documents' ids do not match their keys")
    sources, authors = (_decode_labels(*sections[at : at + 2], count=len(keys)) for at in (2, 4))
    return Origins(_decode_numbers(sections[1], len(keys)), sources, authors, ids, keys)


def _decode_labels(name_bytes: memoryview, code_bytes: memoryview, *, count: int) -> Labels:
    names, codes = decode_text(name_bytes).split("\0"), _decode_numbers(code_bytes, count)
    is_exact = codes.max() + 1 == len(names) == len(set(names)) and np.bincount(codes).all()
    require(is_exact, "a source or an author is missing, unused or listed twice")
    return Labels(names, codes.astype(np.int32))


def _encode_numbers(numbers: NDArray[np.integer]) -> bytes:
    """In as few bytes each as the largest needs."""
    return numbers.astype(np.min_scalar_type(numbers.max()).newbyteorder("<")).tobytes()


def _decode_numbers(data: memoryview, count: int) -> NDArray[np.int64]:
    require(len(data) in (count, 2 * count, 4 * count), "a column does not match the documents")
    return np.frombuffer(data, f"<u{len(data) // count}").astype(np.int64)


def _check(corpus: Corpus) -> None:
    ids, words = corpus.ids, corpus.words
    require(words[BOUNDARY] == "" and len(corpus.index) == len(words), "a word is empty or listed twice")
    require(ids.view(np.uint32).max() < len(words), "an id is out of range")
    require(corpus.word_counts.all(), "a word is never used")
    require(ids[-1] == BOUNDARY and (corpus.ends > corpus.starts).all(), "a sentence is empty or unfinished")
    require(not (corpus.gaps[corpus.starts] | corpus.gaps[corpus.ends]).any(), "a sentence has spacing at its edge")
    sizes = corpus.origins.sizes
    require(sizes.all() and sizes.sum() == len(corpus), "the documents do not match the sentences")
    if (weights := corpus.weights) is not None:
        require(len(weights) == len(corpus), "the weights do not match the sentences")
        require(((weights > 0) & (weights < 1e100)).all(), "a weight is not between 0 and 1e100")
