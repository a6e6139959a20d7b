"""The words that bear on where a sentence ends."""

from functools import cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = _words(
    "mr mrs ms mx dr drs prof messrs mme mlle mmes rev hon capt lt sgt cpl pvt cmdr supt gov sen pres mt "
    "sra srta hr e.g i.e eg cf viz vs z.b d.h bzw vgl т.е напр ул им проф"
)
"""Abbreviations that lead into what follows, and so end no sentence."""

BEFORE_NUMBERS = _words(
    "no nos n° nº nr p pp vol vols ch chap sec art fig figs eq ex ext tel op ver pt para ca c est min max "
    "ste rte hwy fl ed sect tab pg ln lev lv lvl ep ref acct hab "
    "jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun"
)
"""Abbreviations where a number follows. Elsewhere many of them are plain words."""

NAMES_WITH_BANG = _words("Yahoo Jeopardy Wham Panic Yum Joomla Oklahoma")
"""Names that are written with an exclamation mark."""

VOWELLESS_WORDS = _words(
    "hm hmm hmmm hmph mm mmm mhm sh shh shhh psst pst pfft tsk grr brr zzz thx pls plz btw tbh smh"
)
"""Any other word without a vowel is taken for an abbreviation."""

CAPITALIZED_TITLES = _words("Gen Col Maj Rep Adm Fr Br")

_ABBREVIATIONS = {
    "en": "etc &c al co corp inc ltd bros jr sr esq st ave blvd rd dept univ assn govt approx appt apt asst misc "
    "ft lb lbs oz hrs mins yr yrs sq ph.d inst ult jan feb aug sept oct nov dec calif fla",
    "de": "usw ca evtl ggf inkl bspw sog str abs bd jh mio mrd geb gest zzgl",
    "fr": "av bd env éd ste mm mgr",
    "es": "ud uds dra pág núm avda aprox",
    "ru": "гг др пр см стр тыс млн млрд руб коп рис",
}

STARTERS = _words(
    "A After All Also An And Are As At Because Before But Can Could Did Do Does For From Had Has Have He Her Here His "
    "How However I If In Is It Its Let My No Not Now On Our Please She So Some Thank Thanks That The Their Then There "
    "These They This Those To Was We Were What When Where Which While Who Why With Would Yes Yet You Your "
    "Again Although Anyone Anyway Both Each Even Every Everybody Everyone Everything Finally Just Later Many Maybe "
    "Meanwhile Most Nobody None Nothing Once Only Perhaps Since Somebody Someone Something Sometimes Soon Still Such "
    "Suddenly Though Today Tomorrow Unfortunately Until Well Yesterday "
    "Der Die Das Er Sie Es Wir Ich Dann Le La Les Il Elle Nous Je El Он Она Они Мы Я Это Но"
)
"""Words that are capitalized only because they start a sentence."""

INTERJECTIONS = _words("oh o ah aye ay alas ha ho lo hark well why what no yes nay hush pooh bah eh god heavens dear")

CONJUNCTIONS = _words("and or but for that")

SPEECH_VERBS = (
    "said|says|asked|asks|cried|replied|answered|shouted|exclaimed|whispered|muttered|murmured|called|added|demanded"
    "|inquired|enquired|repeated|thought|yelled|screamed|continued|returned|remarked|observed|began|interrupted|went on"
)

ORDINAL_DOT_LANGUAGES = _words("de da nb no fi cs sk sl hr hu pl et lv tr is")
"""Languages that write the 3rd as `3.`"""


def all_abbreviations() -> frozenset[str]:
    """Those of any language that may not end a sentence before a capital."""
    return TITLES | _words(" ".join(_ABBREVIATIONS.values()))


@cache
def abbreviations(lang: str) -> frozenset[str]:
    """Abbreviations that can also end a sentence. Those of English turn up in every language."""
    return _words(f"{_ABBREVIATIONS['en']} {_ABBREVIATIONS.get(lang, '')}")
