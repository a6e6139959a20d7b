"""Free walks. Keeping those that meet the constraints leaves the chain's odds exact."""

import numpy as np

from markov_nlp.generation.constraints.protocol import Budget, Constraint
from markov_nlp.generation.drafts import Draft, write, write_each
from markov_nlp.generation.drivers import EFFORT_PER_DRAFT, Demand, Proposals
from markov_nlp.generation.request import Request
from markov_nlp.index.occurrences import START
from markov_nlp.index.rows import Row
from markov_nlp.index.walker import Random, pick, running_totals

_AT_ONCE = 3_000


def from_prompt(request: Request, random: Random, demand: Demand) -> Proposals:
    """Walks from the start of a sentence, or from where the prompt leaves off."""
    prompt, most = request.prompt, request.longest_walk
    totals = running_totals(prompt.weights) if prompt.text else None
    while True:
        states = [START] * demand.count()
        if totals:
            states = [int(prompt.states[pick(totals, 0, len(prompt.states), random)]) for _ in states]
        paths = request.walker.forward_each(states, most, random)
        drafts, effort = write_each(paths, request.lexicon, prompt), sum(map(len, paths))
        for constraint in request.lenient:
            if any(chances := list(map(constraint.second_chances, drafts))):
                effort += _give_second_chances(drafts, chances, constraint, request, random)
        yield drafts, effort + EFFORT_PER_DRAFT * len(drafts)


def _give_second_chances(
    drafts: list[Draft], offers: list[list[Row]], constraint: Constraint, request: Request, random: Random
) -> int:
    """Replace drafts by others that begin alike, until the constraint allows them. Gives the steps walked."""
    waiting = [(at, chances) for at, chances in enumerate(offers) if chances]
    steps = 0
    while waiting:
        state_at = request.walker.occurrences.state_at.data
        beginnings = [chances.pop(0) for _, chances in waiting]
        rests = request.walker.forward_each(
            [state_at[path[-1] + 1] for path in beginnings], request.longest_walk, random
        )
        paths = [beginning + rest for beginning, rest in zip(beginnings, rests, strict=True)]
        steps += sum(map(len, paths))
        for (at, _), draft in zip(waiting, write_each(paths, request.lexicon, request.prompt), strict=True):
            drafts[at] = draft
        waiting = [(at, chances) for at, chances in waiting if chances and not constraint.allows(drafts[at])]
    return steps


def to_the_unit(request: Request, budget: Budget, random: Random) -> Proposals:
    """Walks that use up a budget exactly. Few do, so thousands go at once and only those are written out."""
    states = np.full(_AT_ONCE, START)
    while True:
        paths = request.walker.forward_costing(states, budget.cost, budget.most, request.longest_walk, random)
        yield write_each(paths, request.lexicon), _AT_ONCE // 2


def around_goal(request: Request, random: Random) -> Proposals:
    """Walks outward, both ways, from the rarest goal."""
    walker, most = request.walker, request.longest_walk
    goal = min(request.goals, key=lambda goal: goal.weights(walker).sum())
    totals, constraint = running_totals(goal.weights(walker)), request.goals[goal]
    while True:
        crossing = pick(totals, 0, len(goal.entry), random)
        path = walker.backward(int(goal.entry[crossing]), most, random) + goal.path(crossing)
        if not goal.last:
            path += walker.forward(int(goal.exit[crossing]), most - len(path), random)
        # A sentence that crosses the goal twice can be reached from either place, so it is kept half the time.
        drafts = [write(path, request.lexicon)] if len(path) <= most else []
        yield (
            [draft for draft in drafts if random() * constraint.crossings(draft) < 1],
            2 * len(path) + EFFORT_PER_DRAFT,
        )
