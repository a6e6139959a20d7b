"""Running jobs in fresh processes, and printing their figures as a table."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from timing import Figures

Command = tuple[object, ...]


def ours(*arguments: object) -> Command:
    return (Path(__file__).with_name("ours.py"), *arguments)


def peer(*arguments: object) -> Command:
    return (Path(__file__).with_name("peer.py"), *arguments)


def cli(*arguments: object) -> Command:
    return ("-m", "markov_nlp", *arguments)


def measure(*commands: Command, runs: int = 1) -> list[Figures]:
    """Each command's median figures, with its wall time as "process". The commands take turns."""
    rounds = [[_run(command) for command in commands] for _ in range(runs)]
    return [{name: median(run[name] for run in side) for name in side[0]} for side in zip(*rounds, strict=True)]


def _run(command: Command) -> Figures:
    started = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, command)], capture_output=True, encoding="utf-8", check=False)
    seconds = time.perf_counter() - started
    if done.returncode:
        sys.exit(done.stderr)
    return {"process": seconds} | (json.loads(done.stdout) if isinstance(command[0], Path) else {})


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.0009995 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
