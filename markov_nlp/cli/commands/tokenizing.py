"""`tokenize`."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from markov_nlp.cli.options import (
    Json,
    OptionalPaths,
    Texts,
    Training,
    text_option,
)
from markov_nlp.cli.terminal import write_lines
from markov_nlp.errors import InputError
from markov_nlp.views.escaping import to_json


def tokenize(
    paths: OptionalPaths = None,
    *,
    texts: Texts = None,
    drop_links: Annotated[bool, Option("--drop-links", help="Leave links out, as training does.")] = False,
    separator: Annotated[
        str, text_option(help="What goes between tokens: a space by default.", show_default=False)
    ] = " ",
    json: Json = False,
    training: Training,
) -> None:
    """Show the tokens of each sentence, one sentence a line.

    Examples:
    markov-nlp tokenize novel.txt
    markov-nlp tokenize --text すもももももももものうち --separator /
    markov-nlp tokenize bot.markov --json
    """
    from markov_nlp.cli.sources import Sources, is_saved

    if drop_links and training.keep_links:
        raise InputError("--drop-links and --keep-links contradict each other; give one")
    if drop_links or not any(map(is_saved, paths or ())):
        training = replace(training, keep_links=not drop_links)
    sources = Sources(paths, training, texts)
    corpus = sources.model().corpus
    sources.report()
    spans = zip(corpus.starts.data, corpus.ends.data, strict=True)
    words, ids = corpus.words, corpus.ids.data
    sentences = ([words[word] for word in ids[start:end]] for start, end in spans)
    write_lines(map(to_json if json else separator.join, sentences))
