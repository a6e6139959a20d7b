"""The lines that say what was read, and what was not."""

from collections import Counter
from collections.abc import Iterator

from markov_nlp.cli.terminal import counted
from markov_nlp.reading import Summary

_MOST_NAMED = 10


def summary_lines(summary: Summary, learned: str) -> Iterator[str]:
    """`learned` is what the text came to, such as "3 sentences, 20 tokens"."""
    several = len(summary.encodings) > 1
    encodings = ", ".join(f"{count:,} {name}" if several else name for name, count in summary.encodings.most_common())
    files = f"{counted(summary.files, 'file')} ({encodings}): " if summary.files else ""
    yield f"Read {files}{learned}."
    if left_out := +summary.left_out:
        yield "Left out: " + ", ".join(f"{what} ({count:,})" for what, count in left_out.most_common()) + "."
    for skipped in summary.skipped[:_MOST_NAMED]:
        yield f"Skipped {skipped}."
    if reasons := Counter(skipped.rpartition(": ")[2] for skipped in summary.skipped[_MOST_NAMED:]):
        listed = ", ".join(f"{why} ({count:,})" for why, count in reasons.most_common())
        yield f"Skipped {reasons.total():,} more: {listed}."
