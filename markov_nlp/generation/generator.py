"""The way in to generation, and the keeper of work that calls can share."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice

from markov_nlp.corpus import Corpus
from markov_nlp.errors import NoSentenceError
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.guide import Guide
from markov_nlp.generation.lexicon import Lexicon
from markov_nlp.generation.paragraphs import Paragraphs
from markov_nlp.generation.plan import Plan, Sentence
from markov_nlp.generation.selection import Selection
from markov_nlp.generation.walker import Random, Walker
from markov_nlp.index.occurrences import Occurrences
from markov_nlp.index.overlaps import NoveltyIndex
from markov_nlp.seeding import random_source
from markov_nlp.training import Settings

MOST_AT_ONCE = 1_000_000


class Generator:
    def __init__(self, corpus: Corpus, settings: Settings, occurrences: Occurrences, index: NoveltyIndex) -> None:
        self._order = occurrences.order
        walker_at, lexicon = lru_cache(2)(partial(Walker, occurrences)), Lexicon(corpus)

        def plan_for(controls: Controls, strict: bool) -> Plan:
            # Temperature 0 takes the likeliest step by the chain's own odds.
            return Plan(controls, settings, lexicon, walker_at(controls.temperature or 1), index, strict=strict)

        # No cache refers to self, so an outdated generator is freed at once, with its large tables.
        self._plan_for = lru_cache(16)(plan_for)
        self._guide_for = lru_cache(2)(Guide)

    def generate(self, count: int, controls: Controls, seed: object = None) -> list[str]:
        if count * controls.sentences > MOST_AT_ONCE:
            raise ValueError(f"one call makes up to {MOST_AT_ONCE:,} sentences, not {count * controls.sentences:,}")
        random = random_source(seed).random
        if controls.sentences > 1:
            self._plan_for(controls, False)  # refuses unknown words at once
            paragraphs = Paragraphs(controls, partial(self._sentences, random=random), random, self._order)
            return list(islice(paragraphs, count))
        return [sentence.text for sentence in islice(self._sentences(controls, random, count), count)]

    def _sentences(self, controls: Controls, random: Random, wanted: int = 1) -> Iterator[Sentence]:
        """Phrases are whole words if that can be done, and else may lie inside longer ones."""
        sentences = iter(Selection(self._plan_for(controls, True), self._guide_for, random, wanted))
        if not (controls.start or controls.end or controls.contains):
            return sentences
        try:
            return chain([next(sentences)], sentences)
        except NoSentenceError:
            return iter(Selection(self._plan_for(controls, False), self._guide_for, random, wanted))
