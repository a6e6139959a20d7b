"""Streams of drafts for a plan. Each comes with the effort that it took, in steps of a walk."""

from collections.abc import Iterator

import numpy as np

from markov_nlp.generation.closing import close_brackets
from markov_nlp.generation.opening import NO_OPENING
from markov_nlp.generation.plan import Draft, Plan
from markov_nlp.generation.walker import Random, pick, running_totals
from markov_nlp.index.occurrences import START
from markov_nlp.text.sentences import ends_sentence

Proposals = Iterator[tuple[Draft | None, int]]

_EFFORT_PER_DRAFT = 10


def from_opening(plan: Plan, random: Random) -> Proposals:
    """Walks from the start of a sentence, or from where the prompt leaves off."""
    opening, forward, most = plan.opening, plan.walker.forward, plan.most_tokens
    openers = plan.lexicon.openers
    totals = None if opening is NO_OPENING else running_totals(opening.weights)
    while True:
        state = int(opening.states[pick(totals, 0, len(opening.states), random)]) if totals else START
        draft = plan.draft(forward(state, most, random), opening)
        effort = len(draft.path) + _EFFORT_PER_DRAFT
        if not openers.isdisjoint(draft.ids):
            draft, steps = close_brackets(draft, plan, random)
            effort += steps
        yield draft if len(draft.path) <= most else None, effort


def around_goal(plan: Plan, random: Random) -> Proposals:
    """Walks outward, both ways, from the rarest required phrase."""
    goal = min(plan.goals, key=lambda goal: goal.weights.sum())
    walker, most, totals = plan.walker, plan.most_tokens, running_totals(goal.weights)
    while True:
        crossing = pick(totals, 0, len(goal.weights), random)
        path = walker.backward(int(goal.entry[crossing]), most, random) + goal.steps(crossing)
        if not goal.phrase.last:
            path += walker.forward(int(goal.exit[crossing]), most - len(path), random)
        draft = plan.draft(path)
        # A sentence that holds the phrase twice can be reached from either place, so it is kept half the time.
        is_kept = len(path) <= most and random() * goal.phrase.count_in(*plan.render(draft)) < 1
        yield draft if is_kept else None, 2 * len(path) + _EFFORT_PER_DRAFT


def prompt_alone(plan: Plan) -> Proposals:
    """A prompt that is a whole sentence needs nothing more, even if the chain has only seen its like go on."""
    if plan.controls.start and ends_sentence(plan.controls.start, plan.lang):
        yield plan.draft([], plan.opening), 0


def from_corpus(plan: Plan, random: Random) -> Proposals:
    """The training sentences that might meet the controls. These are finite, so their effort counts as none."""
    corpus, controls = plan.corpus, plan.controls
    tokens = corpus.ends - corpus.starts
    chars = np.add.reduceat(corpus.word_lengths[corpus.ids] + (corpus.gaps > 0), corpus.starts)
    fits = (controls.min_tokens <= tokens) & (tokens <= controls.max_tokens)
    fits &= (controls.min_chars <= chars) & (chars <= plan.max_chars)
    for goal in plan.goals:
        first_ids = [spelling.ids[0] for spelling in goal.spellings]
        fits &= np.logical_or.reduceat(np.isin(corpus.ids, first_ids), corpus.starts)
    if start := controls.start:
        can_begin = np.array([word.startswith(start) or start.startswith(word) for word in corpus.words])
        fits &= can_begin[corpus.ids[corpus.starts]]
    for sentence in sorted(np.flatnonzero(fits).tolist(), key=lambda _: random()):
        yield plan.draft(list(range(corpus.starts[sentence], corpus.ends[sentence]))), 0
