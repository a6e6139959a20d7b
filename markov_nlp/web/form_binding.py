"""Fields, the call that they feed, and its error beside the field that caused it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gradio as gr

from markov_nlp.errors import Explained
from markov_nlp.web.wording import Wording

_ON_LOAD = Path(__file__).with_name("results.js").read_text("utf-8")


@dataclass(frozen=True)
class Page:
    """What every panel shares."""

    say: Wording
    uploads: Path
    workspace: gr.State
    open_tab: gr.State


def results(name: str, value: str = "") -> gr.HTML:
    """A place for a fragment. Pressing a button in it that has `data-pick` is its `select` event."""
    return gr.HTML(value, elem_id=name, js_on_load=_ON_LOAD, apply_default_css=False, elem_classes="results")


def filled(fields: dict[str, Any]) -> dict[str, Any]:
    """An empty field means the default."""
    values = {name: value.strip() if isinstance(value, str) else value for name, value in fields.items()}
    return {name: value for name, value in values.items() if value not in ("", None)}


class Form:
    def __init__(self, page: Page, name: str) -> None:
        self.page, self.name = page, name
        self.fields: dict[str, Any] = {}
        self._alerts: dict[str | None, gr.HTML] = {}

    def field(self, name: str, kind: Callable[..., Any], **settings: Any) -> Any:
        """A field for the option `name`, with room for an error below it."""
        with gr.Column(min_width=140, elem_classes="field", elem_id=f"{self.name}-{name}"):
            self.fields[name] = kind(label=self.page.say(name), interactive=True, **settings)
            self.alert(name)
        return self.fields[name]

    def line(self, name: str, **settings: Any) -> gr.Textbox:
        return self.field(name, gr.Textbox, value="", max_lines=1, **settings)

    def alert(self, name: str | None = None) -> None:
        """Without a name, the place for errors that no one field caused."""
        self._alerts[name] = gr.HTML(js_on_load=None, apply_default_css=False, elem_classes="alerts")

    @property
    def entered(self) -> list[Any]:
        """The events of pressing Enter in a field."""
        return [field.submit for field in self.fields.values() if hasattr(field, "submit")]

    def bind(
        self,
        triggers: Sequence[Any],
        action: Callable[..., dict[Any, Any]],
        outputs: Sequence[Any],
        *,
        needs_model: bool = True,
        busy: Any = None,
    ) -> None:
        """Call `action(workspace, **fields)`, which returns new values by output. An error keeps what was typed.

        A button in `results` also gives its `data-pick`, as `picked`. Progress shows over `busy`.
        A change of the workspace or of the open tab calls the action only while this form's tab is open.
        """
        page, inputs = self.page, {self.page.workspace, self.page.open_tab, *self.fields.values()}

        def run(given: dict[Any, Any], event: gr.EventData) -> dict[Any, Any]:
            workspace, cleared = given[page.workspace], dict.fromkeys(self._alerts.values(), "")
            is_refresh = event.target in (page.workspace, page.open_tab)
            if is_refresh and not (workspace and given[page.open_tab] == self.name):
                return cleared
            if needs_model and not workspace:
                return cleared | {self._alerts[None]: page.say.html.alert(page.say("no_model"))}
            values = {name: given[field] for name, field in self.fields.items()}
            if isinstance(event.target, gr.HTML):
                values["picked"] = event.picked
            try:
                return cleared | action(workspace, **values)
            except (Explained, OSError, ValueError) as error:
                outdated = {output: "" for output in outputs if is_refresh and isinstance(output, gr.HTML)}
                return cleared | outdated | self._explain(error)

        gr.on(
            list(triggers),
            run,
            inputs,
            [*outputs, *self._alerts.values()],
            trigger_mode="always_last",
            show_progress="minimal" if busy else "hidden",
            show_progress_on=busy,
            concurrency_limit=None,
        )

    def _explain(self, error: Exception) -> dict[Any, str]:
        say = self.page.say
        causes = [name for name in getattr(error, "options", ()) if name in self._alerts]
        lead, alert = say(f"{self.name}_failed"), say.html.alert
        reasons = say.advice(error), say.explain(error)
        if not causes:
            return {self._alerts[None]: alert(lead, *reasons)}
        # The field may be folded away, so the usual place points to it.
        labels = say("and").join(say("quoted", label=say(name)) for name in causes)
        return {
            self._alerts[causes[0]]: alert("", *reasons),
            self._alerts[None]: alert(lead + say("check", labels=labels)),
        }
