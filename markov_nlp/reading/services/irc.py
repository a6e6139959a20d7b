"""IRC logs, as irssi, ZNC, WeeChat and their like write them."""

import re
from collections.abc import Iterator

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.patterns import compiled

_TIME = r"(?:[\d./-]{8,10}[ T]|\w{3} \d\d )?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]|Z|[+-]\d\d:?\d\d)?"
_NICK = r"[ \xa0~&@%+]?([\w\[\]\\`^{|}][\w\[\]\\`^{|}.-]*)"
_MESSAGE = rf"\[?({_TIME})\]?\s*<{_NICK}(?::#[^\s>]+)?>(?:\s|$)"
_WEECHAT = rf"(\d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d)\t{_NICK}\t"
_ENTRY = rf"--- |\[?{_TIME}"
_COMING_AND_GOING = r"\d\]?\s+(?:-!- |\*\*\* |(?:-->|<--)\t)|:\d\d\] \* |(?m:^--- Log opened)"
_DAY = r"--- (?:Log opened|Day changed) (.*)"


def recognises(file: InputFile) -> bool:
    if file.suffix in (".csv", ".tsv", ".weechatlog"):
        return file.suffix == ".weechatlog"
    lines = [line for line in file.head.split("\n", 30)[:30] if line.strip()]
    if 2 * sum(bool(compiled(_ENTRY).match(line)) for line in lines) <= len(lines):
        return False
    # A list of times is no log: someone must speak, or come and go.
    is_spoken = any(map(compiled(f"{_MESSAGE}|{_WEECHAT}[^\t]*$").match, lines))
    return is_spoken or bool(compiled(_COMING_AND_GOING).search(file.head))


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
    if not any(recognises(file) for file in folder.all_files() if "#" in file.source):
        return []
    inside = {
        name: [*entry.all_files()] if isinstance(entry, Folder) else [entry] for name, entry in folder.entries.items()
    }
    return [
        name
        for name, files in inside.items()
        if all(file.suffix == ".log" or recognises(file) or not file.start for file in files)
        and any(map(recognises, files))
    ]


def read_folder(folder: Folder) -> FileDocuments:
    return ((file, read(file, "#" not in file.source)) for file in folder.all_files() if recognises(file))
