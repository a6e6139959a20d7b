"""MeCab, through fugashi, with the dictionary that Janome uses."""

import csv
import shlex
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from markov_nlp.errors import InputError, MissingExtraError
from markov_nlp.tokenizers.ipadic import Analysed, Engine, with_features
from markov_nlp.tokenizers.user_dictionary import CONTEXT_IDS, Entry

_WINDOW = 1000
_MOST_COST = 32_767  # MeCab keeps a cost in 16 bits
_COMPILER = "import sys, fugashi; fugashi.build_dictionary(sys.argv[1])"


def load(user_entries: list[Entry]) -> Engine:
    if user_entries:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Windows keeps a file that is in use
            dictionary = "-u", _compile(user_entries, Path(folder))
            spaced, listed = _parser("-Owakati", *dictionary), _parser(*dictionary)
    else:
        spaced, listed = _parser("-Owakati"), _parser()

    @lru_cache(maxsize=50_000)
    def features(listing: str) -> tuple[str, ...]:
        if listing.isdigit():
            return user_entries[int(listing)][4:9]
        fields = listing.split(",")
        return ",".join(fields[:4]), *[*fields, "*"][4:8]  # an unknown word has no reading

    def analysed(text: str) -> list[Analysed]:
        rows = [line.rpartition("\t") for line in listed(text).split("\n")]
        return [with_features(surface, *features(listing)) for surface, _, listing in rows if surface]

    return Engine(spaced, analysed, _WINDOW, {entry[0] for entry in user_entries})


def _parser(*options: str) -> Callable[[str], str]:
    try:
        import fugashi
        import ipadic
    except ImportError as error:
        raise MissingExtraError("MeCab needs the mecab extra; run: pip install fugashi ipadic") from error

    # `parse` holds the GIL from start to finish, so threads can share it.
    parse = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} {shlex.join(options)}").parse

    def parse_every_letter(text: str) -> str:
        if "Ð" not in text:
            return parse(text)
        # IPADIC lists U+00D0 as white space where it means U+000D, so MeCab would drop it.
        letters = (letter for letter in text if letter in "ÐÑ")
        return "".join([next(letters) if char == "Ñ" else char for char in parse(text.replace("Ð", "Ñ"))])

    return parse_every_letter


def _compile(entries: list[Entry], folder: Path) -> str:
    """The path of a dictionary that gives each entry's number as its features."""
    import subprocess
    import sys

    _parser()  # says what to install
    import ipadic

    with (folder / "words.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            (word, left % CONTEXT_IDS, right % CONTEXT_IDS, max(-_MOST_COST, min(cost, _MOST_COST)), number)
            for number, (word, left, right, cost, *_) in enumerate(entries)
        )
    # In a process of its own, since the compiler prints its progress and exits on an error.
    options = shlex.join(["mecab", "-f", "utf8", "-t", "utf8", "-d", ipadic.DICDIR, "-u", "words.dic", "words.csv"])
    done = subprocess.run([sys.executable, "-c", _COMPILER, options], cwd=folder, capture_output=True, check=False)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"MeCab cannot compile the user dictionary ({reason}); use the janome tokenizer")
    return str(folder / "words.dic")
