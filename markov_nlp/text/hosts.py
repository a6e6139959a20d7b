"""Telling a bare host name from a file's name, or from two words with no space between them."""

from functools import cache

_USUAL = (
    "com org net edu gov mil info biz app dev blog social xyz online site tech shop store club cloud wiki tokyo moe"
)
# Country codes that far more often end a file's name, or begin a sentence.
_FILE_TYPES = "ac bz cc cf gd gs md mk ml mm mo ms pl pm ps py rs sc sh sl so sv tf"
_WORDS = "al am as at be by do id im in is it my no st to"
_SECOND_LEVELS = (".ac", ".co", ".com", ".edu", ".gov", ".net", ".org")


def is_host(name: str, top_level: str, *, has_path: bool) -> bool:
    """Whether `name`.`top_level` is a host. Most top-level domains are plain words, so those need more to show it."""
    top_level = top_level.lower()
    if top_level in _USUAL.split():
        return True
    is_country = len(top_level) == 2 and top_level not in _FILE_TYPES and top_level not in _WORDS
    is_likely = has_path or name.endswith(_SECOND_LEVELS) or (is_country and len(name) > 1 and not name.isdigit())
    return is_likely and top_level in _top_level_domains()


@cache
def _top_level_domains() -> frozenset[str]:
    from linkify_it.tlds import TLDS

    return frozenset(TLDS)
