"""IRC logs, as irssi, ZNC, WeeChat and their like write them."""

import re
from collections.abc import Iterator
from itertools import islice

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import Folder
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.patterns import compiled

_TIME = r"(?:\d{4}-\d\d-\d\d[ T]|\w{3} \d\d )?\d\d:\d\d(?::\d\d)?"
_NICK = r"[ \xa0~&@%+]?([\w\[\]\\`^{|}][\w\[\]\\`^{|}.-]*)"
_MESSAGE = rf"\[?({_TIME})\]?\s+<{_NICK}>(?:\s|$)"
_WEECHAT = rf"(\d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d)\t{_NICK}\t"
_NOTICE = rf"--- (?:Log opened|Day changed|Log closed) |\[?{_TIME}\]?\s+(?:-!-|\*\*\*|-->|<--|--|=!=|\*|-\S+-)\s"
_DAY = r"--- (?:Log opened|Day changed) (.*)"
_CHANNEL_LOG = r".*#.*"


def recognises(file: InputFile) -> bool:
    lines = [line for line in file.head.split("\n", 30)[:30] if line.strip()]
    if file.suffix in (".csv", ".tsv") or not any(":" in line[:30] for line in lines[:3]):
        return False
    said = sum(bool(compiled(f"{_MESSAGE}|{_WEECHAT}[^\t]*$").match(line)) for line in lines)
    notices = sum(bool(compiled(_NOTICE).match(line)) for line in lines)
    # A list of times and starred items is no log: someone must speak, or come and go.
    is_irc = said or re.search(r"-!-|\*\*\* (?:Joins|Quits)|\t(?:-->|<--)\t|--- Log opened", file.head)
    return bool(is_irc) and 2 * (said + notices) > len(lines)


def read(file: InputFile, is_private: bool = False) -> Iterator[Document]:
    day = "".join(re.findall(r"\d{4}-?\d\d-?\d\d", file.source)[-1:])  # ZNC keeps it in the file's name
    nicks = set()
    for number, line in enumerate(file.lines(), 1):
        found = compiled(_MESSAGE).match(line) or compiled(_WEECHAT).match(line)
        if not found:
            file.leave_out("notices", not line.isspace())
            day = re.sub(r" \d\d:\d\d:\d\d", "", new[1]) if (new := compiled(_DAY).match(line)) else day
        elif not (is_private and file.withholds()):
            time, nick = found.groups()
            nicks.add(nick)
            text = line[found.end() :].strip()
            addressed, _, rest = text.partition(": ")  # IRC's way to mention someone
            text = rest if addressed in nicks and rest and file.reading.markup != "none" else text
            yield file.document(text, number, nick, time=f"{day} {time}".strip(), thread="all")


def owned(folder: Folder) -> list[str]:
    """A client's own folder of logs. Those that are not named for a #channel are private talks."""
    if not any(map(recognises, [*folder.files(_CHANNEL_LOG), *islice(folder.files(f"{_CHANNEL_LOG}/.*"), 3)])):
        return []
    inside = {
        name: entry.all_files() if isinstance(entry, Folder) else [entry] for name, entry in folder.entries.items()
    }
    return [name for name, files in inside.items() if any(map(recognises, islice(files, 3)))]


def read_folder(folder: Folder) -> Iterator[tuple[InputFile, Iterator[Document]]]:
    return ((file, read(file, "#" not in file.source)) for file in folder.all_files() if recognises(file))
