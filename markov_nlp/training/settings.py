"""The options that decide how text becomes tokens. A model file keeps them."""

from collections.abc import Iterable
from dataclasses import dataclass

from markov_nlp.errors import BadTypeError, Option, check_choice
from markov_nlp.text.languages import normalize_lang
from markov_nlp.text.sentences import LINE_BREAKS


@dataclass(frozen=True)
class Settings:
    lang: str
    tokenizer: str
    """A backend's name, or a description such as `callable:str.split`."""
    user_dictionary: str | None = None
    """The text of the CSV file."""
    line_breaks: str = "auto"
    markup: str = "auto"
    keep_links: bool = False
    abbreviations: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "lang", normalize_lang(self.lang))
        if not (isinstance(self.tokenizer, str) and self.tokenizer and self.tokenizer.isprintable()):
            raise ValueError(f"tokenizer must be a name, not {self.tokenizer!r}")
        if not isinstance(self.user_dictionary, str | None):
            raise TypeError(f"user_dictionary must be a CSV file's text, not {type(self.user_dictionary).__name__}")
        if self.user_dictionary is not None and self.tokenizer != "janome":
            raise ValueError(
                f"a user dictionary works only with the janome tokenizer, not {self.tokenizer!r}; "
                "choose janome or leave the dictionary out"
            )
        object.__setattr__(self, "abbreviations", _checked_abbreviations(self.abbreviations))
        check_choice("line_breaks", self.line_breaks, LINE_BREAKS)
        check_choice("markup", self.markup, ("auto", "none"))
        if not isinstance(self.keep_links, bool):
            raise TypeError(f"keep_links must be True or False, not {self.keep_links!r}")


def _checked_abbreviations(given: object) -> tuple[str, ...]:
    words = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if not all(isinstance(word, str) for word in words):
        raise BadTypeError(Option("abbreviations"), f" must be words such as 'Rm.', not {given!r}")
    return tuple(sorted(set(words)))
