"""`reply_to`: which word of a message a sentence should take up."""

from markov_nlp.index.lazy import Indexes
from markov_nlp.index.walker import Random
from markov_nlp.text.links import remove_links
from markov_nlp.text.scripts import fold_in_place
from markov_nlp.training.content_words import content_words

_LONGEST_READ = 1_000
_MOST_TRIED = 4


def words_to_take_up(message: str, indexes: Indexes, random: Random) -> list[str]:
    """The known content words, as the corpus most often writes them: nouns first, and rare ones mostly sooner."""
    lexicon, odds = indexes.lexicon, {}
    alike = lexicon.alike(fold_in_place)
    for word in content_words(remove_links(message[:_LONGEST_READ])[0], indexes.settings):
        if known := alike.get(fold_in_place(word.surface)) or alike.get(word.base):
            commonest = max(known, key=lexicon.counts.__getitem__)
            odds[lexicon.corpus.words[commonest]] = not word.is_noun, random() * lexicon.counts[commonest] ** 0.5
        elif lexicon.of_letters:
            odds[word.surface] = not word.is_noun, random()
    return sorted(odds, key=odds.__getitem__)[:_MOST_TRIED]
