"""The two prompts at a terminal: typing with suggestions, and a conversation."""

from collections.abc import Iterator
from functools import lru_cache

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import AfterInput

from markov_nlp.cli.terminal import note
from markov_nlp.model import Model
from markov_nlp.prediction import Suggestion

_FAINT = "fg:ansibrightblack"


class _Suggestions:
    """What could be typed next at the cursor, and which of those Tab would accept."""

    def __init__(self, model: Model, k: int) -> None:
        self._after = lru_cache(1)(lambda text: model.suggest(text, k))
        self._chosen = 0
        keys = KeyBindings()
        keys.add("tab")(self._accept)
        keys.add("s-tab")(self._choose_next)
        self.session: PromptSession[str] = PromptSession(
            "> ", key_bindings=keys, bottom_toolbar=self._toolbar, input_processors=[AfterInput(self._preview, _FAINT)]
        )
        self.session.default_buffer.on_cursor_position_changed += lambda _: self.reset()

    def reset(self) -> None:
        self._chosen = 0
        self._after.cache_clear()

    @property
    def _offered(self) -> list[Suggestion]:
        return self._after(self.session.default_buffer.document.text_before_cursor)

    @property
    def _choice(self) -> Suggestion | None:
        offered = self._offered
        return offered[self._chosen % len(offered)] if offered else None

    def _accept(self, event: KeyPressEvent) -> None:
        if choice := self._choice:
            buffer = event.current_buffer
            buffer.document = Document(choice.completed + buffer.document.text_after_cursor, len(choice.completed))

    def _choose_next(self, _event: KeyPressEvent) -> None:
        self._chosen += 1

    def _preview(self) -> str:
        is_typing = self.session.default_buffer.document.is_cursor_at_the_end and not self.session.app.is_done
        choice = self._choice
        return (choice.append or f" → {choice.token}") if choice and is_typing else ""

    def _toolbar(self) -> FormattedText:
        offered = self._offered
        return FormattedText(
            ("noreverse bold" if at == self._chosen % len(offered) else "", f" {each.token} {each.probability:.0%} ")
            for at, each in enumerate(offered)
        )


def suggested_lines(model: Model, k: int, file: str | None) -> Iterator[str]:
    """Each line that is entered. What the caller has the model learn shows in the next."""
    note("Tab accepts a suggestion, Shift-Tab picks another, Enter learns the line, Ctrl-D ends.")
    note(_storage_notice(file))
    # Build the indexes now, so that the first key does not wait for them.
    model.suggest("あ" if model.settings.lang == "ja" else "a")
    suggestions = _Suggestions(model, k)
    for line in _entered(suggestions.session):
        yield line
        suggestions.reset()


def chat_lines(file: str | None) -> Iterator[str]:
    note(f"Say something. Ctrl-D ends. {_storage_notice(file)}")
    return _entered(PromptSession(FormattedText([("bold", "you> ")])))


def show_reply(text: str) -> None:
    print_formatted_text(FormattedText([("bold fg:ansicyan", "bot> "), ("", text.replace("\n", "\n     "))]))


def _storage_notice(file: str | None) -> str:
    return f"What you type is saved to {file} at the end." if file else "Nothing you type is saved."


def _entered(session: PromptSession[str]) -> Iterator[str]:
    while True:
        try:
            yield session.prompt()
        except EOFError:
            return
