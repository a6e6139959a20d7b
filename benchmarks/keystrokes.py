"""Keystrokes saved by three suggestions on held-out messages, beside a word-frequency list.

    python benchmarks/keystrokes.py TRAINING HELD_OUT [TRAINING HELD_OUT ...] [--messages 1000]

A simulated typist makes no slips, and takes a word with one key as soon as it is offered exactly as wanted.
Spaces are always typed. Japanese is typed in kana, one key each, and one more key converts a word.
The list offers its three commonest words that begin with the keys so far, and is told where each word starts.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import jaconv
from processes import print_heading, print_row

from markov_nlp import Model
from markov_nlp.reading import read_documents
from markov_nlp.training.morphology import morphemes

OFFERED = 3


class Word(NamedTuple):
    space: str
    text: str
    keys: str

    @property
    def cost(self) -> int:
        return len(self.keys) + (self.keys != self.text)


Offers = Callable[[str, str], list[str]]
"""From the text before a word and its keys so far, to the whole texts on offer."""


def words_of(message: str, model: Model) -> list[Word]:
    if model.settings.lang != "ja":
        return [Word(space, text, text) for space, text in re.findall(r"(\s*)(\w+(?:['’]\w+)*|\S)", message)]
    return [
        Word(each.space, each.text, jaconv.kata2hira(each.reading or each.text) if each.text.isalpha() else each.text)
        for each in morphemes(message, model.settings)
    ]


def keystrokes(words: list[Word], offers: Offers) -> int:
    done, total = "", 0
    for word in words:
        done += word.space
        taken = (typed + 1 for typed in range(word.cost - 1) if done + word.text in offers(done, word.keys[:typed]))
        total += len(word.space) + next(taken, word.cost)
        done += word.text
    return total


def from_model(model: Model, done: str, keys: str) -> list[str]:
    return [each.completed for each in model.suggest(done + keys, OFFERED)]


def frequency_list(messages: list[list[Word]]) -> Offers:
    """Like the model, it ignores case, keeps a typed capital, and does not offer what is typed already."""
    by_prefix = defaultdict(list)
    for (text, keys), _ in Counter((word.text, word.keys) for words in messages for word in words).most_common():
        for typed in range(len(keys) + (keys != text)):
            listed = by_prefix[keys[:typed].lower()]
            if len(listed) < OFFERED and text.lower() not in map(str.lower, listed):
                listed.append(text)

    def offers(done: str, keys: str) -> list[str]:
        return [done + (each[0].upper() + each[1:] if keys[:1].isupper() else each) for each in by_prefix[keys.lower()]]

    return offers


def messages_in(path: str) -> list[str]:
    return [line for document in read_documents(path) for line in document.text.splitlines() if line.strip()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--messages", type=int, default=1000, help="the most to type, evenly spaced")
    parser.add_argument("--japanese-tokenizer", default="mecab")
    options = parser.parse_args()
    print_heading("text", "messages learned", "messages typed", "keys unaided", "saved by `suggest`", "by the list")
    for training, held_out in zip(options.paths[::2], options.paths[1::2], strict=True):
        learned, unseen = messages_in(training), messages_in(held_out)
        is_japanese = Model.train(learned[:100], tokenizer="char").settings.lang == "ja"
        model = Model.train(learned, tokenizer=options.japanese_tokenizer if is_japanese else None)
        typed = [words_of(each, model) for each in unseen[:: -(-len(unseen) // options.messages)]]
        keyboards = [lambda *_: [], partial(from_model, model), frequency_list([words_of(m, model) for m in learned])]
        unaided, *aided = (sum(keystrokes(words, offers) for words in typed) for offers in keyboards)
        counts = (f"{count:,}" for count in (len(learned), len(typed), unaided))
        print_row(model.settings.lang, *counts, *(f"{1 - keys / unaided:.1%}" for keys in aided))


if __name__ == "__main__":
    main()
