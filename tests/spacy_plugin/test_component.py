from pathlib import Path

import pytest
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from markov_nlp import EmptyCorpusError, InputError, MarkovError, Model

CORPORA = Path(__file__).parents[2] / "corpora"


def sentences(doc):
    return [sentence.text for sentence in doc.sents]


def examples(nlp, texts):
    return lambda: [Example.from_dict(nlp.make_doc(text), {}) for text in texts]


def test_untrained(nlp):
    markov = nlp.add_pipe("markov")
    doc = nlp("We sail. They row.")
    assert (markov.model, doc._.markov_next, doc._.markov_perplexity, doc[0]._.markov_surprisal) == (None,) * 4
    assert nlp.evaluate(examples(nlp, ["We sail."])())["markov_perplexity"] is None
    with pytest.raises(EmptyCorpusError, match=r"not trained.*learn\("):
        markov.generate()


@pytest.mark.parametrize("text", ["", " \n ", "@gull"])
def test_a_doc_with_nothing_to_score_passes_through(nlp, markov, text):
    assert nlp(text).text == text
    assert nlp(text)._.markov_perplexity is None


def test_calling_changes_nothing(nlp, markov):
    before = markov.model.frequencies()
    list(nlp.pipe(["Gulls cry.", "Waves break."]))
    assert markov.model.frequencies() == before


def test_boundaries(nlp):
    nlp.add_pipe("markov")
    doc = nlp("\nThe Harbour\n\nMr. Gull left. “Row on,” he said.")
    assert sentences(doc) == ["\nThe Harbour\n\n", "Mr. Gull left.", "“Row on,” he said."]
    assert doc.has_annotation("SENT_START", require_complete=True)


def test_earlier_boundaries_are_kept_and_learned(nlp):
    nlp.add_pipe("sentencizer", config={"punct_chars": [";"]})
    markov = nlp.add_pipe("markov")
    markov.learn(nlp.pipe(["We sail; they row. On we go", "Up @gull; down. Out"]))
    learned = [markov.model.corpus.text(at) for at in range(len(markov.model.corpus))]
    assert learned == ["We sail;", "they row. On we go", "Up;", "down. Out"]
    assert sentences(nlp("We sail; they row. On we go")) == learned[:2]


def test_unset_boundaries_are_filled_in(nlp, markov):
    doc = nlp.make_doc("We sail they row. Go on. Stop.")
    doc[2].is_sent_start, doc[5].is_sent_start = True, False
    assert sentences(markov(doc)) == ["We sail", "they row. Go on.", "Stop."]


def test_parsed_and_hooked_sentences_are_kept(nlp):
    parsed = Doc(nlp.vocab, ["Row", ".", "Sail"], heads=[0, 0, 0], deps=["ROOT", "punct", "conj"])
    hooked = nlp.make_doc("up down")
    hooked.user_hooks["sents"] = lambda doc: [doc[:1], doc[1:]]
    markov = nlp.add_pipe("markov")
    markov.learn(map(markov, [parsed, hooked]))
    assert [markov.model.corpus.text(at) for at in range(3)] == ["Row . Sail", "up", "down"]


def test_boundaries_do_not_depend_on_the_rest_of_the_batch(nlp, markov):
    def docs():
        made = [nlp.make_doc(text) for text in ("", "Row. On \n", " Up.  Go   on", " ", "We sail. They row.", "")]
        made[1][-1].is_sent_start = made[2][5].is_sent_start = True
        return made

    together, alone = list(markov.pipe(docs())), list(map(markov, docs()))
    assert list(map(sentences, together)) == list(map(sentences, alone))
    assert sentences(together[2]) == [" Up.  ", "Go", "  on"]
    assert [doc._.markov_perplexity for doc in together] == [doc._.markov_perplexity for doc in alone]


def test_learns_spans_and_leaves_docs_alone(nlp):
    markov, doc = nlp.add_pipe("markov"), nlp.make_doc("Skip this. We sail @gull far. They row.")
    markov.learn(doc[3:])
    assert set(markov.model.frequencies()) == {"We", "sail", "far", ".", "They", "row"}
    assert not doc.has_annotation("SENT_START")


@pytest.mark.parametrize("keep_links", [False, True])
def test_links_and_control_characters(nlp, keep_links):
    markov = nlp.add_pipe("markov", config={"keep_links": keep_links})
    doc = nlp("Ask  @gull\x07 now.")
    markov.learn(doc)
    assert markov.generate() == doc._.markov_generate() == ("Ask @gull now." if keep_links else "Ask now.")


@pytest.mark.parametrize("wrong", ["We sail.", ["We sail."]])
def test_learn_refuses_text(markov, wrong):
    with pytest.raises(TypeError, match=r"nlp\.pipe"):
        markov.learn(wrong)


def test_japanese_in_an_english_pipeline_is_cut_into_words(nlp):
    markov = nlp.add_pipe("markov")
    markov.learn(nlp.pipe(["船が出る。", "We don't sail."]))
    assert markov.model.frequencies() == Model.train(["船が出る。", "We don't sail."]).frequencies()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"order": -1}, "order"),
        ({"order": 0}, "order"),
        ({"order": 1.5}, "order"),
        ({"order": True}, "order"),
        ({"order": "two"}, "order"),
        ({"ordre": 2}, "ordre"),
        ({"suggestions": 0}, "suggestions"),
        ({"prefix": "a b"}, "prefix"),
        ({"line_breaks": "wrap"}, "line_breaks"),
        ({"keep_links": "perhaps"}, "keep_links"),
        ({"abbreviations": ["."]}, "abbreviations"),
    ],
)
def test_a_bad_config_fails_at_add_pipe(nlp, config, message):
    with pytest.raises((ValueError, TypeError, MarkovError), match=message):
        nlp.add_pipe("markov", config=config)


def test_a_model_file_keeps_its_order_unless_told(nlp, lines, tmp_path):
    Model.train(lines, order=3).save(tmp_path / "m")
    config = {"model": str(tmp_path / "m")}
    assert nlp.add_pipe("markov", "own", config=config).model.order == 3
    assert nlp.add_pipe("markov", "told", config=config | {"order": 1}).model.order == 1
    with pytest.raises(ValueError, match="keep_links=False"):
        nlp.add_pipe("markov", config=config | {"keep_links": True}).generate()


def test_a_callable_tokenizer_is_refused(markov, lines):
    with pytest.raises(InputError, match="pipeline's tokenizer"):
        markov.model = Model.train(lines, tokenizer=str.split)


def test_several_components(nlp, lines):
    short = nlp.add_pipe("markov", "short", config={"order": 1, "prefix": "short", "suggestions": 1})
    long = nlp.add_pipe("markov", "long")
    nlp.add_pipe("markov", "idle")
    short.learn(nlp.pipe(["We drift."]))
    long.learn(nlp.pipe(lines))
    doc = nlp("We")
    assert (doc._.short_next, doc._.markov_next[0]) == (["drift"], "sail")
    assert doc._.short_perplexity == pytest.approx(short.model.score("We").perplexity)
    assert doc[0]._.short_surprisal != doc[0]._.markov_surprisal


def test_analyze_pipes(nlp, markov):
    assigns = nlp.analyze_pipes()["summary"]["markov"]["assigns"]
    assert {"token.is_sent_start", "doc._.markov_next", "token._.markov_surprisal"} <= set(assigns)


def test_initialize_starts_again_from_examples_but_not_from_the_dummy(nlp, markov):
    before = markov.model.frequencies()
    nlp.initialize()
    assert markov.model.frequencies() == before
    for _ in range(2):
        nlp.initialize(examples(nlp, ["Gulls cry"]))
    assert markov.model.frequencies() == {"Gulls": 1, "cry": 1}


def test_initialize_adds_a_corpus_to_the_configured_model(nlp, tmp_path):
    Model.train("One").save(tmp_path / "m")
    (tmp_path / "a.txt").write_text("Two", encoding="utf-16")
    DocBin(docs=[nlp("Three")]).to_disk(tmp_path / "b.spacy")
    markov = nlp.add_pipe("markov", config={"model": str(tmp_path / "m")})
    nlp.config["initialize"]["components"]["markov"] = {"corpus": [str(tmp_path / "a.txt"), str(tmp_path / "b.spacy")]}
    for _ in range(2):
        nlp.initialize(examples(nlp, ["Four"]))
    assert markov.model.frequencies() == {"One": 1, "Two": 1, "Three": 1}


def test_initialize_takes_a_folder_of_text_and_docbins_as_a_path(nlp, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "a.txt").write_text("One")
    DocBin(docs=[nlp("Two")]).to_disk(tmp_path / "docs" / "b.spacy")
    markov = nlp.add_pipe("markov")
    markov.initialize(corpus=tmp_path)
    assert markov.model.frequencies() == {"One": 1, "Two": 1}
    markov.initialize(corpus=[tmp_path / "docs"])
    assert markov.model.frequencies() == {"Two": 1}


def test_initialize_takes_the_reading_options(nlp, tmp_path):
    rows = ["author,visibility,text", "ann,public,One", "ann,private,Two", "ann,public,Skipped", "bo,public,Four"]
    (tmp_path / "posts.csv").write_text("\n".join(rows))
    markov = nlp.add_pipe("markov")
    options = {"corpus": str(tmp_path), "author": "ann", "skip": ["^Sk"], "keep_private": True}
    nlp.config["initialize"]["components"]["markov"] = options
    nlp.initialize()
    assert (markov.model.frequencies(), markov.model.sources) == ({"One": 1, "Two": 1}, {"posts.csv": 2})


def test_docs_are_learned_under_a_source(nlp):
    markov = nlp.add_pipe("markov")
    markov.learn(nlp("We sail. We row."), source="log")
    markov.learn(nlp("Gulls cry."), source="song")
    assert markov.model.sources == {"log": 2, "song": 1}


def test_the_model_shows_a_pipelines_own_tokenizer_only_short_texts(nlp):
    lengths = []

    def tokenizer(text):
        lengths.append(len(text))
        return Doc(nlp.vocab, text.split())

    nlp.tokenizer = tokenizer
    markov = nlp.add_pipe("markov")
    markov.learn(nlp("We sail"))
    markov.model.learn("row and " * 5000)
    assert max(lengths) <= 10_000 and markov.model.frequencies()["row"] == 5000


def test_learn_counts_the_sentences(nlp):
    markov = nlp.add_pipe("markov")
    assert [markov.learn(nlp.pipe(texts)) for texts in (["We sail. They row."], ["Go."], [])] == [2, 1, 0]


def test_a_corpus_that_is_all_left_out_says_why(nlp, tmp_path):
    (tmp_path / "log.txt").write_text("We sail.")
    with pytest.raises(EmptyCorpusError, match="in the corpus once these are left out"):
        nlp.add_pipe("markov").initialize(corpus=tmp_path, skip="sail")


def test_verse_and_every_control_reach_the_model(japanese):
    nlp = japanese()
    markov = nlp.add_pipe("markov")
    for name in ("story", "posts"):
        markov.learn(nlp.pipe((CORPORA / "ja" / f"{name}.txt").read_text("utf-8").splitlines()), source=name)
    poem = markov.verse((7, 5), seed=1)
    assert len(poem) == 2 and poem == markov.model.verse((7, 5), seed=1)
    assert markov.verses(2, (7, 5), seed=1) == markov.model.verses(2, (7, 5), seed=1)
    controls = {"mix": True, "avoid": poem, "where": lambda text: len(text) > 9, "reply_to": "猫", "seed": 1}
    assert markov.generate(**controls) == markov.model.generate(**controls)


def test_abbreviations_hold_for_boundaries_learning_and_a_docs_own_model(nlp):
    markov = nlp.add_pipe("markov", config={"abbreviations": ["Oza."]})
    markov.learn(doc := nlp(text := "Ask at Oza. Nine today."))
    assert sentences(doc) == [markov.generate()] == [doc._.markov_generate()] == [text]
    assert nlp("Ask at Oza.")._.markov_next[0] == "Nine"


def test_the_error_handler_gets_only_the_doc_at_fault(nlp, markov):
    docs = [nlp.make_doc(text) for text in ("We sail", "We sink", "We row")]
    docs[1].user_hooks["sents"] = lambda _: 1 / 0
    failed = []
    nlp.set_error_handler(lambda name, component, docs, error: failed.extend(docs))
    assert [doc.text for doc in nlp.pipe(docs) if doc._.markov_next] == ["We sail", "We row"]
    assert failed == [docs[1]]


def test_learns_docs_whose_memory_zones_close_one_by_one(nlp):
    def docs():
        for text in ("Fulmars glide.", "Skuas dive."):
            with nlp.memory_zone():
                yield nlp(text)

    markov = nlp.add_pipe("markov")
    markov.learn(docs())
    assert set(markov.model.frequencies()) == {"Fulmars", "glide", "Skuas", "dive", "."}


def test_memory_zone(nlp, markov):
    with nlp.memory_zone():
        markov.learn(nlp.pipe(["Petrels skim the swell."]))
        assert nlp("Petrels skim.")._.markov_generate() == "Petrels skim."
    assert "Petrels" not in nlp.vocab.strings
    assert markov.generate(start="Petrels") == "Petrels skim the swell."
    assert nlp("Petrels")._.markov_next[0] == "skim"
