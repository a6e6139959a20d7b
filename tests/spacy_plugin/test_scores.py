"""The annotations of a Doc, against what the model says of the same raw text."""

import textwrap
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from markov_nlp import InputError, Model, read_text

CORPORA = Path(__file__).parents[2] / "corpora"

ENGLISH = [
    "We sail",
    "We sail at dawn.",
    "We sail at dawn. They",
    "We sail\n",
    "We sail\u2028",
    "We\u00a0sail \u00a0at\u3000dawn",
    "  We  sail\tat\u00a0dawn.\r\n\r\n They row ",
    "We sail https://example.org/map at dawn, @skipper. They row",
    "We sail at @skipper",
    "We sail #ahoy at dawn :anchor: 👨‍👩‍👧 (^_^)",
    "We sa\x07il at \x1b[31mdawn\x1b[0m.",
    "We sail to the cafe\u0301 at _early dawn_.",
    "We sail。They row",
    "We sail.“。-They",
    "“We sail at dawn,” said Mr. Gull. “They don't.”",
]
JAPANESE = [
    "朝の港を",
    "朝の港を歩いた。",
    "　船が出る。\r\n\n風が 強い",
    "港《みなと》を歩《ある》いた。船が",
    "港はhttps://example.org/map で見た。@sencho 船が出る",
    "船か\u3099出る。",
    "船が出る。@船長",
]


def paragraphs_of(lang, count):
    longest = max((CORPORA / lang).glob("*.txt"), key=lambda path: path.stat().st_size)
    return [line for line in read_text(longest).splitlines() if len(line) > 60][:count]


def assert_agrees(model, doc):
    assert doc._.markov_next == [prediction.token for prediction in model.predict(doc.text)]
    try:
        score = model.score(doc.text)
    except InputError:
        assert doc._.markov_perplexity is None
        return
    assert doc._.markov_perplexity == pytest.approx(score.perplexity)
    total = sum(surprisal.bits for surprisal in score.surprisals if not surprisal.is_end)
    assert sum(token._.markov_surprisal or 0 for token in doc) == pytest.approx(total)


def sentences_of(model):
    return [model.corpus.text(at) for at in range(len(model.corpus))]


@pytest.mark.parametrize("text", ENGLISH)
def test_english(nlp, markov, text):
    assert_agrees(markov.model, nlp(text))


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_prose_is_learned_and_scored_as_raw_text_is(nlp, japanese, lang):
    nlp, prose = (nlp, paragraphs_of("en", 60)) if lang == "en" else (japanese(), paragraphs_of("ja", 12))
    wrapped = [textwrap.fill(text, 60 if lang == "en" else 25) for text in prose]
    texts = [*prose, *wrapped, *(text[:45] for text in prose), *(ENGLISH if lang == "en" else JAPANESE)]
    markov = nlp.add_pipe("markov")
    markov.learn(nlp.pipe(texts[::2]))
    reference = Model.train(texts[::2], lang)
    assert markov.model.frequencies() == reference.frequencies()
    assert sentences_of(markov.model) == sentences_of(reference)
    for doc in nlp.pipe(texts, batch_size=7):
        assert_agrees(reference, doc)


def test_learning_in_many_batches_equals_training(nlp):
    texts = [" ".join(paragraphs_of("en", 60)), *ENGLISH] * 50
    markov = nlp.add_pipe("markov")
    markov.learn(nlp.tokenizer.pipe(texts))
    learned, reference = markov.model.corpus, Model.train(texts, "en", workers=1).corpus
    assert learned.token_count > 100_000 and learned.words == reference.words
    assert (learned.ids == reference.ids).all() and (learned.gaps == reference.gaps).all()


def test_any_mixture_agrees(nlp, markov):
    pieces = ["We", "sail", "They", "@gull", "#sea", "https://example.org", "Mr.", "don't", *'.?,"()_ \n\t\x00。é']

    @settings(derandomize=True, max_examples=150, deadline=None)
    @given(st.lists(st.lists(st.sampled_from(pieces + [" "] * 8), max_size=14).map("".join), max_size=3))
    def check(texts):
        for doc in nlp.pipe(texts):
            assert_agrees(markov.model, doc)

    check()


def test_each_token_has_its_own_surprisal(nlp, markov):
    doc = nlp("We  sail https://example.org/at at @dawn dawn.")
    expected = markov.model.score("We sail at dawn.").bits
    assert [token.text for token in doc if token._.markov_surprisal is None] == [" ", "https://example.org/at", "@dawn"]
    assert [token._.markov_surprisal for token in doc if token._.markov_surprisal] == pytest.approx(expected[:-1])


def test_a_span_is_scored_with_the_sentence_ends_that_it_holds(nlp, markov):
    doc = nlp("We sail at dawn. Skuas row @gull. They")
    assert [sentence._.markov_perplexity for sentence in doc.sents] == pytest.approx(
        [markov.model.score(sentence.text).perplexity for sentence in doc.sents]
    )
    assert doc[:]._.markov_perplexity == pytest.approx(doc._.markov_perplexity)
    assert doc[1:3]._.markov_perplexity == pytest.approx(2 ** (sum(markov.model.score(doc.text).bits[1:3]) / 2))
    assert doc[7:8]._.markov_perplexity is None
    assert [token._.markov_known for token in doc[4:8]] == [True, False, True, None]


def test_an_english_sentence_in_a_japanese_pipeline_is_cut_as_in_training(japanese):
    nlp, texts = japanese(), ["船が出る。 We don't sail.", "They can't row."]
    markov = nlp.add_pipe("markov")
    markov.learn(nlp.pipe(texts))
    assert markov.model.frequencies() == Model.train(texts).frequencies()
    assert_agrees(markov.model, nlp("We do"))


def test_tokens_merged_later_add_up(nlp, markov):
    doc = nlp("We sail at dawn.")
    bits = [token._.markov_surprisal for token in doc]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert [token._.markov_surprisal for token in doc] == [bits[0] + bits[1], *bits[2:]]
    assert doc[1:].as_doc(copy_user_data=True)[0]._.markov_surprisal is None


@pytest.mark.parametrize("ending", [".", " @gull."])
def test_tokens_merged_earlier_are_learned_whole(nlp, ending):
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "LOC", "pattern": "Cape Horn"}])
    nlp.add_pipe("merge_entities")
    markov = nlp.add_pipe("markov")
    markov.learn(nlp("We round Cape Horn" + ending))
    assert set(markov.model.frequencies()) == {"We", "round", "Cape Horn", "."}
    assert Model.from_bytes(markov.to_bytes()).generate() == "We round Cape Horn."


def test_docs_of_other_vocabularies_share_a_batch(nlp, markov):
    for doc in markov.pipe([Doc(spacy.vocab.Vocab(), ["Quux", "sail"]), nlp.make_doc("We row")]):
        assert_agrees(markov.model, doc)


def test_values_are_those_of_the_model_at_the_call(nlp, markov):
    before, perplexity = nlp("They fly"), markov.model.score("They fly").perplexity
    markov.model.learn("They fly south.")
    assert before._.markov_perplexity == pytest.approx(perplexity)
    assert before._.markov_next[0] != "south" == nlp("They fly")._.markov_next[0]


@pytest.mark.parametrize("tokenizer", ["char", "whitespace"])
def test_a_model_with_other_tokens_reads_the_text_itself(nlp, lines, tokenizer):
    markov = nlp.add_pipe("markov")
    markov.model = Model.train(lines, tokenizer=tokenizer)
    markov.learn(nlp.pipe(ENGLISH))
    assert markov.model.frequencies() == Model.train(lines + ENGLISH, "en", tokenizer=tokenizer).frequencies()
    for doc in nlp.pipe(ENGLISH):
        assert_agrees(markov.model, doc)


def test_evaluate_reports_the_perplexity_of_all_examples(nlp, markov):
    texts = ["We row at dawn.", "", "They sail."]
    scores = nlp.evaluate([Example.from_dict(nlp.make_doc(text), {}) for text in texts])
    assert scores["markov_perplexity"] == pytest.approx(markov.model.score("\n".join(texts)).perplexity)


def test_sudachi():
    pytest.importorskip("sudachidict_core")
    nlp = spacy.blank("ja")
    markov = nlp.add_pipe("markov")
    markov.learn(nlp.pipe(JAPANESE))
    assert len(list(nlp("船が出る。風が強い。").sents)) == 2
    assert nlp("朝の港を")._.markov_next[0] == "歩い"
    for doc in nlp.pipe(JAPANESE):
        assert_agrees(Model.from_bytes(markov.to_bytes()), doc)
