"""A model that markovify saved with `to_json`: the sentences that it kept."""

import json
import re
from collections.abc import Iterator

from markov_nlp.errors import InputError
from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import json_values
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.scripts import join_texts

_START = r'\s*+"?(?:\{\s*+\\?"(?:state_size|chain|parsed_sentences)\\?"|[\[\s]++\\?"___BEGIN__)'
_SPLIT_OFF = r" (?=[.,!?;:)]|n['’]t\b|['’](?:s|m|d|ll|re|ve)\b)|(?<=\() "


def recognises(file: InputFile) -> bool:
    return bool(re.match(_START, file.head)) and ("___BEGIN__" in file.head or '"parsed_sentences"' in file.head)


def read(file: InputFile) -> Iterator[Document]:
    _, saved = next(json_values.records(file))
    if isinstance(saved, str):  # `json.dump(model.to_json(), file)` encodes it twice
        saved = json.loads(saved)
    sentences = saved.get("parsed_sentences") if isinstance(saved, dict) else None
    if sentences is None:
        raise InputError(
            f"{file.name} is a markovify chain without its text; "
            "save a markovify.Text that was made with retain_original=True, or give the text itself"
        )
    # markovify's recipe for parts of speech writes each word as `word::TAG`.
    is_tagged = all("::" in word for words in sentences for word in words)
    for number, words in enumerate(sentences, 1):
        text = join_texts(word.rpartition("::")[0] for word in words) if is_tagged else join_texts(words)
        yield file.document(re.sub(_SPLIT_OFF, "", text) if is_tagged else text, number)
