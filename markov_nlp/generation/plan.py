"""One sentence's controls, resolved against one chain: where to begin, what to pass through, what to accept."""

from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from markov_nlp.corpus import GAPS
from markov_nlp.generation import failures
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.lexicon import Lexicon
from markov_nlp.generation.opening import NO_OPENING, UNKNOWN, Opening, find_opening
from markov_nlp.generation.phrases import Exclusion, Phrase, is_word_edge
from markov_nlp.generation.spelling import Goal, spell
from markov_nlp.generation.walker import Walker
from markov_nlp.index.overlaps import NoveltyIndex, shortest_copied_run
from markov_nlp.text.brackets import is_balanced
from markov_nlp.text.scripts import is_spaced_letter
from markov_nlp.text.sentences import count_sentences
from markov_nlp.text.spans import count_links
from markov_nlp.training import Settings


class Draft(NamedTuple):
    opening: Opening
    path: list[int]
    """The corpus positions that follow the opening."""
    ids: list[int]
    """Of all tokens, the opening's too."""


class Sentence(NamedTuple):
    text: str
    tokens: int


class Novelty(IntEnum):
    COPY = 0
    VARIANT = 1
    """Not a copy, but shares too long a run with the corpus."""
    NEW = 2


class Plan:
    def __init__(
        self,
        controls: Controls,
        settings: Settings,
        lexicon: Lexicon,
        walker: Walker,
        index: NoveltyIndex,
        *,
        strict: bool,
    ) -> None:
        """With `strict`, phrases must be whole words wherever the chain knows them as such."""
        self.controls = controls
        self.corpus = corpus = lexicon.corpus
        self.lang = lang = settings.lang
        self.strict = strict
        self.walker = walker
        self.exclusion = Exclusion(controls.exclude)
        self.max_chars = controls.max_chars or float("inf")
        self.most_tokens = int(min(controls.max_tokens, self.max_chars))
        self.index = index
        self.lexicon = lexicon
        self._views = corpus.words, corpus.ids.data, corpus.gaps.data
        asked = (controls.start, controls.end, *controls.contains)
        for text in asked:
            if self.exclusion.found_in(text):
                raise failures.excluded(text)
        # What the caller asks for may itself span sentences.
        self._most_sentences = 1 + sum(count_sentences(text, lang) - 1 for text in asked)
        # Pieces of harmless text can join into a mention or a URL, above all where tokens are characters.
        can_form_links = not settings.keep_links and lexicon.has_pieces_of_links
        self._most_links = sum(map(count_links, asked)) if can_form_links else None
        self.opening = self._find_opening() if controls.start else NO_OPENING
        self.phrases: list[Phrase] = []
        """All that the sentence must hold."""
        self.goals: list[Goal] = []
        """Those that neither the opening nor a longer phrase supplies."""
        if controls.end:
            self._require(Phrase(controls.end, strict, last=True))
        for text in sorted(controls.contains, key=len, reverse=True):
            self._require(Phrase(text, strict))

    def _find_opening(self) -> Opening:
        opening = find_opening(self.controls.start, self.lexicon, self.walker, strict=self.strict)
        if opening is None:
            raise failures.unknown_phrase("start", self.controls.start, self.corpus, self.walker.occurrences.order)
        return opening

    def _require(self, phrase: Phrase) -> None:
        loose = phrase._replace(strict=False)
        supplied = [known.text for known in self.phrases] + [self.opening.text] * (not phrase.last)
        if any(loose.count_in(text, ()) for text in supplied):
            self.phrases.append(loose)
            return
        for form in dict.fromkeys([phrase, loose]):
            if spellings := spell(form, self.lexicon, self.walker):
                self.phrases.append(form)
                self.goals.append(Goal(form, spellings, self.walker))
                return
        name = "end" if phrase.last else "contains"
        raise failures.unknown_phrase(name, phrase.text, self.corpus, self.walker.occurrences.order)

    def draft(self, path: list[int], opening: Opening = NO_OPENING) -> Draft:
        ids = self._views[1]
        return Draft(opening, path, opening.ids + [ids[position] for position in path])

    def pieces(self, path: list[int]) -> list[str]:
        """Each token with the spacing before it."""
        words, ids, gaps = self._views
        return [GAPS[gaps[position]] + words[ids[position]] for position in path]

    def render(self, draft: Draft) -> tuple[str, set[int]]:
        """The text, and, where phrases need them, the offsets between its tokens."""
        prompt, pieces = draft.opening.text, self.pieces(draft.path)
        if prompt:
            rest = [pieces[0].lstrip(), *pieces[1:]] if pieces and prompt[-1].isspace() else pieces
            pieces = [prompt, *rest]
        return "".join(pieces), set(accumulate(map(len, pieces))) if self.phrases else set()

    def text_if_met(self, draft: Draft) -> str | None:
        """The draft's text if it is well formed and meets every control but novelty."""
        text, cuts = self.render(draft)
        met = (
            self.allows(text, len(draft.ids))
            and (not self.controls.start or self._follows_start(text, draft))
            and (not self.phrases or all(phrase.count_in(text, cuts) for phrase in self.phrases))
            # Where a pipeline set the boundaries, a training sentence may be two by our rules.
            and (not self.runs_on(text) or self._is_copy(draft.ids))
        )
        return text if met else None

    def allows(self, text: str, tokens: int) -> bool:
        """Whether a sentence is within the limits, well formed, and free of links and excluded phrases."""
        controls = self.controls
        return (
            controls.min_tokens <= tokens <= controls.max_tokens
            and controls.min_chars <= len(text) <= self.max_chars
            and is_balanced(text)
            and (self._most_links is None or count_links(text) <= self._most_links)
            and not (controls.exclude and self.exclusion.found_in(text))
        )

    def runs_on(self, text: str) -> bool:
        """Whether the text has gone past the end of a sentence, as the chain learns to do inside quotations."""
        return count_sentences(text, self.lang) > self._most_sentences

    def _is_copy(self, ids: list[int]) -> bool:
        return UNKNOWN not in ids and self.index.is_copy(ids)

    def _follows_start(self, text: str, draft: Draft) -> bool:
        start, (opening, path, _) = self.controls.start, draft
        if not text.startswith(start) or (self.strict and not is_word_edge(text, len(start))):
            return False
        # After "I am ", a comma would stand apart from its word.
        wants_gap = opening is not NO_OPENING and start[-1].isspace() and is_spaced_letter(start.rstrip()[-1])
        return not (wants_gap and path and not self.corpus.gaps[path[0]])

    def novelty(self, draft: Draft, least: Novelty) -> Novelty:
        """How new a draft is. Anything below `least` may be reported as a copy, which saves a look-up."""
        ids = draft.ids
        run = shortest_copied_run(len(ids), self.controls.max_overlap)
        # Every step of a walk repeats order + 1 tokens of the corpus.
        if run <= min(len(draft.path), self.walker.occurrences.order + 1) or self.index.shares_run(ids, run):
            best = Novelty.VARIANT
        else:
            best = Novelty.NEW
        return Novelty.COPY if best < least or self._is_copy(ids) else best
