"""Whether a terminator ends its sentence in English and other text with spaces and capitals.

Each function takes the paragraph, where the sentence starts, where the mark is, and where the next word starts.
"""

import re

from markov_nlp.text.patterns import compiled
from markov_nlp.text.punctuation import BULLETS, CLOSERS, OPENERS
from markov_nlp.text.scripts import UNSPACED_CHARS
from markov_nlp.text.sentences import word_lists

_LONGEST_WORD = 24
_WORD = rf"[{re.escape(OPENERS)}]{{0,3}}(\w{{1,{_LONGEST_WORD}}}\.?)"
_BREAK = rf"--|[—\s]|[{UNSPACED_CHARS}]"  # before a word; Japanese leaves no space before Dr.
_DOTTED = r"(?:\S*[-/])?(?:[^\W\d]{1,2}\.)+[^\W\d]"  # U.S, a.m, Ph.D
_VOWELLESS = "[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]{1,4}"  # Mfg, Bldg, tbsp; not BBC
_PLAIN_WORD = r"(?:I|A|[^\W\d_][a-zà-ÿа-я]++)(?=[\s,!?]|['’]\w|\.(?!\w)|\Z)"  # not Name(), WriteLine or Net.Http
_NAMES_WITH_BANG = tuple(word_lists.NAMES_WITH_BANG)
# A name in code, such as user.Name, is more often followed by one of these small words, or by nothing.
_NEW_CLAUSE = r"[A-Z][a-z]++,? (?!(?:is|to|in|and|or|for|as|from|with|on|of|if|when|instead)\b)[a-z]++ \w"
_LIST_LABEL = rf"[{BULLETS}]? ?(?:\d{{1,3}}|[A-Za-z]|[IVX]{{2,4}})"  # 12, b, - IV
# said he, she asked, Mr. Oda cried
_SPEECH_TAG = rf"(?:(?:[A-Z]\w{{0,20}}\.?|s?he|they|we|old|man|woman) ){{0,3}}(?:{word_lists.SPEECH_VERBS})\b"


def at_terminator(text: str, start: int, at: int, after: int, mark: str, lang: str) -> bool:
    following = text[after]
    if not text[after - 1].isspace():
        return following.isupper() and _lacks_space(text, start, at, after, mark, lang)
    if following in ",;:&":
        return False
    if at - start < 6 and mark[0] == "." and compiled(_LIST_LABEL).fullmatch(text, start, at):
        return False
    if mark == ".":
        return _at_period(text, start, at, after, lang)
    if mark[-1] in CLOSERS:
        return _after_speech(text, after, mark.rstrip(CLOSERS))
    if "!" in mark or "?" in mark:
        if mark == "!" and text.endswith(_NAMES_WITH_BANG, start, at):
            return _starts_afresh(text, after)
        return not following.islower() or _before_lower_case(text, start, at, after, mark)
    if mark.count(".") > 3:
        return following.isupper() or following in OPENERS
    # An ellipsis is as often a pause, so only a word that could not be a name shows a new sentence.
    return _starts_afresh(text, after) and _next_word(text, after) != "I"


def at_enclosure(text: str, start: int, at: int, after: int, enclosure: str, lang: str) -> bool:
    """For a quotation or parenthesis that ends with a terminator."""
    content = enclosure.rstrip(CLOSERS + " ")
    if not text[after - 1].isspace():
        return False
    if enclosure[0] in "([" and at > start and (content[-1] != "." or content.endswith("..")):
        return False  # (!) and [...]
    if content[-1] == "." and not _at_period(text, start, at + len(content) - 1, after, lang):
        return False
    return _after_speech(text, after, content[-2:])


def _lacks_space(text: str, start: int, at: int, after: int, mark: str, lang: str) -> bool:
    """Tell `it rained.We left` from `user.Name` and `Yahoo!Mail`."""
    word = _word_before(text, start, at)
    is_word = len(word) > 1 and word.replace("'", "").replace("’", "").isalnum()
    if not (is_word and compiled(_PLAIN_WORD).match(text, after)) or mark[-1] in CLOSERS or mark[:2] in ("..", "…"):
        return False
    if mark == ".":
        is_starter = _next_word(text, after).rstrip(".") in word_lists.STARTERS
        is_clause = word.islower() and text[start].isupper() and text.count(" ", start, at) > 1
        is_new = is_starter or (is_clause and compiled(_NEW_CLAUSE).match(text, after) is not None)
        return is_new and _at_period(text, start, at, after, lang)
    return word not in word_lists.NAMES_WITH_BANG


def _at_period(text: str, start: int, at: int, after: int, lang: str) -> bool:
    written = _word_before(text, start, at)
    word = written.lower()
    if word in word_lists.TITLES or written in word_lists.CAPITALIZED_TITLES:
        return False
    if word in word_lists.BEFORE_NUMBERS and text[after].isdigit():
        return False
    if word.isdigit():
        return lang not in word_lists.ORDINAL_DOT_LANGUAGES or len(word) > 2 or _starts_afresh(text, after)
    if written == "I":  # the pronoun, unless a first name comes before it
        return not _word_before(text, start, max(at - 2, start)).istitle() or _starts_afresh(text, after)
    if len(word) == 1 and word.isalpha():
        if lang == "en" and written.islower() and word != "v":  # no initial: plan b, see u
            return text[after].isupper() or word == "u"
        return _starts_afresh(text, after)
    if word in word_lists.abbreviations(lang) or ("." in word and compiled(_DOTTED).fullmatch(word)):
        return _starts_afresh(text, after) or (word == "etc" and text[after].isupper())
    if len(word) < 6 and compiled(_VOWELLESS).fullmatch(written) and word not in word_lists.VOWELLESS_WORDS:
        is_casual = written.islower() and (text[start].islower() or text[after].isupper())  # ok thnx. see you
        return is_casual or _starts_afresh(text, after)
    return True


def _before_lower_case(text: str, start: int, at: int, after: int, mark: str) -> bool:
    """Tell `how are you? fine` from `Alas! he fell` and `Yahoo! in`."""
    if text[start].islower():
        return True
    if compiled(_SPEECH_TAG).match(text, after):
        return False
    word = _word_before(text, start, at)
    if len(mark) == 1 and (
        word.lower() in word_lists.INTERJECTIONS or _next_word(text, after) in word_lists.CONJUNCTIONS
    ):
        return False
    return mark != "!" or not word.istitle()


def _after_speech(text: str, after: int, ending: str) -> bool:
    """Tell `"Go." Tom left.` from `"Go!" Tom said.`"""
    following = text[after]
    full_stop = ending.endswith(".") and not ending.endswith("..")
    if following.islower() or following in "-–—,;:" or (following == "(" and not full_stop):
        return False
    return full_stop or not compiled(_SPEECH_TAG).match(text, after)


def _starts_afresh(text: str, after: int) -> bool:
    """Whether the next word is one that has a capital only at the start of a sentence."""
    return _next_word(text, after) in word_lists.STARTERS


def _next_word(text: str, after: int) -> str:
    """The next word, with its period: `A.` is an initial and not the article."""
    match = compiled(_WORD).match(text, after)
    return match[1] if match else ""


def _word_before(text: str, start: int, at: int) -> str:
    word = text[max(at - _LONGEST_WORD, start) : at].rpartition(" ")[2]
    return word if word.isalpha() and word.isascii() else compiled(_BREAK).split(word)[-1].lstrip(OPENERS)
