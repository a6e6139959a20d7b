"""Links, addresses, mentions, hashtags, emoji and kaomoji: the stretches of text that are single tokens."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

compiled = cache(re.compile)
"""Compiles a pattern on first use, and finds it again faster than `re` does."""

# Patterns start with a literal, which the engine finds fastest. So what comes before it is tested afterwards, by a
# look-behind that includes the literal: `#(?<!a.)` is a # that does not follow an a. `++` and `*+` never backtrack.

_ALNUM = "0-9A-Za-zÀ-ÖØ-öø-ɏͰ-ԯḀ-ỿ"  # Latin, Greek and Cyrillic

_URL_CHAR = rf"[{_ALNUM}_/#@%&=+~$-]"
_JAPANESE_HOST = r"(?<=//)\w++(?=\.[a-z])"
# Japanese goes on after a link without a space. So a Japanese part of a path cannot open with hiragana, and it stops
# at the first hiragana unless it runs up to white space or to more of the path.
_JAPANESE_PART = r"(?<=[/=#_])(?![ぁ-ゟ])(?:\w++(?![^\s/&#])|[^\Wぁ-ゟ]++)"
_INNER_PUNCTUATION = rf"[.,:;!?'*|^\\]++(?={_URL_CHAR})"
_INNER_BRACKETS = r"(?<=[\w/])\([\w%.,'-]++\)(?<!笑\))|\[\w*+\](?==)|(?<=[/=])\{\w*+\}"  # Mole_(unit), a[]=, /{id}
URL_REST = rf"(?:{_URL_CHAR}++|{_INNER_PUNCTUATION}|{_INNER_BRACKETS}|{_JAPANESE_HOST}|{_JAPANESE_PART})++"
# Only the usual ones, since node.js/react is no link.
_TOP_LEVEL_DOMAIN = (
    "com|org|net|edu|gov|info|app|dev|blog|social|xyz|ai|au|be|ca|cc|co|de|eu|fm|fr|gg|gl|io|jp|ly|me|ms|to|tv|uk"
)

_NAME = rf"_*+[{_ALNUM}](?:[{_ALNUM}_]++|[.-](?=[{_ALNUM}]))*+"
_BLANK_NAME = r"_++(?![\w@＠])"  # a real account, but not the face @_@
_DISCORD_NAME = r"(?<=<@)[!&]\d++"
# @太郎, where it is plainly all a name: up to a space or comma or, if it has no hiragana, up to any punctuation.
_UNSPACED_NAME = r"(?<!\S.)(?=[^\W_])(?:\w{1,20}+(?![^\s,、:])|[^\Wぁ-ゟ]{1,20}+(?!\w))"

# A kaomoji is a bracket, a few parts of which one is a telling feature, a bracket, and perhaps arms.
_FEATURE = r"[\^＾_＿´｀`∀ω▽∇Дд□･・ﾟ゜°≧≦><＞＜;；*＊￣‿◕ಠツ◡ᴗ˘•≖◉☆♡〃⌒艸꒳ʖ]"
_FACE_SYMBOL = r"[^\w()（）\n\r@＠「」『』“”\"\[\]]|[@＠](?!_*[^\W_])"  # an @, unless it starts a mention
_FACE_LETTER = "[ーｰノﾉεзσつっㅂ灬๑ˊˋˇˆºᵕ皿益口ロ人]|[oOTqpmuvwxｏ0](?![a-z0-9])"
_FACE = rf"(?=[^()（）]{{0,12}}{_FEATURE})(?:{_FEATURE}|{_FACE_SYMBOL}|{_FACE_LETTER}){{2,16}}+|T[o.]T|-[.o]-|ツ"
LEFT_ARM = r"(?:¯\\_|[＼\\ヽヾ٩Σ]|(?<![A-Za-z])[mvd])?"
_RIGHT_ARM = r"(?:_/¯|[ノﾉ][シｼ]?(?![ァ-ヺー])|[／/ゞ♪☆♡۶و╯]|[っつ](?![ぁ-ん])|[mvb](?![A-Za-z]))?(?:︵ ?┻━┻)?"
KAOMOJI_REST = rf"(?:(?:{_FACE})[)）]{_RIGHT_ARM}|「.ω.[)）]「|[\^＾][_＿o]?[\^＾][;；ゞ♪]++|[笑泣汗涙爆](?!\S))"
"""What follows the opening bracket of a kaomoji. Some, such as (^^; and (笑 are never closed."""

_AFTER_EYES = r"(?<![\d:]:)(?<![^\s!?.];)|(?=-)"  # not in 1:) or (so he said;) unless a nose follows
_FROWN = r"\(++(?![^\s()][^()\n]{0,40}+(?<![:;-])\))"  # not the bracket of note:(a)
SMILEY_REST = rf"(?:{_AFTER_EYES})(?:['-]?(?:\)++|{_FROWN})|(?<!\w.)-?[DPp])(?![0-9A-Za-z])"
"""What follows the eyes of a smiley."""

_PICTURE = "\u2600-\u27bf\u2b1b\u2b50\u2b55\U0001f000-\U0001faff"
_MODIFIER = "\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
_JOINED = f"\u200d[{_PICTURE}\u2194\u2195]"
EMOJI = f"[{_PICTURE}](?:[{_MODIFIER}]|{_JOINED})*+"

_SKIN_TONES = "".join(map(chr, range(0x1F3FB, 0x1F400)))
_FLAG_LETTERS = "".join(map(chr, range(0x1F1E6, 0x1F200)))
_LONGEST_LEAD = 64


class _Kind(NamedTuple):
    """A kind of span. It is found from a rare character within it, which is far faster than trying every position."""

    clues: Iterable[str]  # text that holds none of these holds no such span
    pattern: str  # from the rare character to the end
    lead: str = ""  # what comes before the rare character


_URL = _Kind("/", rf"://(?<=\w://){URL_REST}", "(?ai:h?ttps?|[a-z]{1,12}(?<!ttp)(?<!ttps))")
_WWW = _Kind(("ww.", "WW."), rf"\.(?<=[wW]{{3}}\.)(?<![0-9A-Za-z]....)(?=[\w-]++\.\w){URL_REST}", "...")
_HOST_AND_PATH = _Kind("/", rf"\.(?<=[A-Za-z0-9]\.)(?:{_TOP_LEVEL_DOMAIN})(?=/){URL_REST}", r"(?a:\w[\w.-]*)")
_MENTION_OR_ADDRESS = _Kind(
    "@＠",
    rf"[@＠](?<![@＠].)(?:[@＠]*+{_NAME}(?:[@＠]++{_NAME})*+|{_BLANK_NAME}|{_DISCORD_NAME}|{_UNSPACED_NAME})",
    rf"(?:(?:mailto:)?[{_ALNUM}](?:[{_ALNUM}_.%+'-]*[{_ALNUM}_])?)?",
)
_SLACK_LINK = _Kind(  # <!channel>, and a mention or URL with a label: <@U12|ann>
    "<", r"<(?:!(?:channel|here|everyone|subteam\^\w++)|(?:@|https?://|mailto:)[^\s<>|]++(?=\|))(?:\|[^<>\n]{0,200}+)?>"
)
_HASHTAG = _Kind(  # not C#, &#39;, #1, #2の or an Aozora note
    "#＃", rf"[#＃](?<![{_ALNUM}&#＃［].)(?!\d++(?!\w)|\d{{1,3}}[ぁ-ん])[^\W_](?:\w++|・(?=\w))*+(?!://)"
)
_CUSTOM_EMOJI = _Kind(  # not in 12:30:45, :https:// or std::vec::new
    ":", r"(?a):(?<![^\W_]:)(?:(?=[\d_]*+[A-Za-z])[\w+-]{1,64}+|[+-]1|100):(?![^\W_]|/|:\w++(?![:+-]))"
)
_DISCORD_TAG = _Kind("<", r"<(?:a?:\w{1,64}+:|#)\d{5,20}+>")  # a custom emoji or a channel
_FLAG = _Kind(_FLAG_LETTERS, f"[{_FLAG_LETTERS}]{{2}}")
_JOINED_EMOJI = _Kind(
    "\u200d\ufe0e\ufe0f\u20e3\U000e007f" + _SKIN_TONES, f"(?:[{_MODIFIER}]|{_JOINED})++", r"[^\s\w]|\d|ℹ"
)
_FACES = (
    _Kind(":", f":{SMILEY_REST}"),
    _Kind(")", f";{SMILEY_REST}"),
    _Kind(("=)", "=(", "(:", "(="), r"(?<!\S)(?:=[()]++|\([:=])(?![^\s.,!?])"),  # =) and (:
    _Kind("(", rf"\({KAOMOJI_REST}", LEFT_ARM),
    _Kind("（", f"（{KAOMOJI_REST}", LEFT_ARM),
    _Kind("_", r"_(?<![0-9A-Za-z]..)(?:(?<=([\^T;@-])_)\1|(?<=>_)<);?(?![0-9A-Za-z])", "."),  # ^_^ >_<
)
_LINKS = (_URL, _WWW, _HOST_AND_PATH, _MENTION_OR_ADDRESS, _SLACK_LINK)
_KINDS = (*_LINKS, _DISCORD_TAG, _HASHTAG, _CUSTOM_EMOJI, _FLAG, _JOINED_EMOJI, *_FACES)
_BRACKET_HOLDERS = (_URL, _WWW, _HOST_AND_PATH, *_FACES)

_WRAPPERS = {"()", "（）", "[]", "<>", "＜＞", "「」", "『』", "【】", "“”", '""', "''"}
_OPENINGS = "\n(（[「『“"
_BLANKS = " \t\u3000\xa0"
_PUNCTUATION = r"[,:;.!?]++(?![0-9A-Za-z()-])|[、，：。！？]++"  # not the eyes of a smiley
_CONTEXT = 200  # how much of the text before a link tidying looks at


def special_spans(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each stretch that is one token, in order and without overlap."""
    return _spans(text, _KINDS)


def bracket_holding_spans(text: str) -> list[tuple[int, int]]:
    """Those of `special_spans` that can hold a bracket: URLs and faces."""
    return _spans(text, _BRACKET_HOLDERS) if compiled("[/(（:;=]|[wW]\\.").search(text) else []


def is_link(token: str) -> bool:
    """Whether the token is a URL, an e-mail address or a mention."""
    return _spans(token, _LINKS) == [(0, len(token))]


def count_links(text: str) -> int:
    return len(_spans(text, _LINKS))


def outside(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """The text before, between and after the spans."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def remove_links(text: str) -> tuple[str, int]:
    """The text without its URLs, addresses and mentions, and how many there were."""
    spans = _spans(text, _LINKS)
    if not spans:
        return text, 0
    left, *middle, last = outside(text, spans)
    settled = []
    for right in [*(piece for piece in middle if piece.strip(_BLANKS + ",、/&")), last]:  # a list of links is one gap
        joined = _close_gap(left, right)
        settled.append(joined[:-_CONTEXT])
        left = joined[-_CONTEXT:]
    return "".join(settled) + left, len(spans)


def _close_gap(left: str, right: str) -> str:
    """Join the text on either side of a link, leaving out the brackets, punctuation and space that served it."""
    if right.startswith(("'s", "’s")) and not right[2:3].isalnum():
        right = right[2:]
    if left.endswith(".") and not left[-2:-1].strip():  # .@name
        left = left[:-1]
    before, after = left.rstrip(_BLANKS), right.lstrip(_BLANKS)
    while before[-1:] + after[:1] in _WRAPPERS and (before[-1] != after[0] or left + right == before + after):
        left, right = before[:-1], after[1:]
        if before.endswith("](") and (label := left.rfind("[", -_CONTEXT)) >= 0:  # Markdown
            left = left[:label] + left[label + 1 : -1]
        before, after = left.rstrip(_BLANKS), right.lstrip(_BLANKS)
    space = (left[len(before) :] + right[: len(right) - len(after)])[:1]
    if punctuation := compiled(_PUNCTUATION).match(after):
        before = before.rstrip(",、:：")
        if before[-1:] not in _OPENINGS + ".!?。！？":
            return before + after
        rest = after[punctuation.end() :]
        after = rest.lstrip(_BLANKS)
        space = rest[: len(rest) - len(after)][:1]
    if before[-1:] == after[:1] == "\n":  # a blank line would end the paragraph
        return before + after[1:]
    if before[-1:] in _OPENINGS or after[:1] in "\r\n)）]」』”":
        return before + after
    # What stood apart must not fuse into one word, or into a new link.
    fuses = before[-1] in "@＠" or (before[-1].isascii() and after[0].isascii())
    return before + (space or " " * fuses) + after


def _spans(text: str, kinds: Iterable[_Kind]) -> list[tuple[int, int]]:
    found: list[tuple[int, int, int]] = []
    for kind in kinds:
        for clue in kind.clues:
            if clue in text:
                found += _matches(text, kind)
                break
    spans = []
    reached = 0
    for start, anchor, end in sorted(found):
        if anchor >= reached:
            spans.append((max(start, reached), end))
            reached = end
        elif end > reached and text[anchor] in "@＠":  # no tail of a mention may stay outside
            spans[-1] = (spans[-1][0], end)
            reached = end
    return spans


def _matches(text: str, kind: _Kind) -> Iterator[tuple[int, int, int]]:
    """Where each span starts, where its rare character is, and where it ends."""
    end = 0
    for match in compiled(kind.pattern).finditer(text):
        anchor = match.start()
        lead = compiled(rf"(?:{kind.lead})\Z").search(text, max(end, anchor - _LONGEST_LEAD), anchor)
        end = match.end()
        if lead:
            yield lead.start(), anchor, end
