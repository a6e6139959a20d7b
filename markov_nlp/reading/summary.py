"""The account of what was read and what was left out."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Summary:
    """Filled in as reading goes on. `skipped` holds "name: why"; `left_out` counts by plural noun."""

    files: int = 0
    encodings: Counter[str] = field(default_factory=Counter)
    fields: set[str] = field(default_factory=set)
    """The columns or keys that were read, in exports that have others."""
    skipped: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


def tally(summary: Summary | None, what: str, count: int = 1) -> None:
    if summary is not None and count:
        summary.left_out[what] += count
