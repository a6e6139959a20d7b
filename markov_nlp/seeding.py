"""Private sources of random numbers. Global random state is never touched."""

import os
from numbers import Integral
from random import Random

Seed = int | str | None

# Seeding from the system would cost as much as a sentence, so unseeded calls share one source.
_unseeded = Random()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unseeded.seed)


def random_source(seed: object) -> Random:
    if seed is None:
        return _unseeded
    if not isinstance(seed, (int, str, Integral)):
        raise TypeError(f"seed must be a whole number or a string, not {seed!r}")
    # Random would drop the sign.
    return Random(str(seed) if isinstance(seed, str) or int(seed) < 0 else int(seed))
