"""Lists of banned phrases, searched at a cost that does not grow with their length."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from markov_nlp.text.scripts import SPACED_LETTER, fold_letters

_JOINT = "\0"


class BanList:
    """Matches whole words in spaced scripts and any substring in the others, whatever the case, width or kana.

    A text is a row of units: spaced words, and single other characters. Phrases are filed under their first two.
    """

    def __init__(self, phrases: frozenset[str], of_letters: bool) -> None:
        self.of_letters = of_letters
        """Whether a phrase matches inside spaced words too."""
        self.phrases = {" ".join(fold_letters(phrase).split()) for phrase in phrases} - {""}
        self._units = list if of_letters else re.compile(f"(?:{SPACED_LETTER})++|.").findall
        self._singles: set[str] = set()
        self._by_beginning: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for units in map(self._units, self.phrases):
            if len(units) == 1:
                self._singles.add(units[0])
            else:
                self._by_beginning[units[0], units[1]].append(_joined(units))

    def found_in(self, text: str) -> bool:
        units = self._units(" ".join(fold_letters(text).split()))
        if not self._singles.isdisjoint(units):
            return True
        if not self._by_beginning or not (beginnings := self._by_beginning.keys() & pairwise(units)):
            return False
        joined = _joined(units)
        return any(phrase in joined for beginning in beginnings for phrase in self._by_beginning[beginning])


@lru_cache(maxsize=8)
def ban_list(phrases: frozenset[str], of_letters: bool = False) -> BanList:
    return BanList(phrases, of_letters)


def _joined(units: list[str]) -> str:
    return f"{_JOINT}{_JOINT.join(units)}{_JOINT}"
