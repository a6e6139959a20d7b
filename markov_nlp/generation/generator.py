"""The way in to generation, and the keeper of work that calls can share."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, islice
from math import inf

from markov_nlp.errors import BadValueError, NoSentenceError, Option
from markov_nlp.generation import failures
from markov_nlp.generation.calls import Call
from markov_nlp.generation.controls import Controls
from markov_nlp.generation.drafts import MANY, Draft
from markov_nlp.generation.forms import Form
from markov_nlp.generation.paragraphs import Paragraphs
from markov_nlp.generation.replies import words_to_take_up
from markov_nlp.generation.request import Request
from markov_nlp.generation.selection import Selection
from markov_nlp.generation.stages import Stages, StagesFor, searches_near
from markov_nlp.generation.verse import Stanzas, divisions
from markov_nlp.index.lazy import Indexes
from markov_nlp.index.walker import Walker

MOST_AT_ONCE = 1_000_000


class Generator:
    def __init__(self, indexes: Indexes) -> None:
        # No cache refers to self, so an outdated generator is freed at once, with its large tables.
        walker_at = lru_cache(2)(lambda temperature: Walker(indexes.occurrences, temperature))
        self._request_for: Callable[..., Request] = lru_cache(32)(partial(Request, indexes, walker_at))
        self._indexes, self._stages = indexes, Stages()

    def generate(self, count: int, controls: Controls, seed: object = None) -> list[str]:
        """A poem's lines are parted by line breaks."""
        if count * controls.sentences > MOST_AT_ONCE:
            raise BadValueError(f"one call makes up to {MOST_AT_ONCE:,} sentences, not {count * controls.sentences:,}")
        call = Call(seed, controls)
        if controls.reply_to:
            for word in words_to_take_up(controls.reply_to, self._indexes, call.random):
                with suppress(NoSentenceError):
                    return self._texts(count, controls._replace(reply_to="", contains=(*controls.contains, word)), call)
            call.renew()
            controls = controls._replace(reply_to="")
        return self._texts(count, controls, call)

    def verse(self, count: int, form: Form, controls: Controls, seed: object = None) -> list[list[str]]:
        for name in ("sentences", "start"):
            if getattr(controls, name) != Controls._field_defaults[name]:
                raise BadValueError("a poem does not take ", Option(name), "; try ", Option("contains"))
        return [poem.split("\n") for poem in self.generate(count, controls._replace(form=form), seed)]

    def _texts(self, count: int, controls: Controls, call: Call) -> list[str]:
        if controls.form:
            return self._poems(count, controls.form, controls, call)
        if controls.sentences > 1:
            self._request_for(controls.lasting, False)  # refuses unknown words at once
            paragraphs = Paragraphs(controls, partial(self._drafts, call=call), call, self._indexes)
            return list(islice(paragraphs, count))
        return [draft.text for draft in self._sentences(count, controls, call)]

    def _poems(self, count: int, form: Form, controls: Controls, call: Call) -> list[str]:
        whole = self._request_for(controls.lasting, False)
        # A rhyme is looked for among many sentences.
        drafts_for = partial(self._drafts, call=call, wanted=MANY if form.rhyme else 1)
        for parts in divisions(form, self._indexes.settings.lang):
            with suppress(NoSentenceError):
                if len(parts) == 1:
                    return list(map(whole.shown, self._sentences(count, controls, call)))
                return list(islice(Stanzas(controls, parts, whole, drafts_for, call), count))
        raise failures.unmet(controls, self._indexes.order)

    def _sentences(self, count: int, controls: Controls, call: Call) -> Iterator[Draft]:
        drafts = self._drafts(controls, call, count)
        call.effort_left = inf  # the first is found, and each of the rest earns its own effort
        return islice(drafts, count)

    def _drafts(self, controls: Controls, call: Call, wanted: int = 1) -> Iterator[Draft]:
        """Phrases are whole words if that can be done, and else may lie inside longer ones."""
        lasting, stages = controls.lasting, self._stages

        def select(strict: bool, stages: StagesFor) -> Iterator[Draft]:
            drafts = iter(Selection(self._request_for(lasting, strict), controls, stages, call, wanted))
            return chain([next(drafts)], drafts) if wanted else drafts

        try:
            return select(True, stages.usual)
        except NoSentenceError:
            if any(controls.asked):
                with suppress(NoSentenceError):
                    return select(False, stages.usual)
            request = self._request_for(lasting, True)
            # More of the chain helps to reach a goal, but hardly to please a caller's own test.
            if not searches_near(request) or (controls.where and not request.goals):
                raise
        return select(True, stages.last_resort)
