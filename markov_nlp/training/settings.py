"""The options that decide how text becomes tokens. A model file keeps them."""

from dataclasses import dataclass

from markov_nlp.errors import check_choice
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
        check_choice("line_breaks", self.line_breaks, LINE_BREAKS)
        check_choice("markup", self.markup, ("auto", "none"))
        if not isinstance(self.keep_links, bool):
            raise TypeError(f"keep_links must be True or False, not {self.keep_links!r}")
