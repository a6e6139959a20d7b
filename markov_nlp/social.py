"""Links, addresses, mentions, hashtags, emoji and kaomoji: the stretches of text that are single tokens."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

_ALNUM = "0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0370-\u052f"  # of scripts that space their words
_NAME = rf"_*+[{_ALNUM}](?:[{_ALNUM}_]++|[.-](?=[{_ALNUM}]))*+"
_URL_CHAR = rf"[{_ALNUM}_/#@%&=+~$-]"
# Japanese goes on after a link without a space. So a Japanese part of a path cannot open with hiragana, and it stops
# at the first hiragana unless it runs up to white space or to more of the path.
_JAPANESE_PART = r"(?<=[/=#_])(?![ぁ-ゟ])(?:\w++(?![^\s/&#])|[^\Wぁ-ゟ]++)"
URL_REST = rf"(?:{_URL_CHAR}++|[.,:;!?'*|]++(?={_URL_CHAR})|\([\w%.,'-]*+\)|\[\w*+\](?==)|{_JAPANESE_PART})++"

_FEATURES = r"\^＾_＿´｀`∀ω▽∇Дд□･・ﾟ゜°≧≦><＞＜;；*＊￣‿◕ಠツ◡ᴗ˘•≖◉☆♡〃⌒艸꒳"
_FACE_PART = rf"(?:[^\w()（）\n\r@「」“”]|[{_FEATURES}ーｰノﾉεзσつっдㅂ灬ʖˊˋˇˆºᵕ皿益口ロ人]|@(?!\w\w)|[oOTqpmuvwxｏ0](?![a-z0-9]))"
_FACE = rf"(?:(?=[^()（）]{{0,12}}[{_FEATURES}]){_FACE_PART}{{2,16}}+|T[o.]T|-[.o]-|ツ|「･ω･|「・ω・)"
_RIGHT_ARM = r"(?:_/¯|[ノﾉ](?![ァ-ヺーｦ-ﾟ])|[ノﾉ][シｼ]|[／/ゞっつ♪☆♡۶و╯]|[mvb](?![A-Za-z])|(?<=「.ω.\))「)"
KAOMOJI_REST = rf"(?:{_FACE}[)）](?:(?![っつ][ぁ-ん]){_RIGHT_ARM})?(?:︵ ?┻━┻)?|[\^＾][_＿o]?[\^＾][;；ゞ♪]++)"
"""What follows the opening bracket of a kaomoji. Some, such as (^^; are never closed."""

_PICTURE = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_MODIFIER = "\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
EMOJI = _PICTURE + _MODIFIER + "\u200d"
"""What emoji are made of, as the inside of a character class."""

_SKIN_TONES = "".join(map(chr, range(0x1F3FB, 0x1F400)))
_FLAG_LETTERS = "".join(map(chr, range(0x1F1E6, 0x1F200)))
_LONGEST_LEAD = 64


class _Kind(NamedTuple):
    """A kind of span. It is found from a rare character within it, which is far faster than trying every position."""

    clues: str  # text that holds none of these characters holds no such span
    pattern: str  # from the rare character to the end
    lead: str = ""  # what comes before the rare character


_LINKS = (
    _Kind("/", rf"://(?<=\w://)/?{URL_REST}", "(?ai:h?ttps?|[a-z]{1,12}(?<!ttp)(?<!ttps))"),
    _Kind(".", rf"\.(?<=[wW]{{3}}\.)(?<![{_ALNUM}]....)(?=[\w-]++\.\w){URL_REST}", "..."),
    _Kind(
        "/",
        rf"\.(?<=[a-z0-9]\.)(?:com|org|net|edu|gov|jp|uk|co|io|ly|be|gg|gl|me|tv)(?=/){URL_REST}",
        r"(?a:\w[\w.-]*)",
    ),
    _Kind(
        "@＠",
        rf"[@＠](?<![@＠].)(?:(?:[@＠]*+{_NAME})(?:[@＠]++{_NAME})*+|(?<=<@)[!&]\d++|(?<!\S.)[^\W_]\w{{0,19}}+(?![^\s,、:]))",
        rf"(?:(?:mailto:)?[{_ALNUM}](?:[{_ALNUM}_.%+'-]*[{_ALNUM}_])?)?",
    ),
)
_OTHERS = (
    _Kind("#＃", rf"[#＃](?<![{_ALNUM}&#＃［].)(?!\d++(?!\w)|\d{{1,3}}[ぁ-ん])[^\W_](?:\w++|・(?=\w))*+(?!://)"),
    _Kind(":", r":(?<![0-9A-Za-z]:)(?:(?=[0-9_]*+[A-Za-z])[0-9A-Za-z_+-]{1,64}+|[+-]1|100):(?![0-9A-Za-z/])"),
    _Kind(":", r":(?<![\d:]:)(?:['-]?(?:\)++|\(++)|(?<!\S:)-?[DPp])(?![0-9A-Za-z])(?!(?<=\()[^()]{1,20}(?<![:;-])\))"),
    _Kind(";", r";(?:-|(?<!\S;))\)(?!\w)"),
    _Kind("(", rf"\({KAOMOJI_REST}", r"(?:¯\\_|[＼\\ヽヾ٩Σ]|(?<![A-Za-z])[mvd])?"),
    _Kind("（", rf"（{KAOMOJI_REST}", "[＼ヽヾΣ]?"),
    _Kind("_", r"_(?<![0-9A-Za-z].{2})(?:(?<=([\^T;-])_)\1|(?<=>_)<);?(?![0-9A-Za-z])", "."),
    _Kind(_FLAG_LETTERS, f"[{_FLAG_LETTERS}]{{2}}"),
    _Kind(
        "\u200d\ufe0e\ufe0f\u20e3\U000e007f" + _SKIN_TONES,
        rf"[{_MODIFIER}\u200d](?<=\S.)(?:(?<!\u200d)|[{_PICTURE}])(?:[{_MODIFIER}]|\u200d[{_PICTURE}])*+",
        ".",
    ),
)

_compiled = cache(re.compile)


def special_spans(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each stretch that is one token, in order and without overlap."""
    return _spans(text, _LINKS + _OTHERS)


def is_link(token: str) -> bool:
    """Whether the token is a URL, an e-mail address or a mention."""
    return _spans(token, _LINKS) == [(0, len(token))]


def remove_links(text: str) -> tuple[str, int]:
    """The text without its URLs, addresses and mentions, and how many there were."""
    spans = _spans(text, _LINKS)
    if not spans:
        return text, 0
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    pieces = (text[start:end].replace("\0", "") for start, end in zip(edges[::2], edges[1::2], strict=True))
    marked = "\0".join(pieces)
    for pattern, replacement in _TIDYING:
        marked = _compiled(pattern).sub(replacement, marked)
    return marked, len(spans)


_BLANK = r"[^\S\n]"
# Applied in order to text in which a NUL stands for each link.
_TIDYING = (
    (rf"\0(?:(?:{_BLANK}|[,、/&])*+\0)++", "\0"),  # a list of links
    (r"\[([^\[\]\n]*+)\]\(\0\)", "\\1"),  # a Markdown link leaves its label
    (rf"(?:[(（\[<＜「『【“]{_BLANK}*+\0{_BLANK}*+[)）\]>＞」』】”]|\"\0\"|'\0')", "\0"),
    (r"\0['’]s\b", "\0"),
    (rf"(?<!{_BLANK}){_BLANK}*+(?:(?<!\S)\.)?\0(?:{_BLANK}|\0)*+", lambda gap: "\0 " if gap[0].strip(".\0") else "\0"),
    (rf"(?m)^\0 ?(?:[,:.!?、：。！？]++(?![)(DP]){_BLANK}*+)?|\0 ?$", ""),
    (rf"(?<=[,、])\0 ?[,、]|[,、]\0 ?(?=[.!?。！？])|(?<=[.!?。！？])\0 ?[.。](?!\.)|(?<=[(（\[「『“])\0 ?", ""),
    (r"(?<![@＠])\0 ?(?=[,.;:!?](?![\w()-])|[)）\]」』”、。！？])", ""),
    (r"(?<=[!-~＠])\0(?=[!-~\w])|\0 ", " "),  # what stood apart must not fuse into a new link
    (r"\0", ""),
)


def _spans(text: str, kinds: Iterable[_Kind]) -> list[tuple[int, int]]:
    found = []
    for kind in kinds:
        for clue in kind.clues:
            if clue in text:
                found += _matches(text, kind)
                break
    spans: list[tuple[int, int]] = []
    reached = 0
    for start, anchor, end in sorted(found):
        if anchor >= reached:
            spans.append((max(start, reached), end))
            reached = end
    return spans


def _matches(text: str, kind: _Kind) -> Iterator[tuple[int, int, int]]:
    """Where each span starts, where its rare character is, and where it ends."""
    end = 0
    for match in _compiled(kind.pattern).finditer(text):
        anchor = match.start()
        lead = _compiled(rf"(?:{kind.lead})\Z").search(text, max(end, anchor - _LONGEST_LEAD), anchor)
        end = match.end()
        if lead:
            yield lead.start(), anchor, end
