"""Where a chain goes: one random walk, the odds after n steps, and the long run."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.chain.item_names import Names, dead_end
from markov_nlp.chain.network import Network
from markov_nlp.errors import BadValueError, Option
from markov_nlp.views.labels import BEGIN, END

_MOST_NAMED = 4


def walk(network: Network, names: Names, start: Any, steps: int, random: Random) -> list[Any]:
    states, shares = _start(network, names, start, steps)
    if not steps:
        return names.run(start)
    walked, last = network.walk(random.choices(states, shares.tolist())[0], steps, random)
    if len(walked) < steps:
        raise dead_end(names.state(last), f"the walk got there after {len(walked)} of {steps} steps")
    return names.run(start) + names.follow(walked)


def forecast(network: Network, names: Names, start: Any, steps: int) -> dict[Any, float]:
    from markov_nlp.chain.linear_algebra import advance, fewest_steps

    states, shares = _start(network, names, start, steps)
    if not steps:
        return {names.run(start)[-1]: 1.0}
    today = np.zeros(network.size)
    today[states] = shares / shares.sum()
    distances = fewest_steps(network.matrix, today, steps)
    for state in np.flatnonzero((distances < steps) & (network.outflow == 0))[:1].tolist():
        raise dead_end(names.state(state), f"it can be reached at step {distances[state]:.0f} of {steps}")
    reached = np.flatnonzero(distances <= steps)
    shares = advance(network.matrix[reached][:, reached], today[reached], steps)
    return _by_item(network, names, reached, shares)


def stationary(network: Network, names: Names) -> dict[Any, float]:
    states = np.flatnonzero(network.is_shown)
    if names.marked:
        # Each sentence is a round trip from START, so the counts already balance.
        return _by_item(network, names, states, network.outflow / network.outflow.sum())
    from markov_nlp.chain.linear_algebra import closed_classes, equilibrium

    if not len(states):
        raise BadValueError("no sequence is as long as ", Option("order", names.order), "; lower it")
    for state in states[network.outflow[states] == 0][:1].tolist():
        raise dead_end(names.state(state), "so there is no long run: add a step from it, if only to itself")
    classes, closed = closed_classes(network.matrix[states][:, states])
    if len(closed) > 1:
        members = (states[classes == one][: _MOST_NAMED + 1] for one in closed[: _MOST_NAMED + 1])
        listed = sorted("{" + _some([repr(names.state(state)) for state in some]) + "}" for some in members)
        raise ValueError(
            f"the stationary distribution is not unique: {len(closed):,} classes of states are closed, "
            f"{_some(listed)}; use forecast() from a start of your choice"
        )
    states = states[classes == closed[0]]
    shares = equilibrium(network.matrix[states][:, states], network.outflow[states])
    return _by_item(network, names, states, shares)


def _start(network: Network, names: Names, start: Any, steps: int) -> tuple[range, NDArray[np.float64]]:
    """The states that `start` may be, and how often the chain went on from each."""
    states = names.states(BEGIN if names.marked and names.run(start)[-1:] == [END] else start)
    shares = network.outflow[states.start : states.stop]
    if steps and not shares.any():
        raise dead_end(start, "start elsewhere")
    return states, shares


def _by_item(
    network: Network, names: Names, states: NDArray[np.int64], shares: NDArray[np.float64]
) -> dict[Any, float]:
    totals = np.bincount(network.last_item[states], shares)
    ids = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    return dict(zip(names.follow(ids.tolist()), totals[ids].tolist(), strict=True))


def _some(texts: list[str]) -> str:
    return ", ".join(texts if len(texts) <= _MOST_NAMED else [*texts[:_MOST_NAMED], "..."])
