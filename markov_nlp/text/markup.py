"""The marks and tags with which people style a post: **bold**, ||spoilers||, <small> and [quote]."""

from markov_nlp.text.patterns import SpanKind

STYLE_MARKS = "*_~|`"
STYLES = ("*", "**", "***", "_", "__", "~~", "||", "`", "``", "```")
"""The runs of those marks that come in pairs. Any other is a rule or an ornament."""

# Only elements that must be closed: <br>, <sigh> and List<int> stand alone.
_ELEMENT = (
    "a|abbr|b|big|blink|blockquote|center|cite|code|del|details|div|em|font|h[1-6]|i|ins|kbd|mark|marquee|plain|pre|q"
    "|rp|rt|ruby|s|small|span|spoiler|strike|strong|sub|summary|sup|tg-spoiler|tt|u"
)
_BB_CODE = "b|center|code|color|i|img|quote|s|size|spoiler|u|url"
HTML_TAG_REST = rf"/?(?i:{_ELEMENT})(?: [\w-]++=[^<>\n]{{1,200}}+)?>"
"""What follows the < of an opening or closing tag."""
BB_TAG_REST = rf"(?:/|(?<![0-9A-Za-z.,\]].))(?i:{_BB_CODE})(?:=[^\[\]\n]{{1,200}}+)?\]"  # not a[i] or a footnote
"""What follows the [ of a forum's tag."""

_RUNS = (  # not in f**k or a__b
    SpanKind(mark, rf"\{mark}\{mark}(?<!\{mark}..)(?:(?<![0-9A-Za-z]..)\{mark}*+|\{mark}*+(?![0-9A-Za-z]))")
    for mark in "*_~|"
)
MARKUP = (SpanKind("<", f"<{HTML_TAG_REST}"), SpanKind("[", rf"\[{BB_TAG_REST}"), *_RUNS)
"""Each is one token, so that a chain cannot take it apart."""
