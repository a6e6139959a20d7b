"""SubRip, WebVTT and SubStation subtitles: what is said, with a sentence that spans cues made whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats.html_text import html_text
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.punctuation import CLOSERS, TERMINATORS
from markov_nlp.text.scripts import space_between

_STARTS = {
    "vtt": r"\s*WEBVTT\b",
    "srt": r"\s*(?:\d+\s*\n)?\d+:\d\d:\d\d[,.]\d+ *--> *\d",
    "ass": r"\s*\[Script Info\]",
}
_VTT_CUE = r"(?m)^.*-->.*(?:\n.+)*"
_WORD_TIME = r"<[\d:]+\.\d{3}>"
_VOICE = r"<v(?:\.[^\s>]*)? +([^<>]+)>"
_NEW_TURN = r"[-–‐](?!-) *|>>+ *"
_CAPITALS_LABEL, _ANY_LABEL = r"([A-Z][A-Z\d .'-]{1,24}): +", r"([^:.!?]{1,40}): +"
_SOUND = r"\[[^][]*\]|^[(（][^()（）]*[)）]|\([A-Z ]+\)|[♪♫♬]+[～〜]?"
_LONGEST_PAUSE = 3_000  # milliseconds, inside a sentence
_LONGEST_TURN = 500  # characters


@dataclass
class _Line:
    cue: int
    text: str
    speaker: str | None
    opens_turn: bool
    pause: int


def recognises(file: InputFile) -> bool:
    return _kind(file) is not None


def read(file: InputFile) -> Iterator[Document]:
    lines = list(_lines(file))
    # Automatic captions and most Japanese ones have no full stops. There, each cue stands alone.
    is_punctuated = 5 * sum(_is_finished(line.text) for line in lines) >= len(lines)
    turns: list[_Line] = []
    for previous, line in zip([None, *lines], lines, strict=False):
        if previous and not line.opens_turn and _goes_on(turns[-1].text, line, line.cue == previous.cue, is_punctuated):
            head, tail = turns[-1].text, line.text
            if tail.startswith(("...", "…")):  # both sides of the cut are marked
                head, tail = head.rstrip(".…"), tail.lstrip(".… ")
            turns[-1].text = head + space_between(head, tail) + tail
        else:
            turns.append(line)
    return (file.document(turn.text, turn.cue, turn.speaker, thread="subtitles") for turn in turns)


def _kind(file: InputFile) -> str | None:
    return next((kind for kind, start in _STARTS.items() if re.match(start, file.head)), None)


def _lines(file: InputFile) -> Iterator[_Line]:
    from pysubs2 import SSAFile

    text, kind = file.text(), _kind(file)
    text, word_times = re.subn(_WORD_TIME, "", text)
    if kind == "vtt":  # pysubs2 takes notes and the names of cues for text, and two word times for a new cue
        text = "\n\n".join(re.findall(_VTT_CUE, text))
    cues = [cue for cue in SSAFile.from_string(text, format_=kind, keep_html_tags=True) if cue.is_text]
    is_labelled = sum(bool(re.match(_ANY_LABEL, cue.text)) for cue in cues) > max(1, 0.8 * len(cues))  # a meeting
    last_text, last_speaker, last_end = "", None, 0
    for number, cue in enumerate(cues, 1):
        speaker = cue.name or None
        for written in cue.plaintext.split("\n"):
            said, named, has_dash = _speech(written, _ANY_LABEL if is_labelled else _CAPITALS_LABEL)
            speaker = named or (None if has_dash else speaker)
            if said and not (word_times and said == last_text):  # rolling captions show each line again
                opens_turn = has_dash or speaker not in (None, last_speaker)
                yield _Line(number, said, speaker, opens_turn, cue.start - last_end)
                last_text, last_speaker, last_end = said, speaker, cue.end


def _speech(written: str, label: str) -> tuple[str, str | None, bool]:
    """A line's words, its speaker if it names one, and whether a dash opens it."""
    voice = re.search(_VOICE, written)
    text = (html_text(written) if "<" in written or "&" in written else written).strip()
    dash = re.match(_NEW_TURN, text)
    text = text[dash.end() :] if dash else text
    named = re.match(label, text)
    text = re.sub(_SOUND, "", text[named.end() :] if named else text)
    speaker = voice or named
    return " ".join(filter(None, text.strip().split(" "))), speaker[1] if speaker else None, bool(dash)


def _goes_on(head: str, line: _Line, in_same_cue: bool, is_punctuated: bool) -> bool:
    if len(head) > _LONGEST_TURN:
        return False
    is_open = not _is_finished(head) or (head.endswith(("...", "…")) and line.text.lstrip(".… ")[:1].islower())
    return in_same_cue or (is_punctuated and is_open and line.pause <= _LONGEST_PAUSE)


def _is_finished(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith((*TERMINATORS, "--", "—"))
