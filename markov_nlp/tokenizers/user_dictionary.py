"""User dictionaries, for Janome and MeCab alike: reading and checking the CSV."""

import csv
from os import PathLike, fspath
from pathlib import Path

from markov_nlp.errors import BadTypeError, InputError, Option

Entry = tuple[str, int, int, int, str, str, str, str, str, str]
"""Surface, left id, right id, cost, tag, inflection type, inflection form, lemma, reading, pronunciation."""

CONTEXT_IDS = 1316  # how many IPADIC has
_SIMPLE_COST = -100_000  # what Janome gives the three-column form, so that the word always wins
_MAX_WORD_CHARS = 50  # Janome looks no further ahead


def read_user_dictionary(path: str | PathLike[str]) -> str:
    """The checked text of a dictionary file. Models keep the text, not the path."""
    from markov_nlp.reading import clean_text, decoded_lines

    if not isinstance(path, str | PathLike):
        raise BadTypeError(Option("user_dictionary"), f" must be the path of a CSV file, not {path!r}")
    if not Path(path).is_file():
        raise InputError(f"{fspath(path)}: no such user dictionary; give the path of a CSV file")
    text = clean_text("".join(decoded_lines(Path(path).absolute())), "none")
    parse_entries(text, fspath(path))
    return text.strip()


def parse_entries(text: str, name: str = "the user dictionary") -> list[Entry]:
    """The entries of a dictionary in either form, which may change from line to line."""
    entries = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            fields = [field.strip() for field in next(csv.reader([line], skipinitialspace=True))]
            if any(fields):
                entries.append(_entry(fields))
        except (ValueError, csv.Error) as error:
            raise InputError(f"{name}, line {number}: {error}") from None
    if not entries:
        raise InputError(f"{name} has no entries; write one `word,part of speech,reading` a line")
    return entries


def _entry(fields: list[str]) -> Entry:
    word = fields[0]
    # A spreadsheet pads the short rows of a file with both forms.
    columns = 3 if len(fields) > 3 and not any(fields[3:]) else len(fields)
    if columns not in (3, 13):
        raise ValueError(
            f"a user dictionary has 3 columns (word,part of speech,reading) or IPADIC's 13, but this line has {columns}"
        )
    if not 0 < len(word) <= _MAX_WORD_CHARS:
        raise ValueError(f"the word in the first column must have 1 to {_MAX_WORD_CHARS} characters")
    if columns == 3:
        return word, 0, 0, _SIMPLE_COST, f"{fields[1]},*,*,*", "*", "*", word, fields[2], fields[2]
    try:
        left, right, cost = map(int, fields[1:4])
    except ValueError:
        raise ValueError("columns 2 to 4 (left id, right id, cost) must be whole numbers") from None
    # Dictionaries written for MeCab use -1, which Janome reads as the last id.
    if min(left, right) < -1 or max(left, right) >= CONTEXT_IDS or abs(cost) > 10 * -_SIMPLE_COST:
        raise ValueError(f"ids must be from 0 to {CONTEXT_IDS - 1}, and the cost within a million of 0")
    kind, form, lemma, reading, pronunciation = fields[8:]
    return word, left, right, cost, ",".join(fields[4:8]), kind, form, lemma, reading, pronunciation
