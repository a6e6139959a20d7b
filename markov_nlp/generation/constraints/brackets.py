"""Brackets and quotes pair up.

Most walks never close what they open. Discarding those whole would leave far less dialogue than the source has, so
they get second chances.
"""

from collections.abc import Iterator
from itertools import compress, count

import numpy as np

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.constraints.protocol import Budget, Constraint, Context, TextConstraint
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.phrases import Phrase
from markov_nlp.generation.spelling import goal_for
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.rows import Row, row
from markov_nlp.text.brackets import PAIRED_MARKS, PAIRS, awaited_marks, can_be_balanced, is_balanced

_RESTARTS = (-1, -1, 0, 0)
"""For each try, which of the walk's opening brackets to walk on from."""
_TRIES_AFTER_A_RARE_PAIR = 4
_LONGEST_COPIED = 15
_SAMPLED_TOKENS = 100_000
_MARKS = frozenset(PAIRED_MARKS)


def constraints(context: Context) -> Iterator[Constraint]:
    yield Brackets(context)


class Brackets(TextConstraint):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._lexicon = lexicon = context.indexes.lexicon
        self._openers, self._rare_openers = context.indexes.part(_openers, lexicon)
        if self.start and (awaited := awaited_marks(self.start)):
            # Make for the mark that closes the prompt's, past no pair of its own kind.
            self.goal = goal_for(Phrase(awaited[-1], strict=False), lexicon, context.walker)
            if openers := "".join(opener for opener, closer in PAIRS.items() if closer == awaited[-1]):
                counts = lexicon.count_of(openers)
                self.budget = Budget(lambda positions: counts[lexicon.corpus.ids[positions]], 0, 0)

    def is_spoiled(self, before: str, text: str) -> bool:
        # What a mark is depends on what comes after it.
        has_settled_mark = not _MARKS.isdisjoint(text[max(0, len(before) - 1) : -1])
        return has_settled_mark and not can_be_balanced(text)

    def may_end(self, state: str) -> bool:
        return is_balanced(state)

    def keep(self, drafts: list[Draft]) -> list[Draft]:
        return [draft for draft in drafts if is_balanced(draft.text)]

    def second_chances(self, draft: Draft) -> list[Row]:
        if is_balanced(draft.text):
            return []
        path, words = draft.path, draft.ids[len(draft.prompt.ids) :]
        openers = list(compress(count(), map(self._openers.__contains__, words)))
        beginnings = [path[: openers[restart] + 1] for restart in _RESTARTS] if openers else []
        # A rare mark, such as that of a quote inside a quote, is hardly ever closed by chance. The source closes it.
        rare = [at for at in openers if words[at] in self._rare_openers]
        if rare and (enclosure := self._enclosure(path[rare[0]])):
            return [path[: rare[0]] + enclosure] * _TRIES_AFTER_A_RARE_PAIR + beginnings
        return beginnings

    def _enclosure(self, opener: int) -> Row | None:
        """The positions from an opening bracket to its partner in the corpus; none if that is far off."""
        corpus = self._lexicon.corpus
        for position, word in enumerate(corpus.ids[opener + 1 : opener + _LONGEST_COPIED].tolist(), opener + 1):
            if word == BOUNDARY:
                break
            if not _MARKS.isdisjoint(corpus.words[word]):
                positions = row(range(opener, position + 1))
                if is_balanced("".join(self._pieces(positions))):
                    return positions
        return None


def _openers(lexicon: Lexicon) -> tuple[frozenset[int], frozenset[int]]:
    """The words that begin with an opening mark, and those whose kind of mark is far rarer than the commonest."""
    corpus, initials = lexicon.corpus, lexicon.initials()
    is_lone_quote = (initials == ord("'")) & (corpus.word_lengths == 1)  # not 's or 'll
    is_opener = np.isin(initials, [ord(mark) for mark in [*PAIRS, '"']], kind="table") | is_lone_quote
    _, kinds = np.unique(initials * is_opener, return_inverse=True)
    sample = corpus.ids[:: len(corpus.ids) // _SAMPLED_TOKENS + 1]
    counts = np.bincount(kinds[sample[is_opener[sample]]], minlength=kinds.max() + 1)
    is_rare = is_opener & (4 * counts[kinds] < counts.max())
    return frozenset(np.flatnonzero(is_opener).tolist()), frozenset(np.flatnonzero(is_rare).tolist())
