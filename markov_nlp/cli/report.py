"""The lines that say what was read, and what was not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from markov_nlp.model import Model
from markov_nlp.reading import Summary
from markov_nlp.views.labels import counted

if TYPE_CHECKING:
    from markov_nlp.chat import Chatbot

_MOST_NAMED = 10


def summary_lines(summary: Summary, learned: str) -> Iterator[str]:
    """`learned` is what the text came to, such as "3 sentences, 20 tokens"."""
    several = len(summary.encodings) > 1
    encodings = ", ".join(f"{count:,} {name}" if several else name for name, count in summary.encodings.most_common())
    files = f"{counted(summary.files, 'file')} ({encodings}): " if summary.files else ""
    yield f"Read {files}{learned}."
    if summary.fields:
        yield f"Took the text from {', '.join(map(repr, sorted(summary.fields)[:_MOST_NAMED]))}; --field picks another."
    if left_out := +summary.left_out:
        yield "Left out: " + ", ".join(f"{what} ({count:,})" for what, count in left_out.most_common()) + "."
    for skipped in summary.skipped[:_MOST_NAMED]:
        yield f"Skipped {skipped}."
    if reasons := Counter(skipped.rpartition(": ")[2] for skipped in summary.skipped[_MOST_NAMED:]):
        listed = ", ".join(f"{why} ({count:,})" for why, count in reasons.most_common())
        yield f"Skipped {reasons.total():,} more: {listed}."


def size_of(learner: Model | Chatbot) -> str:
    if isinstance(learner, Model):
        return text_size(len(learner.corpus), learner.corpus.token_count)
    return dialogue_size(learner.counts)


def text_size(sentences: int, tokens: int) -> str:
    return f"{counted(sentences, 'sentence')}, {counted(tokens, 'token')}"


def dialogue_size(counts: dict[str, int]) -> str:
    return f"{counted(counts['dialogues'], 'dialogue')}, {counted(counts['turns'], 'turn')}"
