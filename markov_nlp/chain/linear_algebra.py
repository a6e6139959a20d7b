"""Where a chain will be after n steps, and in the long run. Every matrix here is (states, states) and sparse."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array, diags_array, eye_array, linalg

Distribution = NDArray[np.float64]
"""(states,) summing to 1."""

_MOST_SQUARED = 1000
"""Up to this many states, a dense copy is small, and squaring it reaches any number of steps."""

_MOST_PRODUCTS = 10_000_000_000
"""The multiplications that a forecast may spend on a chain that does not settle: some seconds' worth."""

_MOST_FACTORED = 1000
"""Beyond this many states, iteration is tried first: the factors of a well-mixed chain are nearly dense."""

_WEAK = 1e-5
"""Iteration barely feels a step less likely than this."""


def fewest_steps(matrix: csr_array, start: Distribution, limit: int) -> NDArray[np.float64]:
    """(states,) the fewest steps from `start` to each state; infinite beyond `limit`."""
    return csgraph.dijkstra(matrix, indices=np.flatnonzero(start), unweighted=True, min_only=True, limit=limit)


def advance(matrix: csr_array, start: Distribution, steps: int) -> Distribution:
    """The distribution after `steps`, on the way to which there is no dead end."""
    if len(start) <= _MOST_SQUARED < steps:
        return _advance_by_squaring(matrix.toarray(), start, steps)
    inflow, current = matrix.T.tocsr(), start
    most_steps = _MOST_PRODUCTS // (matrix.nnz + 3 * len(start) + 5000)
    earlier, earlier_step = start, 0
    step = 0
    while step < steps:
        if step > max(most_steps, _MOST_SQUARED):
            raise ValueError(
                f"this chain of {len(start):,} states has not settled after {step - 1:,} steps; "
                "forecast no further than that, or use stationary() for the long run"
            )
        current = inflow @ current
        current /= current.sum()
        step += 1
        # Brent's cycle finding: once a distribution comes round again, whole periods can be skipped.
        if np.abs(current - earlier).sum() < 2e-15:
            steps = step + (steps - step) % (step - earlier_step)
        if step >= 2 * earlier_step:
            earlier, earlier_step = current, step
    return current


def _advance_by_squaring(power: NDArray[np.float64], current: Distribution, steps: int) -> Distribution:
    while steps:
        if steps & 1:
            current = current @ power
        steps >>= 1
        power = power @ power
        # Left alone, each row's rounding error would double with every squaring.
        power /= power.sum(axis=1, keepdims=True)
    return current


def closed_classes(matrix: csr_array) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Each state's class of states that reach one another, and the classes that no step leaves."""
    count, classes = csgraph.connected_components(matrix, connection="strong")
    sources, targets = (classes[states] for states in matrix.nonzero())
    return classes, np.setdiff1d(np.arange(count), sources[sources != targets])


def equilibrium(matrix: csr_array, guess: NDArray[np.float64]) -> Distribution:
    """The stationary distribution of one closed class, periodic or not."""
    if len(guess) == 1:
        return np.ones(1)
    # Solving for the flow between different states avoids 1 - p, which loses its digits when a state is sticky.
    moves = matrix - diags_array(matrix.diagonal())
    leaving = moves.sum(axis=1)
    jumps = (diags_array(1 / leaving) @ moves).tocsr()
    balance = (eye_array(len(guess)) - jumps.T).tocsr()
    flow = guess * leaving / (guess @ leaving)
    solved = _iterate(jumps, balance, flow) if len(flow) > _MOST_FACTORED else None
    shares = np.maximum(_factor(balance, flow) if solved is None else solved, 0) / leaving
    return shares / shares.sum()


def _iterate(jumps: csr_array, balance: csr_array, flow: Distribution) -> Distribution | None:
    """None where the chain mixes too slowly. Such a chain is long and thin, and so is cheap to factor."""
    count, blocks = csgraph.connected_components(jumps > _WEAK, connection="strong")
    for attempt in range(6):
        if 1 < count < len(flow):
            flow = _share_between(blocks, jumps, flow)
        surplus = balance @ flow
        if np.abs(surplus).sum() < 1e-13 and (attempt or count == 1):
            return flow
        with np.errstate(all="ignore"):
            step = linalg.bicgstab(balance, -surplus / (np.abs(surplus).sum() or 1), rtol=1e-5, maxiter=200)[0]
            flow = np.maximum(flow + step * np.abs(surplus).sum(), 1e-300)
            flow /= flow.sum()
        if not np.isfinite(flow).all():
            break
    return None


def _share_between(blocks: NDArray[np.int32], jumps: csr_array, flow: Distribution) -> Distribution:
    """Set the total of each weakly joined block of states, by solving the smaller chain of the blocks."""
    members = csr_array((np.ones(len(flow)), (np.arange(len(flow)), blocks)))
    totals = flow @ members
    within = flow / totals[blocks]
    between = (members.T @ diags_array(within) @ jumps @ members).tocsr()
    return within * equilibrium(between, totals)[blocks]


def _factor(balance: csr_array, flow: Distribution) -> Distribution:
    """Inverse iteration. Unlike fixing one state's share, it holds when the shares span hundreds of magnitudes."""
    shifted = (balance + 1e-14 * eye_array(len(flow))).tocsc()
    solve = linalg.splu(shifted, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0).solve
    for _ in range(100):
        earlier, flow = flow, solve(flow)
        flow /= flow.sum()
        if np.abs(flow - earlier).sum() < 1e-14:
            break
    return flow
