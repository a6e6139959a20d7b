"""`chat`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, cast

from typer import Option

import markov_nlp
from markov_nlp.cli.options import (
    ExcludeFiles,
    Keeping,
    Order,
    Paths,
    Seed,
    Speaker,
    Training,
    history_option,
    text_option,
)
from markov_nlp.cli.terminal import input_lines, is_interactive, note, write_lines
from markov_nlp.views.labels import counted

if TYPE_CHECKING:
    from markov_nlp.chat import Answer, Step
    from markov_nlp.chat.bot import ReplyOptions

_MOST_SHOWN = 5


def chat(
    paths: Paths,
    *,
    text: Annotated[str | None, text_option(help="Answer this, and exit.")] = None,
    history: Annotated[list[str] | None, text_option(help="An earlier turn, oldest first. Repeatable.")] = None,
    speaker: Speaker = None,
    temperature: Annotated[float, Option(metavar="T", help="0 is the likeliest reply; above it, replies vary.")] = 0,
    follow: Annotated[int, Option(metavar="N", min=1, help="Turns to walk on for each reply.")] = 1,
    compose: Annotated[bool, Option("--compose", help="Always make up a new sentence.")] = False,
    explain: Annotated[bool, Option("--explain", help="Show the key that matched, and the candidates.")] = False,
    fluent: Annotated[bool, Option(help="Favour made-up sentences that read well.", rich_help_panel="Controls")] = True,
    exclude: Annotated[
        list[str] | None,
        text_option(help="A word or phrase that no reply holds. Repeatable.", rich_help_panel="Controls"),
    ] = None,
    exclude_files: ExcludeFiles = None,
    posted: Annotated[str | None, history_option()] = None,
    seed: Seed = None,
    keeping: Keeping,
    order: Order = None,
    training: Training,
) -> None:
    """Talk with a bot that learned from dialogues or prose.

    It reads chat exports, `Speaker: text` transcripts, JSON Lines of messages, two-column tables and plain prose.
    Ctrl-D ends the conversation, which is stored only with --save. Piped lines get one line in reply each.

    Examples:
    markov-nlp chat shop.txt --speaker Clerk
    markov-nlp chat shop.txt --text "Hello!" --explain
    markov-nlp chat shop.txt -o shop.markov --save
    """
    from markov_nlp import storage
    from markov_nlp.chat.memory import LONGEST_KEY
    from markov_nlp.cli.dialogues import DialogueSources
    from markov_nlp.cli.line_files import banned_phrases, check_history, unposted
    from markov_nlp.cli.saving import file_to_keep, kept_at_exit
    from markov_nlp.cli.sources import check_without_text
    from markov_nlp.generation import Controls

    # A mistake should not wait for the first line.
    banned = Controls.parse(
        {"temperature": temperature, "exclude": [*(exclude or ()), *banned_phrases(exclude_files)]}
    ).exclude
    check_history(posted, paths)
    sources = DialogueSources(paths, training)
    if text is None:
        check_without_text(paths)
    file = file_to_keep(keeping, paths, "chatbot")
    bot = sources.chatbot(order, speaker)
    sources.save_and_report(bot, keeping.output)
    turns = list(history or ())
    talk: list[str | Answer] = []

    def respond(line: str, avoid: set[str]) -> list[str]:
        # One seed for every turn would make the same choice each time.
        turn_seed = f"{seed} {len(talk)}" if talk and seed is not None else seed
        controls: ReplyOptions = {"fluent": fluent, "exclude": banned, "avoid": avoid}
        answer = bot.explain(line, turns[-LONGEST_KEY:], turn_seed, temperature, follow, compose=compose, **controls)
        turns.extend([line, *(step.text for step in answer.steps)])
        talk.extend([line, answer])
        return [answer.text]

    def keep() -> None:
        if file and talk:
            with storage.locked(file):
                saved = markov_nlp.Chatbot.load(file)
                before = saved.counts["turns"]
                saved.learn([talk])
                saved.save(file)
            use = f"The bot speaks only as {saved.speaker}, so it will not" if saved.speaker else "The bot may now"
            sources.report(f"Saved {counted(saved.counts['turns'] - before, 'turn')} to {file}. {use} say your lines.")

    if is_conversation := text is None and is_interactive():
        from markov_nlp.cli import interactive
    lines = interactive.chat_lines(file) if is_conversation else input_lines() if text is None else [text]
    with kept_at_exit(keep):
        for line in lines:
            unposted(posted, partial(respond, line))
            answer = cast("Answer", talk[-1])
            if is_conversation:
                interactive.show_reply(answer.text)
            else:
                write_lines([" ".join(answer.text.splitlines()) if text is None else answer.text])
            for step in answer.steps if explain else ():
                for reason in _reasons(step):
                    note(f"  {reason}")


def _reasons(step: Step) -> Iterator[str]:
    match step.method:
        case "known":
            yield "known key: " + " → ".join(step.key)
        case "nearest":
            yield f"unknown key; borrowed from the nearest {counted(len(step.neighbours), 'key')}:"
            yield from (f"  {similarity:4.2f}  {key}" for key, similarity in step.neighbours[:_MOST_SHOWN])
        case "composed":
            yield f"composed around: {step.word}" if step.word else "composed freely: no word was known"
        case "random":
            yield "a reply at random: no key was near, and no word was known"
    if step.candidates:
        yield f"{counted(len(step.candidates), 'candidate')}:"
        yield from (f"  {probability:4.0%}  {follow}" for follow, probability in step.candidates[:_MOST_SHOWN])
