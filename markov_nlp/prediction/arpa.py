"""The predictor as an ARPA file, the text format that KenLM and other language-model tools read."""

import re
from collections.abc import Iterator
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.prediction.counts import CLASSES, NAME, TOTAL, Floats
from markov_nlp.prediction.discounts import interpolate
from markov_nlp.prediction.predictor import Predictor
from markov_nlp.prediction.table import Rows

ARPA_START = b"\\data\\"

_UNSAFE = r"[\s\0]|%(?=[0-9A-Fa-f]{2})|^<(?=(?i:/?s|unk)>$)"
_NEVER = -99
"""By custom, the logarithm given to <s>, which nothing predicts."""
_TOKENS_AT_ONCE = 50_000


def arpa_token(token: str) -> str:
    """A token as the file spells it, with no white space and unlike any marker. `urllib.parse.unquote` undoes it."""
    return re.sub(_UNSAFE, lambda unsafe: quote(unsafe[0]), token)


def arpa_blocks(predictor: Predictor) -> Iterator[bytes]:
    """The file, a piece at a time."""
    return (text.encode("utf-8", "backslashreplace") for text in _sections(predictor))


def _sections(predictor: Predictor) -> Iterator[str]:
    # Where no sentence is as long as the order, the top levels are empty.
    levels = [rows for table in predictor.counts.levels if len(rows := table.rows())]
    spellings = np.array(["</s>", *map(arpa_token, predictor.corpus.words[1:])], object)
    yield f"{ARPA_START.decode()}\n"
    yield from (f"ngram {length}={len(rows) + 2 * (length == 1)}\n" for length, rows in enumerate(levels, 1))
    for length, rows in enumerate(levels, 1):
        yield f"\n\\{length}-grams:\n"
        if length == 1:
            # BOUNDARY is the first unigram: as a follower it is </s>, and as a context <s>.
            unknown = np.log10(_backoffs(predictor, predictor.counts.root, 0)[0] * predictor.base)
            yield f"{unknown:.7g}\t<unk>\n{_NEVER}\t<s>\t{np.log10(_backoffs(predictor, rows[:1], 1)[0]):.7g}\n"
        step = _TOKENS_AT_ONCE // length
        for start in range(0, len(rows), step):
            yield _lines(predictor, rows[start : start + step], length, spellings, is_top=length == len(levels))
    yield "\n\\end\\\n"


def _lines(predictor: Predictor, rows: Rows, length: int, spellings: NDArray[np.object_], is_top: bool) -> str:
    """For each n-gram, the logarithm of its probability, its tokens, and below the top that of its backoff."""
    # (n-grams, length), read from where each first stood. Position -1 is a BOUNDARY too.
    grams = predictor.corpus.ids[rows[:, NAME, None].astype(np.int64) - np.arange(length, 0, -1)]
    found = predictor.counts.look_up(grams.ravel(), length).reshape(length + 1, len(grams), length, -1)
    contexts = found[:-1, :, max(0, length - 2)]
    probabilities = interpolate(found[1:, :, -1], contexts, predictor.discounts, predictor.base)
    tokens = spellings[grams]
    if length > 1:
        tokens[grams[:, 0] == BOUNDARY, 0] = "<s>"
    columns = [np.log10(np.minimum(probabilities, 1)).tolist(), *tokens.T.tolist()]
    line = "%.7g\t" + " ".join(["%s"] * length)
    if not is_top:
        columns.append(np.log10(np.where(grams[:, -1] == BOUNDARY, 1, _backoffs(predictor, rows, length))).tolist())
        line += "\t%.7g"
    return "".join(map(f"{line}\n".__mod__, zip(*columns, strict=True)))


def _backoffs(predictor: Predictor, contexts: Rows, level: int) -> Floats:
    """The share that each context leaves to its shorter one."""
    unseen = contexts[:, TOTAL] == 0
    return (contexts[:, CLASSES] @ predictor.discounts[level, 1:] + unseen) / (contexts[:, TOTAL] + unseen)
