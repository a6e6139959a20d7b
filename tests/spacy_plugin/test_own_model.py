"""`._.markov_generate`."""

import gc
import weakref

import pytest

from markov_nlp import EmptyCorpusError, Model
from markov_nlp.spacy_plugin.own_model import own_model

TEXT = "The tide came in fast. The wind came in slowly. A gull flew in circles. The tide went out fast."


def samples(generate, **controls):
    return [generate(seed=seed, **controls) for seed in range(20)]


def test_has_the_order_of_the_component_unless_told(nlp):
    nlp.add_pipe("markov", config={"order": 1})
    generate = nlp(TEXT)._.markov_generate
    assert samples(generate) == samples(Model.train(TEXT, order=1).generate)
    assert samples(generate, order=3) == samples(Model.train(TEXT, order=3).generate) != samples(generate)


def test_needs_no_component_and_takes_controls(nlp):
    doc = nlp(TEXT)
    assert doc._.markov_generate(start="The wind", end="fast") == "The wind came in fast."
    with pytest.raises(TypeError, match="sead"):
        doc._.markov_generate(sead=1)
    with pytest.raises(ValueError, match="order"):
        doc._.markov_generate(order=0)
    with pytest.raises(EmptyCorpusError):
        nlp("")._.markov_generate()


def test_a_span_stands_alone(nlp, markov):
    spans = list(nlp(TEXT).sents)
    assert [span._.markov_generate() for span in spans] == [span.text for span in spans]


def test_is_built_again_only_when_the_doc_changes(nlp):
    doc = nlp(TEXT)
    model = own_model(doc, 2)
    assert own_model(doc, 2) is model
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert "The tide" in own_model(doc, 2).frequencies()


def test_keeps_no_doc_and_few_models(nlp):
    doc = nlp(TEXT)
    doc_ref, model_ref = weakref.ref(doc), weakref.ref(own_model(doc, 2))
    del doc
    for number in range(20):
        nlp(f"Wave {number}.")._.markov_generate()
    gc.collect()
    assert (doc_ref(), model_ref()) == (None, None)
