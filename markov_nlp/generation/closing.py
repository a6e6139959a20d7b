"""Second chances for a walk that leaves a bracket open.

Most walks never close what they open. Discarding those whole would leave far less dialogue than the source has.
"""

from collections.abc import Iterator

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.plan import Draft, Plan
from markov_nlp.generation.walker import Random
from markov_nlp.text.brackets import BRACKETS, is_balanced

RESTARTS = (-1, -1, 0, 0)
"""For each try, which of the walk's opening brackets to walk on from."""

_TRIES_AFTER_A_RARE_PAIR = 4
_LONGEST_COPIED = 15
_BRACKETS = frozenset(BRACKETS)


def close_brackets(draft: Draft, plan: Plan, random: Random) -> tuple[Draft, int]:
    """The first balanced draft among a few that begin like this one, or else the last; and the steps walked."""
    if is_balanced(plan.render(draft)[0]):
        return draft, 0
    state_at, steps = plan.walker.occurrences.state_at.data, 0
    for kept in _beginnings(draft, plan):
        rest = plan.walker.forward(state_at[kept[-1] + 1], plan.most_tokens - len(kept), random)
        draft, steps = plan.draft(kept + rest, draft.opening), steps + len(kept) + len(rest)
        if is_balanced(plan.render(draft)[0]):
            break
    return draft, steps


def _beginnings(draft: Draft, plan: Plan) -> Iterator[list[int]]:
    path, words = draft.path, draft.ids[len(draft.opening.ids) :]
    openers = [at for at, word in enumerate(words) if word in plan.lexicon.openers]
    # A rare mark, such as that of a quote inside a quote, is hardly ever closed by chance. The source closes it.
    rare = [at for at in openers if plan.lexicon.is_rare_opener[words[at]]]
    if rare and (enclosure := _source_enclosure(path[rare[0]], plan)):
        yield from [path[: rare[0]] + enclosure] * _TRIES_AFTER_A_RARE_PAIR
    for restart in RESTARTS if openers else ():
        yield path[: openers[restart] + 1]


def _source_enclosure(opener: int, plan: Plan) -> list[int]:
    """The positions from an opening bracket to its partner in the corpus; none if that is far off."""
    for position, word in enumerate(plan.corpus.ids[opener + 1 : opener + _LONGEST_COPIED].tolist(), opener + 1):
        if word == BOUNDARY:
            break
        if not _BRACKETS.isdisjoint(plan.corpus.words[word]):
            positions = list(range(opener, position + 1))
            if is_balanced("".join(plan.pieces(positions))):
                return positions
    return []
