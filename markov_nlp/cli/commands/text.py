"""`generate` and `tokenize`."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from typer import Option

from markov_nlp.cli.options import (
    ExcludeFiles,
    Json,
    OptionalPaths,
    Order,
    Paths,
    Seed,
    Texts,
    Training,
    history_option,
    text_option,
)
from markov_nlp.cli.steering import Steering
from markov_nlp.cli.terminal import write_lines
from markov_nlp.errors import InputError
from markov_nlp.views.escaping import to_json


def generate(
    paths: Paths,
    *,
    n: Annotated[int, Option("-n", metavar="N", help="How many lines to write.")] = 1,
    seed: Seed = None,
    steering: Steering,
    exclude_files: ExcludeFiles = None,
    history: Annotated[str | None, history_option("--history")] = None,
    order: Order = None,
    training: Training,
) -> None:
    """Write new sentences, one a line.

    Examples:
    markov-nlp generate novel.txt -n 5
    markov-nlp generate bot.markov --contains tea --max-chars 140
    cat posts.txt | markov-nlp generate - --start 今日は --seed 1
    """
    from markov_nlp.cli.line_files import banned_phrases, check_history, unposted
    from markov_nlp.cli.sources import Sources
    from markov_nlp.generation import Controls
    from markov_nlp.generation.generator import MOST_AT_ONCE
    from markov_nlp.reading import clean_text

    if not 0 <= n <= MOST_AT_ONCE:
        raise InputError(f"-n must be from 0 to {MOST_AT_ONCE:,}, not {n}")
    controls: Any = asdict(steering)
    # The start is written out as it was given, so it must be one clean line.
    controls["start"] = clean_text(steering.start or "", "none").replace("\n", " ")
    controls["exclude"] = [*(steering.exclude or ()), *banned_phrases(exclude_files)]
    check_history(history, paths)
    Controls.parse(controls)  # a mistake should not wait for the training
    sources = Sources(paths, training)
    model = sources.model(order)
    lines = unposted(
        history, lambda posted: model.generate_many(n, seed=seed, **controls | ({"avoid": posted} if posted else {}))
    )
    sources.report()
    write_lines(lines)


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
