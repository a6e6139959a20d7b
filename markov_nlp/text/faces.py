"""Emoji, kaomoji and smileys."""

from markov_nlp.text.patterns import SpanKind

# A kaomoji is a bracket, a few parts of which one is a telling feature, a bracket, and perhaps arms.
_FEATURE = r"[\^＾_＿´｀`∀ω▽∇Дд□･・ﾟ゜°≧≦><＞＜;；*＊￣‿◕ಠツ◡ᴗ˘•≖◉☆♡〃⌒艸꒳ʖ]|:3|ε:"
_MOUTH = "[ω∀Дд▽∇艸꒳]"
_FACE_SYMBOL = (
    r"[^\w()（）\n\r@＠「」『』“”\"\[\]]|[@＠](?!_*[^\W_])|[「」](?=[∠ε])"  # an @, unless it starts a mention
)
_FACE_LETTER = "[ーｰノﾉεзσつっㅂ灬๑ˊˋˇˆºᵕ皿益口ロ人三彡]|[oOTqpmuvwxｏ0](?![a-z0-9])"
_PART = f"(?:{_FEATURE}|{_FACE_SYMBOL}|{_FACE_LETTER})"
_FACE = rf"(?=[^()（）]{{0,12}}(?:{_FEATURE})){_PART}{{2,16}}+|T[o.]T|-[.o]-|ツ"
LEFT_ARM = r"(?:¯\\_|_|[＼\\ヽヾ٩Σ]|(?<![A-Za-z])[mvd])?"
_RIGHT_ARM = (
    r"(?:_/¯|_(?![0-9A-Za-z_])|[ノﾉ][シｼ]?(?![ァ-ヺー])|[／/ゞ♪☆♡۶و╯]|[っつ](?![ぁ-ん])|[mvb](?![A-Za-z]))?"
    "(?:︵ ?┻━┻)?"
)
_CLAWS = f"[「｢].{_MOUTH}.[)）][「｢]|[」｣].{_MOUTH}.[)）][」｣]"  # (「・ω・)「
_OPEN_FACE = (
    rf"[\^＾][_＿o]?[\^＾][;；ゞ♪]++|(?:{_FEATURE}){{1,2}}?{_MOUTH}(?:{_FEATURE}){{1,3}}+|:3(?=\[)|[笑泣汗涙爆](?!\S)"
)
KAOMOJI_REST = rf"(?:(?:{_FACE})[)）]{_RIGHT_ARM}|{_CLAWS}|{_OPEN_FACE})"
"""What follows the opening bracket of a kaomoji. Some, such as (^^; and (笑 are never closed."""

_AFTER_EYES = r"(?<![\d:]:)(?<![^\s!?.];)|(?=-)"  # not in 1:) or (so he said;) unless a nose follows
_FROWN = r"\(++(?![^\s()][^()\n]{0,40}+(?<![:;-])\))"  # not the bracket of note:(a)
SMILEY_REST = rf"(?:{_AFTER_EYES})(?:['-]?(?:\)++|{_FROWN})|(?<!\w.)-?[DPp])(?![0-9A-Za-z])"
"""What follows the eyes of a smiley."""

PICTURES = "\u2600-\u27bf\u2b1b\u2b50\u2b55\U0001f000-\U0001faff"
FEELINGS = "☺♡♥♪♫✨❤🎵🎶🎉👍👏💓-💟💢💤💦🔥😀-🙏🤔🤗🤣🤤🤩🤭🥰-🥺"
"""The pictures that show a mood, and name no thing."""
_MODIFIER = "\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
_JOINED = f"\u200d[{PICTURES}\u2194\u2195]"
EMOJI = f"[{PICTURES}](?:[{_MODIFIER}]|{_JOINED})*+"

_SKIN_TONES = "".join(map(chr, range(0x1F3FB, 0x1F400)))
_FLAG_LETTERS = "".join(map(chr, range(0x1F1E6, 0x1F200)))

_CUSTOM_EMOJI = SpanKind(  # not in 12:30:45, :https:// or std::vec::new
    ":", r"(?a):(?<![^\W_]:)(?:(?=[\d_]*+[A-Za-z])[\w+-]{1,64}+|[+-]1|100):(?![^\W_]|/|:\w++(?![:+-]))"
)
_FLAG = SpanKind(_FLAG_LETTERS, f"[{_FLAG_LETTERS}]{{2}}")
_JOINED_EMOJI = SpanKind(
    "\u200d\ufe0e\ufe0f\u20e3\U000e007f" + _SKIN_TONES, f"(?:[{_MODIFIER}]|{_JOINED})++", r"[^\s\w]|\d|ℹ"
)
EMOJI_SEQUENCES = (_CUSTOM_EMOJI, _FLAG, _JOINED_EMOJI)
FACES = (
    SpanKind(":", f":{SMILEY_REST}"),
    SpanKind(";", f";{SMILEY_REST}"),
    SpanKind(("=)", "=(", "(:", "(="), r"(?<!\S)(?:=[()]++|\([:=])(?![^\s.,!?])"),  # =) and (:
    SpanKind("(", rf"\({KAOMOJI_REST}", LEFT_ARM),
    SpanKind("（", f"（{KAOMOJI_REST}", LEFT_ARM),
    SpanKind(
        "|｜┃", rf"[|｜┃](?=[^()（）]{{0,4}}(?:{_FEATURE}))(?:(?![|\s]){_PART}){{1,6}}+[)）]{_RIGHT_ARM}"
    ),  # |ω・)
    SpanKind(":", r":(?<!\S:)[][{}](?!\S)"),
    SpanKind("_", r"_(?<![0-9A-Za-z]..)(?:(?<=([\^T;@*-])_)\1|(?<=>_)<);?(?![0-9A-Za-z])", "."),  # ^_^ >_<
)
