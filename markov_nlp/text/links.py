"""URLs, e-mail addresses and mentions: finding them, and taking them out."""

from markov_nlp.text.hosts import is_host
from markov_nlp.text.patterns import SpanKind, compiled, find_spans, outside
from markov_nlp.text.scripts import CASED_ALNUM

_URL_CHAR = rf"[{CASED_ALNUM}_/#@%&=+~$-]"
_JAPANESE_HOST = r"(?<=//)\w++(?=\.[a-z])"
# Japanese goes on after a link without a space. So a Japanese part of a path cannot open with hiragana, and it stops
# at the first hiragana unless it runs up to white space or to more of the path.
_JAPANESE_PART = r"(?<=[/=#_])(?![ぁ-ゟ])(?:\w++(?![^\s/&#])|[^\Wぁ-ゟ]++)"
_INNER_PUNCTUATION = rf"[.,:;!?'*|^\\]++(?={_URL_CHAR})"
_INNER_BRACKETS = r"(?<=[\w/])\([\w%.,'-]++\)(?<!笑\))|\[\w*+\](?==)|(?<=[/=])\{\w*+\}"  # Mole_(unit), a[]=, /{id}
URL_REST = rf"(?:{_URL_CHAR}++|{_INNER_PUNCTUATION}|{_INNER_BRACKETS}|{_JAPANESE_HOST}|{_JAPANESE_PART})++"

_NAME = rf"_*+[{CASED_ALNUM}](?:[{CASED_ALNUM}_]++|[.-](?=[{CASED_ALNUM}]))*+"
_BLANK_NAME = r"_++(?![\w@＠])"  # a real account, but not the face @_@
_DISCORD_NAME = r"(?<=<@)[!&]\d++"
# @太郎, where it is plainly all a name: up to a space or comma or, if it has no hiragana, up to any punctuation.
_UNSPACED_NAME = r"(?<!\S.)(?=[^\W_])(?:\w{1,20}+(?![^\s,、:])|[^\Wぁ-ゟ]{1,20}+(?!\w))"

_URL = SpanKind("/", rf"://(?<=\w://){URL_REST}", "(?ai:h?ttps?|[a-z]{1,12}(?<!ttp)(?<!ttps))")
_WWW = SpanKind(("ww.", "WW."), rf"\.(?<=[wW]{{3}}\.)(?<![0-9A-Za-z]....)(?=[\w-]++\.\w){URL_REST}", "...")
_TOP_LEVEL = r"\.(?<=[A-Za-z0-9]\.)(?P<top>[a-z]{2,24}+|COM|ORG)"
_BARE_HOST = SpanKind(  # not a part of a longer name, or a call such as log.info()
    ".",
    rf"{_TOP_LEVEL}(?![0-9A-Za-z_@-]|\.[0-9A-Za-z]|\([ -~])(?P<path>(?=/|:\d|\?\w++=){URL_REST})?",
    r"(?a:[^\W_][\w-]*+(?:\.[\w-]++)*+)",
    lambda name, found: is_host(name, found["top"], has_path=bool(found["path"])),
)
_MENTION_OR_ADDRESS = SpanKind(
    "@＠",
    rf"[@＠](?<![@＠].)(?:[@＠]*+{_NAME}(?:[@＠]++{_NAME})*+|{_BLANK_NAME}|{_DISCORD_NAME}|{_UNSPACED_NAME})",
    rf"(?:(?:mailto:)?[{CASED_ALNUM}](?:[{CASED_ALNUM}_.%+'-]*[{CASED_ALNUM}_])?)?",
)
_SLACK_LINK = SpanKind(  # <!channel>, and a mention or URL with a label: <@U12|ann>
    "<", r"<(?:!(?:channel|here|everyone|subteam\^\w++)|(?:@|https?://|mailto:)[^\s<>|]++(?=\|))(?:\|[^<>\n]{0,200}+)?>"
)
URLS = (_URL, _WWW, _BARE_HOST)
LINKS = (*URLS, _MENTION_OR_ADDRESS, _SLACK_LINK)
_LINK_CLUE = r"[.:@＠<](?:(?<![.:])|(?<=\.)[\w-]|//)"

_WRAPPERS = {"()", "（）", "[]", "<>", "＜＞", "「」", "『』", "【】", "“”", '""', "''"}
_OPENINGS = "\n(（[「『“"
_BLANKS = " \t\u3000\xa0"
_PUNCTUATION = r"[,:;.!?]++(?![0-9A-Za-z()-])|[、，：。！？]++"  # not the eyes of a smiley
_CONTEXT = 200  # how much of the text before a link tidying looks at


def is_link(token: str) -> bool:
    """Whether the token is a URL, an e-mail address or a mention."""
    return find_spans(token, LINKS) == [(0, len(token))]


def count_links(text: str) -> int:
    return len(find_spans(text, LINKS)) if compiled(_LINK_CLUE).search(text) else 0


def remove_links(text: str) -> tuple[str, int]:
    """The text without its URLs, addresses and mentions, and how many there were."""
    spans = find_spans(text, LINKS)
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
