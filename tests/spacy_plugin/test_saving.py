"""A pipeline or its Docs, carried to a file or another process."""

import multiprocessing
import os
import pickle
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from markov_nlp import Model, ModelFileError

ROOT = Path(__file__).parents[2]


def annotations(doc):
    surprisals = [token._.markov_surprisal for token in doc]
    more = [token._.markov_known for token in doc], doc[1:]._.markov_perplexity
    return doc._.markov_next, doc._.markov_perplexity, surprisals, more, doc._.markov_generate(seed=1)


def through_disk(nlp, folder):
    nlp.to_disk(folder / "pipeline")
    return spacy.load(folder / "pipeline")


def through_bytes(nlp, _folder):
    return spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())


def through_pickle(nlp, _folder):
    return pickle.loads(pickle.dumps(nlp))


@pytest.fixture(params=[through_disk, through_bytes, through_pickle])
def copy(request, tmp_path):
    return lambda nlp: request.param(nlp, tmp_path)


def test_a_copy_needs_no_model_file(nlp, lines, copy, tmp_path):
    Model.train(lines, order=3).save(tmp_path / "m")
    nlp.add_pipe("markov", "idle")
    nlp.add_pipe("markov", config={"model": str(tmp_path / "m")}).learn(nlp("We drift."))
    (tmp_path / "m").unlink()
    loaded = copy(nlp)
    assert annotations(loaded("We drift at noon")) == annotations(nlp("We drift at noon"))
    assert loaded.get_pipe("idle").model is None
    loaded.get_pipe("markov").model.learn("They won't fly.")
    assert loaded("They wo")._.markov_next[0] == "n't"


def test_a_loaded_pipeline_ignores_what_became_of_the_model_file(nlp, lines, tmp_path):
    Model.train(lines).save(tmp_path / "m")
    nlp.add_pipe("markov", config={"model": str(tmp_path / "m")})
    nlp.initialize()
    Model.train("We drift.").save(tmp_path / "m")
    host = spacy.blank("en")
    host.add_pipe("markov", source=through_disk(nlp, tmp_path))
    (tmp_path / "m").unlink()
    assert through_disk(host, tmp_path)("We")._.markov_next[0] == "sail"


def test_a_config_reads_its_model_file_on_first_use(nlp, markov, tmp_path):
    Model.train("We drift.").save(tmp_path / "m")
    config = nlp.config.copy()
    config["components"]["markov"]["model"] = str(tmp_path / "m")
    assert spacy.util.load_model_from_config(config)("We")._.markov_next[0] == "drift"


def test_a_copy_keeps_a_changed_tokenizer(copy):
    nlp = spacy.blank("xx")
    nlp.tokenizer.add_special_case("seadog", [{"ORTH": "sea"}, {"ORTH": "dog"}])
    nlp.add_pipe("markov").learn(nlp.pipe(["A seadog barks."]))
    markov = copy(nlp).get_pipe("markov")
    assert markov.model.score("A seadog barks.").unknown == 0
    assert Model.from_bytes(markov.to_bytes(), tokenizer=nlp).predict("seadog")[0].token == "barks"


def test_a_copy_keeps_the_user_dictionary(japanese, copy, tmp_path):
    (tmp_path / "words.csv").write_text("潮風灯台丸,カスタム名詞,シオカゼトウダイマル", encoding="cp932")
    nlp = japanese(user_dictionary=str(tmp_path / "words.csv"))
    nlp.add_pipe("markov").learn(nlp.pipe(["潮風灯台丸が着いた。"]))
    (tmp_path / "words.csv").unlink()
    loaded = copy(nlp)
    assert [(token.text, token.pos_) for token in loaded("潮風灯台丸")] == [("潮風灯台丸", "NOUN")]
    assert Model.from_bytes(loaded.get_pipe("markov").to_bytes()).score("潮風灯台丸").unknown == 0


def test_the_saved_model_is_an_ordinary_one(nlp, markov, tmp_path):
    nlp.to_disk(tmp_path)
    assert Model.load(tmp_path / "markov" / "model").predict("We") == markov.model.predict("We")
    (tmp_path / "markov" / "model").unlink()
    with pytest.raises(ModelFileError):
        spacy.load(tmp_path)


def test_a_config_whose_model_is_never_found_fails_on_use(nlp, markov):
    config = nlp.config.copy()
    config["components"]["markov"]["model"] = "no-such-file"
    built = spacy.util.load_model_from_config(config)
    for use in (lambda: built("We"), built.initialize, built.to_bytes):
        with pytest.raises(ModelFileError, match="no-such-file"):
            use()


def test_a_config_builds_without_its_model_file_however_spacy_is_wrapped(nlp, markov, monkeypatch):
    original = spacy.Language.from_config.__func__
    config = nlp.config.copy()
    config["components"]["markov"]["model"] = "no-such-file"
    monkeypatch.setattr(spacy.Language, "from_config", classmethod(lambda *_, **__: None))
    assert original(type(nlp), config).pipe_names == ["markov"]


def test_spacy_may_probe_the_model_before_the_saved_copy_arrives(nlp, markov):
    """On Python 3.11 its protocol checks read the attribute, or not, by the process's hash seed."""
    config = nlp.config.copy()
    config["components"]["markov"]["model"] = "no-such-file"
    built = spacy.util.load_model_from_config(config).get_pipe("markov")
    assert built.model is None
    with pytest.raises(ModelFileError, match="no-such-file"):
        built.generate()


def test_docbin(nlp, lines):
    nlp.add_pipe("markov", config={"order": 1}).learn(nlp.pipe(lines))
    docs = list(nlp.pipe(lines))
    stored = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    assert list(map(annotations, stored.get_docs(spacy.vocab.Vocab()))) == list(map(annotations, docs))


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_n_process(nlp, markov, lines, method, monkeypatch):
    nlp.add_pipe("markov", "other", config={"prefix": "other"}).learn(nlp("They drift."))
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    docs = list(nlp.pipe([*lines, "They"], n_process=2, batch_size=2))
    assert list(map(annotations, docs)) == list(map(annotations, nlp.pipe([*lines, "They"])))
    assert docs[-1]._.other_next[0] == "drift"


def test_assemble_and_package_the_example_config(python, tmp_path):
    (tmp_path / "sea.txt").write_text("港に船が着いた。", encoding="utf-8")
    config = ROOT / "docs" / "spacy.cfg"
    python("-m", "spacy", "assemble", config, "built", "--paths.corpus", "sea.txt", cwd=tmp_path)
    python("-m", "spacy", "package", "built", ".", "--name", "sea", "--build", "none", cwd=tmp_path)
    (tmp_path / "sea.txt").unlink()
    package = next(tmp_path.glob("ja_sea-*"))
    assert "markov-nlp>=" in (package / "meta.json").read_text(encoding="utf-8")
    python("setup.py", "build", "--build-lib", tmp_path / "site", cwd=package)
    code = "import ja_sea; print(ja_sea.load().get_pipe('markov').generate())"
    assert python("-c", code, cwd=tmp_path / "site", env=os.environ | {"PYTHONUTF8": "1"}) == "港に船が着いた。\n"


def test_other_pipelines_load_only_the_registration(python):
    code = (
        "import sys, spacy; spacy.blank('xx'); print(*sorted(m for m in sys.modules if 'markov' in m or 'janome' in m))"
    )
    plugin = "markov_nlp.spacy_plugin"
    assert python("-c", code).split() == ["markov_nlp", plugin, f"{plugin}.extensions", f"{plugin}.factories"]
