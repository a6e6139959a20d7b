"""Predicting from text as it is typed: where the sentence starts, and which word is unfinished."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from unicodedata import normalize

from markov_nlp.errors import check_count
from markov_nlp.prediction.predictor import Predictor
from markov_nlp.prediction.results import Prediction, Score, Suggestion
from markov_nlp.prediction.spacing import space_before
from markov_nlp.reading import clean_text
from markov_nlp.text.scripts import is_unspaced, space_between
from markov_nlp.text.sentences import ends_sentence

if TYPE_CHECKING:
    from markov_nlp.tokenizers import Token
    from markov_nlp.training import Analyzer

Ranked = TypeVar("Ranked", Prediction, Suggestion)

_RECENT_CHARS = 2000
_BULK_CHARS = 10_000
"""From here on, text is tokenized faster as training does it, each distinct word once."""
_LONGEST_CUT = 24
"""How far from the end of a run without spaces an unfinished word may be taken to start, besides at its last token."""
_SPARE = 20
"""Extra candidates to fetch where some will be dropped for their spacing."""


class _Typed(NamedTuple):
    tokens: list[Token]
    """The last sentence."""
    finished: bool
    in_word: bool
    """Whether the text stops right at its last token, which may then be half of one."""

    @property
    def context(self) -> list[str]:
        return [] if self.finished else [token.text for token in self.tokens]


class _Cut(NamedTuple):
    """One way to read typed text: whole tokens, then the start of another."""

    context: list[str]
    prefix: str
    splits_word: bool = False
    """Whether it cuts a word of a spaced script, as "don" is cut on the way to "do" and "n't"."""


def predict(predictor: Predictor, analyzer: Analyzer, text: str, k: int = 3) -> list[Prediction]:
    """The `k` likeliest tokens to follow `text`."""
    return predictor.top(_read(analyzer, text).context, k)


def complete(predictor: Predictor, analyzer: Analyzer, text: str, k: int = 3) -> list[Prediction]:
    """The `k` likeliest tokens that start with the word being typed; after white space, the likeliest of all."""
    k, typed = check_count("k", k), _read(analyzer, text)
    if not typed.in_word:
        return predictor.top(typed.context, k)
    cuts = [cut for cut in _cuts(predictor, typed.tokens) if not cut.splits_word]
    found = [
        Prediction(token, weight * probability)
        for cut, weight in zip(cuts, _weights(predictor, cuts), strict=True)
        for token, probability in predictor.starting_with(cut.context, cut.prefix, k)[0]
    ]
    return _best(found, k, "token")


def suggest(predictor: Predictor, analyzer: Analyzer, text: str, k: int = 3) -> list[Suggestion]:
    """The `k` likeliest ways to go on typing: by finishing a word, or by adding one."""
    k, typed = check_count("k", k), _read(analyzer, text)
    if not typed.in_word:
        return _next_tokens(predictor, typed, text, k)
    whole = _Cut([token.text for token in typed.tokens], "")
    cuts = list(_cuts(predictor, typed.tokens))
    *weights, whole_weight = _weights(predictor, [*cuts, whole])
    found, total = [], 0.0
    for cut, weight in zip(cuts, weights, strict=True):
        longer, mass = _longer_tokens(predictor, cut, k)
        found += [Suggestion(token, weight * probability, token[len(cut.prefix) :]) for token, probability in longer]
        total += weight * mass
    if not found:
        return _next_tokens(predictor, typed, text, k)
    if whole.context[-1] in predictor.corpus.index:
        following = _next_tokens(predictor, typed, text, k)
        found += [each._replace(probability=whole_weight * each.probability) for each in following]
        total += whole_weight
    return [each._replace(probability=each.probability / total) for each in _best(found, k, "append")]


def score(predictor: Predictor, analyzer: Analyzer, text: str) -> Score:
    """How well the model predicts `text`."""
    if len(_check_text(text)) < _BULK_CHARS:
        return predictor.score([token.text for token in sentence] for sentence in analyzer.sentences(text))
    return predictor.score_corpus(analyzer.encode([clean_text(text, analyzer.settings.markup)], workers=1))


def is_finished(text: str, last_sentence: str, lang: str) -> bool:
    """Whether the word after `text` starts a sentence: it follows a line break, or a sentence that has ended."""
    trailing = text[len(text.rstrip()) :]
    return len(f"{trailing}word".splitlines()) > 1 or ends_sentence(" ".join(last_sentence.splitlines()), lang)


def _check_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return text


def _read(analyzer: Analyzer, text: str) -> _Typed:
    text = _check_text(text)[-_RECENT_CHARS:]
    sentences = analyzer.sentences(text)
    if not sentences:
        return _Typed([], finished=True, in_word=False)
    tokens = sentences[-1]
    # Cleaning may have dropped the end of the text, such as a link, so the tokens are asked instead.
    sentence = "".join([token.space + token.text for token in tokens])
    in_word = normalize("NFC", text).casefold().endswith(normalize("NFC", tokens[-1].text).casefold())
    return _Typed(tokens, is_finished(text, sentence, analyzer.settings.lang), in_word)


def _cuts(predictor: Predictor, tokens: list[Token]) -> Iterator[_Cut]:
    """Where the unfinished word may start. A tokenizer cuts half a word as it likes, so its cuts are not enough."""
    surfaces, tail = [token.text for token in tokens], ""
    for at in reversed(range(len(tokens))):
        text = surfaces[at]
        for inside in range(max(1, len(text) + len(tail) - _LONGEST_CUT), len(text)):
            head, prefix = text[:inside], text[inside:] + tail
            if head in predictor.corpus.index and len(predictor.prefixes.matches(prefix)):
                yield _Cut([*surfaces[:at], head], prefix, bool(space_between(head, prefix)))
        tail = text + tail
        if len(predictor.prefixes.matches(tail)):
            yield _Cut(surfaces[:at], tail)
        if tokens[at].space or len(tail) >= _LONGEST_CUT:
            return


def _weights(predictor: Predictor, cuts: list[_Cut]) -> list[float]:
    """How likely each cut's whole tokens are, beside the likeliest cut's."""
    if len(cuts) < 2:
        return [1.0] * len(cuts)
    # The cuts differ only in their last tokens; what comes before those cancels out.
    start = max(0, min(len(cut.context) for cut in cuts) - predictor.order - 1)
    bits = [sum(predictor.score([cut.context[start:]]).bits[:-1]) if cut.context else 0 for cut in cuts]
    return [max(2.0 ** (min(bits) - each), 1e-100) for each in bits]


def _longer_tokens(predictor: Predictor, cut: _Cut, k: int) -> tuple[list[Prediction], float]:
    """The likeliest tokens that add to a cut's prefix, and the probability of all that do."""
    found, mass = predictor.starting_with(cut.context, cut.prefix, k + 1)
    longer = [each for each in found if each.token != cut.prefix]
    if cut.splits_word:
        longer = [each for each in longer if _seen_joined(predictor, cut.context, each.token)]
        return longer, sum(each.probability for each in longer)
    return longer, mass - sum(each.probability for each in found if each.token == cut.prefix)


def _seen_joined(predictor: Predictor, context: list[str], token: str) -> bool:
    return len(predictor.first_uses(context, token)) > 1 and not space_before(predictor, context, token)


def _next_tokens(predictor: Predictor, typed: _Typed, text: str, k: int) -> list[Suggestion]:
    context, found = typed.context, []
    for token, probability in predictor.top(context, k + _SPARE):
        space = _space_after(predictor, typed, text, token)
        if space is not None:
            found.append(Suggestion(token, probability, space + token))
        if len(found) == k:
            break
    return found


def _space_after(predictor: Predictor, typed: _Typed, text: str, token: str) -> str | None:
    """What goes between the text and a new token; None if that token cannot go there, as a comma after a space."""
    if not typed.in_word:
        is_mark = not (token.isalnum() or is_unspaced(token[0]))
        if is_mark and typed.context and not space_before(predictor, typed.context, token):
            return None
        return " " if text[-1:].strip() else ""
    if typed.finished:
        return space_between(text, token)
    last = typed.tokens[-1]
    # A straight quote is one token whether it opens or closes; only the space before it tells.
    if last.text in ('"', "'") and (last.space or len(typed.tokens) == 1):
        return ""
    return space_before(predictor, typed.context, token)


def _best(found: Iterable[Ranked], k: int, distinct: str) -> list[Ranked]:
    """The `k` likeliest that differ in the named field."""
    best: dict[str, Ranked] = {}
    for each in sorted(found, key=lambda each: -each.probability):
        best.setdefault(getattr(each, distinct), each)
    return list(best.values())[:k]
