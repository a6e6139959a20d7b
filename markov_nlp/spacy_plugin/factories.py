"""What spaCy's registries hold. Every pipeline imports this module, so the real work loads on first use."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language


@Language.factory("markov", default_config={"order": 2})
def make_markov(nlp: Language, name: str, order: int) -> Any:
    from markov_nlp.spacy_plugin.component import Markov

    return Markov(nlp, name, order=order)


def create_janome_tokenizer(user_dictionary: str | None = None) -> Callable[[Language], Any]:
    from functools import partial

    from markov_nlp.spacy_plugin.tokenizer import JanomeTokenizer

    return partial(JanomeTokenizer, user_dictionary=user_dictionary)
