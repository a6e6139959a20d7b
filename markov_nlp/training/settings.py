"""The options that decide how text becomes tokens. A model file keeps them."""

from dataclasses import dataclass

from markov_nlp.errors import BadTypeError, BadValueError, Option, check_choice, check_flag
from markov_nlp.text.languages import normalize_lang
from markov_nlp.text.sentences import LINE_BREAKS, check_abbreviations
from markov_nlp.tokenizers import Routes
from markov_nlp.tokenizers.backends import JAPANESE_BACKENDS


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
        object.__setattr__(self, "abbreviations", check_abbreviations(self.abbreviations))
        if not (isinstance(self.tokenizer, str) and self.tokenizer and self.tokenizer.isprintable()):
            raise BadValueError(Option("tokenizer"), f" must be a name, not {self.tokenizer!r}")
        if not isinstance(self.user_dictionary, str | None):
            raise BadTypeError(Option("user_dictionary"), " must be a CSV file's text")
        if self.user_dictionary is not None and self.tokenizer not in JAPANESE_BACKENDS:
            remedy = "; choose janome or mecab, or leave the dictionary out"
            raise BadValueError(
                Option("user_dictionary"), " does not work with ", Option("tokenizer", self.tokenizer), remedy
            )
        check_choice("line_breaks", self.line_breaks, LINE_BREAKS)
        check_choice("markup", self.markup, ("auto", "none"))
        check_flag("keep_links", self.keep_links)

    @property
    def routes(self) -> Routes:
        """Which backend gets which script."""
        return Routes.of(self.tokenizer, self.lang, self.user_dictionary)
