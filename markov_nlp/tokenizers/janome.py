"""Janome, the default for Japanese."""

import json
import os
import sys
from copy import copy
from functools import cache, lru_cache
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType
from typing import Any

from markov_nlp.tokenizers.ipadic import Analysed, Engine, with_features
from markov_nlp.tokenizers.janome_dictionary import SystemDictionary, UserDictionary
from markov_nlp.tokenizers.user_dictionary import Entry

_WINDOW = 500  # from here on Janome looks for a place to cut
_REMEMBERED_SENTENCES = 4096  # posts and chats repeat themselves, and typed text is read again at every key


def load(user_entries: list[Entry]) -> Engine:
    tokenize = create_tokenizer(user_entries).tokenize

    @lru_cache(maxsize=_REMEMBERED_SENTENCES)
    def spaced(text: str) -> str:
        return " ".join(tokenize(text, wakati=True))

    def analysed(text: str) -> list[Analysed]:
        return [
            with_features(
                each.surface, each.part_of_speech, each.infl_type, each.infl_form, each.base_form, each.reading
            )
            for each in tokenize(text)
        ]

    return Engine(spaced, analysed, _WINDOW, {entry[0] for entry in user_entries})


def create_tokenizer(user_entries: list[Entry]) -> Any:
    """Janome's own tokenizer, on dictionaries that are faster and that threads can share."""
    tokenizer = copy(_system_tokenizer())
    tokenizer.user_dic = UserDictionary(user_entries) if user_entries else None
    return tokenizer


@cache
def _system_tokenizer() -> Any:
    _preload_tables()
    from janome.tokenizer import Tokenizer

    tokenizer: Any = Tokenizer()
    tokenizer.sys_dic = SystemDictionary(tokenizer.sys_dic, tokenizer.matcher)
    return tokenizer


def _preload_tables() -> None:
    """Where Python would compile Janome's tables on every run, at 900 MB, read them as the JSON they are."""
    import janome

    folder = Path(janome.__file__).with_name("sysdic")
    if os.access(folder, os.W_OK) and not sys.dont_write_bytecode:
        return
    for source in [*folder.glob("connections?.py"), *folder.glob("entries_*_idx.py")]:
        name = f"janome.sysdic.{source.stem}"
        if name not in sys.modules and not Path(cache_from_source(source)).exists():
            module = ModuleType(name)
            vars(module)["DATA"] = json.loads(source.read_bytes().removeprefix(b"DATA=").replace(b",]", b"]"))
            sys.modules[name] = module
