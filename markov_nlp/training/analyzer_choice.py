"""From a user's options to an analyzer."""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any

from markov_nlp.text.languages import check_lang, detect_lang
from markov_nlp.tokenizers import Token, backends, custom, read_user_dictionary
from markov_nlp.training.analyzer import Analyzer
from markov_nlp.training.batches import put_back
from markov_nlp.training.settings import Settings

_PEEK_CHARS = 100_000


def choose_analyzer(
    documents: Iterable[str],
    *,
    lang: str | None = None,
    tokenizer: Any = None,
    user_dictionary: str | PathLike[str] | None = None,
    **options: Any,
) -> tuple[Analyzer, Iterator[str]]:
    """An analyzer for clean documents, and all of the documents, since it may read some to pick the language.

    `options` are the other fields of `Settings`.
    """
    documents = iter(documents)
    if isinstance(tokenizer, str):
        backends.check_name(tokenizer)
    name = tokenizer if isinstance(tokenizer, str | None) else custom.describe(tokenizer)
    dictionary = None if user_dictionary is None else read_user_dictionary(user_dictionary)
    if lang is None and custom.is_pipeline(tokenizer):
        lang = tokenizer.lang
    if lang is None and dictionary and name is None:
        lang = "ja"
    if lang is None:
        lang, documents = _peek_at_language(documents)
    lang = check_lang(lang)
    settings = Settings(lang, name or backends.default_name(lang), dictionary, **options)
    return Analyzer(settings, tokenizer), documents


def tokenize(
    text: str,
    lang: str | None = None,
    tokenizer: Any = None,
    *,
    user_dictionary: str | PathLike[str] | None = None,
    line_breaks: str = "auto",
    markup: str = "auto",
    keep_links: bool = True,
    abbreviations: str | Iterable[str] = (),
) -> list[list[Token]]:
    """The sentences of `text`, each a list of tokens. The options are those of training, but links are kept."""
    from markov_nlp.reading import clean_text

    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    analyzer, _ = choose_analyzer(
        map(clean_text, [text], [markup]),
        lang=lang,
        tokenizer=tokenizer,
        user_dictionary=user_dictionary,
        line_breaks=line_breaks,
        markup=markup,
        keep_links=keep_links,
        abbreviations=abbreviations,
    )
    sentences = analyzer.sentences(text)
    analyzer.warn_if_unsplit([token.text for sentence in sentences[:100] for token in sentence])
    return sentences


def _peek_at_language(documents: Iterator[str]) -> tuple[str, Iterator[str]]:
    head, chars = [], 0
    for document in documents:
        head.append(document)
        chars += len(document) + 1
        if chars >= _PEEK_CHARS:
            break
    return detect_lang("\n".join(head)), put_back(head, documents)
