"""`predict`, `score` and `export`."""

from __future__ import annotations

from io import StringIO
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from markov_nlp.cli.options import Json, Keeping, Order, Output, Paths, Training, text_option
from markov_nlp.cli.terminal import input_lines, is_interactive, write_facts, write_lines
from markov_nlp.errors import InputError
from markov_nlp.views.escaping import to_json
from markov_nlp.views.labels import END, counted, item_label

if TYPE_CHECKING:
    from markov_nlp.prediction import Prediction, Score

_BLANK_SCORE = {"perplexity": None, "known_perplexity": None, "log_probability": None, "tokens": 0, "unknown": 0}


def predict(
    paths: Paths,
    *,
    text: Annotated[str | None, text_option(help="Predict what follows this, and exit.")] = None,
    k: Annotated[int, Option("-k", "--k", metavar="N", min=1, help="How many tokens to suggest.")] = 3,
    complete: Annotated[bool, Option("--complete", help="Finish the last word, instead of adding one.")] = False,
    json: Json = False,
    keeping: Keeping,
    order: Order = None,
    training: Training,
) -> None:
    """Suggest the next word, for --text or as you type.

    At the prompt, Tab accepts a suggestion, Enter teaches the model the line, and Ctrl-D ends.
    Piped lines get one line of suggestions each.

    Examples:
    markov-nlp predict novel.txt --text "I am" -k 5
    markov-nlp predict bot.markov --text "I am go" --complete --json
    markov-nlp predict bot.markov --save
    """
    from markov_nlp.cli.saving import file_to_keep, kept_at_exit, update_model
    from markov_nlp.cli.sources import Sources, check_without_text
    from markov_nlp.corpus import Corpus

    sources = Sources(paths, training)
    if text is None:
        check_without_text(paths)
    file = file_to_keep(keeping, paths, "model")
    model = sources.model(order)
    model.predict("a")  # loads the tokenizer, so that its errors come first
    sources.save_and_report(model, keeping.output)
    entered: list[Corpus] = []

    def learn(line: str) -> None:
        if len(corpus := model.encode(line)):
            entered.append(corpus)
            model.learn(corpus)

    def keep() -> None:
        if file and entered:
            update_model(file, model.settings, lambda saved: saved.learn(Corpus.concatenate(entered)))
            sources.report(f"Saved {counted(len(entered), 'line')} to {file}.")

    with kept_at_exit(keep):
        if text is None and not json and is_interactive():
            from markov_nlp.cli.interactive import suggested_lines

            for line in suggested_lines(model, k, file):
                learn(line)
            return
        for line in input_lines() if text is None else [text]:
            found = (model.complete if complete else model.predict)(line, k)
            if file:
                learn(line)
            write_lines(_prediction_lines(found, json=json, one_line=text is None))


def _prediction_lines(found: list[Prediction], *, json: bool, one_line: bool) -> list[str]:
    if json:
        return [to_json([prediction._asdict() for prediction in found])]
    if one_line:
        return ["\t".join(token for token, _ in found)]
    return [f"{token}\t{probability:.4g}" for token, probability in found]


def score(
    paths: Paths,
    *,
    text: Annotated[str | None, text_option(help="The text to score.")] = None,
    file: Annotated[str | None, Option(metavar="PATH", help="Or a file, folder or archive of it, or -.")] = None,
    lines: Annotated[bool, Option("--lines", help="Write one perplexity for each line, blank ones too.")] = False,
    fragment: Annotated[bool, Option("--fragment", help="Score a piece, with no sentence start or end.")] = False,
    tokens: Annotated[bool, Option("--tokens", help="Also show each token's surprisal in bits.")] = False,
    json: Json = False,
    order: Order = None,
    training: Training,
) -> None:
    """Measure how well a model predicts a text. A lower perplexity is a better fit.

    Examples:
    markov-nlp score novel.txt --text "The rain had stopped." --tokens
    markov-nlp score bot.markov --file unseen.txt --json
    markov-nlp score bot.markov --file posts.txt --lines
    """
    from markov_nlp.cli.sources import Sources
    from markov_nlp.prediction import score_lines
    from markov_nlp.reading import check_paths, decoded_lines, read_text

    if (text is None) == (file is None):
        raise InputError("say what to score with either --text or --file")
    if file == "-" and "-" in paths:
        raise InputError("standard input cannot be both a SOURCE and --file; name a file for one of them")
    if lines and tokens and not json:
        raise InputError("the tokens of a line do not fit on one line; add --json, or leave out --tokens")
    if file is not None:
        check_paths(file)  # a mistyped name should not wait for the training
    sources = Sources(paths, training)
    model = sources.model(order)
    if lines:
        given = StringIO(text, newline=None) if file is None else decoded_lines(file, encoding=training.encoding)
        results = score_lines(model.predictor, model.analyzer, given, fragment=fragment, workers=training.workers)
        write_lines(to_json(_facts(each, tokens)) if json else _perplexity(each) for each in results)
        sources.report()
        return
    if file is not None:
        text = read_text(file, encoding=training.encoding, field=training.field, markup=model.settings.markup)
    result = model.score(text or "", fragment=fragment)
    sources.report()
    if json:
        write_lines([to_json(_facts(result, tokens))])
        return
    write_facts(_facts(result, False))
    if tokens:
        write_lines(["", " bits  token", *_surprisal_lines(result)])


def _perplexity(result: Score | None) -> str:
    return f"{result.perplexity:.2f}" if result else ""


def _facts(result: Score | None, with_tokens: bool) -> dict[str, Any]:
    """A blank line has the same keys as any other."""
    facts = {name: getattr(result, name, blank) for name, blank in _BLANK_SCORE.items()}
    if with_tokens:
        facts["surprisals"] = [each._asdict() for each in result.surprisals] if result else []
    return facts


def _surprisal_lines(result: Score) -> list[str]:
    return [
        f"{bits:5.2f}  {item_label(token or END)}{'' if known else '  (unknown)'}"
        for token, bits, known in result.surprisals
    ]


def export(paths: Paths, *, output: Output, order: Order = None, training: Training) -> None:
    """Write the language model as an ARPA file, for KenLM and other tools.

    Examples:
    markov-nlp export novel.txt -o novel.arpa
    markov-nlp export bot.markov -o bot.arpa --order 4
    """
    from markov_nlp import storage
    from markov_nlp.cli.saving import check_not_source
    from markov_nlp.cli.sources import Sources
    from markov_nlp.prediction import ARPA_START

    if output == "-":
        raise InputError("an ARPA file cannot go to standard output; give -o a file name")
    check_not_source(output, paths, "choose another name")
    storage.check_writable(output, "ARPA file", ARPA_START)
    sources = Sources(paths, training)
    sources.model(order).save_arpa(output)
    sources.report(f"Saved {output}.")
