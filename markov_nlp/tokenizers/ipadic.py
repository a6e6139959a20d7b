"""Repairs that Janome and MeCab both need, since they share a dictionary."""

import re
from collections.abc import Container

from markov_nlp.text.brackets import BRACKETS

MARKS = re.escape(BRACKETS + "。．！？!?")
"""What must be a token of its own, as the inside of a character class."""

_PIECE = re.compile(rf"[{MARKS}]|\.+|[^\s.{MARKS}]+")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+|,[0-9]{3}(?![0-9]))+")


def repair(text: str, surfaces: list[str], user_words: Container[str] = ()) -> list[str]:
    """Take apart runs of symbols such as `%。` and `!」`, drop white space, and join `3`, `.`, `14`."""
    repaired: list[str] = []
    done = number_end = 0
    for surface in surfaces:
        pieces = [surface] if surface.isalnum() or surface in user_words else _PIECE.findall(surface)
        for piece in [surface] if pieces == [surface] else pieces:
            start = text.index(piece, done)
            done = start + len(piece)
            if done <= number_end:
                repaired[-1] += piece
                continue
            if number := piece.isdigit() and _NUMBER.match(text, start):
                number_end = number.end()
            repaired.append(piece)
    return repaired
