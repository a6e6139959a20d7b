"""Sentences and verse, each coloured by the sentences that it came from."""

import re
from typing import Any

import gradio as gr

from markov_nlp.web.form_binding import Form, filled, results
from markov_nlp.web.workspace import Workspace

_MOST_LINES = 20


def add_sentences(form: Form) -> None:
    say = form.page.say
    with gr.Row():
        form.line("start")
        form.line("contains", placeholder=say("commas"))
        form.line("max_chars")
    with gr.Accordion(say("more"), open=False, elem_id="more"):
        with gr.Row():
            form.line("end")
            form.line("exclude", placeholder=say("commas"))
            form.line("min_chars")
        with gr.Row():
            form.field("n", gr.Slider, minimum=1, maximum=_MOST_LINES, step=1, value=5)
            form.field("sentences", gr.Slider, minimum=1, maximum=10, step=1, value=1)
            form.field("temperature", gr.Slider, minimum=0, maximum=3, step=0.1, value=1)
        with gr.Row():
            form.field("novelty", gr.Dropdown, choices=say.choices("novelty", ("prefer", "require", "off")))
            form.line("seed")
            form.field("fluent", gr.Checkbox, value=True)
    button = gr.Button(say("generate_button"), variant="primary")
    form.alert()
    lines = results("lines", say.html.hint(say("generate_hint")))

    def generate(workspace: Workspace, n: int, **fields: Any) -> dict[Any, str]:
        texts = workspace.model.generate_many(n, **_controls(fields))
        return {lines: say.html.cards([workspace.model.trace(text) for text in texts])}

    form.bind([button.click, *form.entered, form.page.workspace.change], generate, [lines], busy=lines)


def add_verse(form: Form) -> None:
    say = form.page.say
    with gr.Row():
        form.field("form", gr.Radio, choices=say.choices("form", ("haiku", "tanka")), value="haiku")
        form.line("counts", placeholder=say("counts_example"))
    with gr.Row():
        form.line("contains", placeholder=say("commas"))
        form.line("rhyme", placeholder=say("rhyme_example"))
        form.line("acrostic", placeholder=say("acrostic_example"))
    button = gr.Button(say("verse_button"), variant="primary")
    form.alert()
    poem = results("poem", say.html.hint(say("verse_hint")))

    def write(workspace: Workspace, form: str, counts: str, **fields: Any) -> dict[Any, str]:
        beats = [int(number) for number in re.findall(r"\d+", counts)]
        lines = workspace.model.verse(beats or counts.strip() or form, **_controls(fields))
        return {poem: say.html.cards([workspace.model.trace("\n".join(lines))])}

    form.bind([button.click, *form.entered], write, [poem], busy=poem)


def _controls(fields: dict[str, Any]) -> dict[str, Any]:
    """What should be a number but is not goes on as text, for the model to refuse."""
    controls = filled(fields)
    for name in controls.keys() & {"contains", "exclude"}:
        controls[name] = re.split("[,，、]", controls[name])
    for name in controls.keys() & {"min_chars", "max_chars", "seed"}:
        if controls[name].isdecimal():
            controls[name] = int(controls[name])
    return controls
