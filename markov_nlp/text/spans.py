"""The stretches of text that are single tokens: links, mentions, hashtags, markup, emoji and faces."""

from markov_nlp.text.faces import EMOJI_SEQUENCES, FACES
from markov_nlp.text.links import LINKS
from markov_nlp.text.markup import MARKUP
from markov_nlp.text.patterns import SpanKind, find_spans
from markov_nlp.text.scripts import CASED_ALNUM

_HASHTAG = SpanKind(  # not C#, &#39;, #1, #2の or an Aozora note
    "#＃", rf"[#＃](?<![{CASED_ALNUM}&#＃［].)(?!\d++(?!\w)|\d{{1,3}}[ぁ-ん])[^\W_](?:\w++|・(?=\w))*+(?!://)"
)
_DISCORD_TAG = SpanKind("<", r"<(?:a?:\w{1,64}+:|#)\d{5,20}+>")  # a custom emoji or a channel
OPAQUE_KINDS = (*LINKS, _DISCORD_TAG, _HASHTAG, *EMOJI_SEQUENCES, *FACES)
"""The kinds inside which a bracket or a mark means nothing."""
_KINDS = (*OPAQUE_KINDS, *MARKUP)


def special_spans(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each stretch that is one token, in order and without overlap."""
    return find_spans(text, _KINDS)
