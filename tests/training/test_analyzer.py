import dataclasses
import gc
import pickle
import subprocess
import sys
import threading
import warnings

import pytest

from markov_nlp import MarkovError, Model, tokenize
from markov_nlp.corpus import Corpus
from markov_nlp.reading import Summary
from markov_nlp.training import Analyzer, Settings, choose_analyzer

JAPANESE = "朝から雪が降っている。駅までの道は白かった。"


def learned(documents, summary=None, **options):
    analyzer, documents = choose_analyzer(documents, **options)
    corpus = analyzer.encode(documents, summary=summary)
    return [corpus.text(sentence) for sentence in range(len(corpus))]


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        (JAPANESE, None, ("ja", "janome")),
        ("Snow fell.", None, ("en", "spacy")),
        ("Snow fell.", "ja-JP", ("ja", "janome")),
        ("Il neige.", "FR", ("fr", "spacy")),
        ("telo li kama.", "tok", ("tok", "whitespace")),
    ],
)
def test_the_language_picks_the_tokenizer(text, lang, expected):
    settings = choose_analyzer([text], lang=lang)[0].settings
    assert (settings.lang, settings.tokenizer) == expected


def test_peeking_reads_little_and_loses_nothing():
    source = iter([f"post {number}" for number in range(50_000)])
    _, documents = choose_analyzer(source)
    assert source.__length_hint__() > 30_000
    assert list(documents) == [f"post {number}" for number in range(50_000)]


@pytest.mark.parametrize("tokenizer", ["janome", "mecab", "spacy", "whitespace", "char"])
def test_one_line_is_analysed_as_in_training(tokenizer):
    text = "Ask @kit, or see https://example.org/faq.\n@kit\n“Don't,” said Dr. Oh (twice).\n\n雪　and #snow"
    analyzer = Analyzer(Settings("en", tokenizer))
    bulk, plain = analyzer.encode([text]), Corpus.from_sentences(analyzer.sentences(text))
    assert (bulk.words, bulk.ids.tolist(), bulk.gaps.tolist()) == (plain.words, plain.ids.tolist(), plain.gaps.tolist())


MIXED = ["I don't see the 3rd bus.", "猫が庭で眠る。", "Try plan b. Then go", "新しいiPhoneが届いた。 It won't start."]


@pytest.mark.parametrize("tokenizer", [None, "mecab"])
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_each_sentence_is_cut_by_the_backend_for_its_script(lang, tokenizer):
    analyzer, _ = choose_analyzer([], lang=lang, tokenizer=tokenizer)
    sentences = [sentence for text in MIXED for sentence in analyzer.sentences(text)]
    assert ["|".join(token.text for token in sentence) for sentence in sentences] == [
        "I|do|n't|see|the|3rd|bus|.",
        "猫|が|庭|で|眠る|。",
        "Try|plan|b.",
        "Then|go",
        "新しい|iPhone|が|届い|た|。",
        "It|wo|n't|start|.",
    ]
    bulk, plain = analyzer.encode(MIXED), Corpus.from_sentences(sentences)
    assert (bulk.words, bulk.ids.tolist(), bulk.gaps.tolist()) == (plain.words, plain.ids.tolist(), plain.gaps.tolist())


def test_the_order_of_sources_does_not_change_the_tokens_now_or_after_loading():
    english, japanese = ["It doesn't rain. " * 7000], ["猫が庭で眠る。" * 200] * 80
    first, second = Model.train(english + japanese), Model.train(japanese + english)
    assert (first.settings.lang, second.settings.lang) == ("en", "ja")
    assert first.frequencies() == second.frequencies()
    for model in (Model.from_bytes(first.to_bytes()), Model.from_bytes(second.to_bytes())):
        model.learn(["犬が走る。", "We can't."])
        assert [model.predict(text)[0].token for text in ("犬が", "It does", "We ca")] == ["走る", "n't", "n't"]


def test_a_long_japanese_text_keeps_its_odd_english_line():
    text = JAPANESE * 60 + "\nI don't know.\n" + JAPANESE
    analyzer = Analyzer(Settings("en", "spacy"))
    assert "don" in analyzer.encode([text]).words
    assert analyzer.encode([text]).words == Corpus.from_sentences(analyzer.sentences(text)).words


@pytest.mark.parametrize("seconds", [1e-7, 1e-5, 1])
def test_each_document_has_its_sentences_counted(monkeypatch, seconds):
    monkeypatch.setattr("markov_nlp.training.batches.JOB_SECONDS", seconds)
    documents = ["One. Two.", "", "@kit", "Go on. " * 50 + "\n\n@kit\n\nStop.", "雪だ。雨だ。", " "]
    corpus, counts = Analyzer(Settings("en", "spacy")).encode_each(documents, workers=1)
    assert (len(corpus), counts.tolist()) == (55, [2, 0, 0, 51, 2, 0])


def test_the_last_sentence_alone():
    analyzer = Analyzer(Settings("en", "spacy"))
    assert analyzer.last_sentence("We sail. They row\n@kit") == [("They", ""), ("row", " ")]
    assert analyzer.last_sentence("@kit") == []


def test_abbreviations_hold_a_sentence_together():
    text = "Ask at Oza. Nine today."
    assert (len(tokenize(text)), len(tokenize(text, abbreviations=["Oza."]))) == (2, 1)
    assert learned([text], abbreviations="Oza") == [text]


def test_a_language_may_be_named_but_not_made_up():
    assert choose_analyzer([], lang="German")[0].settings == Settings("de", "spacy")
    with pytest.raises(ValueError, match="'de'"):
        choose_analyzer([], lang="elvish")


def test_links_are_left_out_and_counted():
    posts, summary = ["@kit good morning", "https://example.org/a", "no link"], Summary()
    assert learned(posts, summary) == ["good morning", "no link"]
    assert summary.left_out == {"links and mentions": 2}
    assert learned(posts, keep_links=True) == posts
    assert tokenize(posts[0])[0][0].text == "@kit"


def test_no_text_is_an_empty_corpus():
    assert learned([]) == learned([" \n"]) == learned(["@kit"]) == []


def test_progress_rises_to_the_total():
    calls = []
    Analyzer(Settings("ja", "janome")).encode(
        [JAPANESE * 200] * 3, workers=1, progress=lambda *call: calls.append(call)
    )
    assert len(calls) > 2 and calls == sorted(calls) and calls[-1] == (len(JAPANESE) * 600,) * 2


@pytest.mark.parametrize("options", [{"lang": "tok"}, {"tokenizer": "whitespace"}, {"tokenizer": str.split}])
def test_unsplit_japanese_gets_one_warning(options):
    for analyse in (lambda: learned([JAPANESE] * 9, **options), lambda: tokenize(JAPANESE, **options)):
        with pytest.warns(UserWarning, match="Japanese") as caught:
            analyse()
        assert len(caught) == 1


@pytest.mark.parametrize(
    "text", ["朝 から 雪 が 降っ て いる 。", "She said ありがとう and walked home through the snow."]
)
def test_spaced_or_occasional_japanese_gets_none(text):
    with warnings.catch_warnings(action="error"):
        assert learned([text], tokenizer="whitespace") == [text]


def test_a_callable_must_be_handed_back():
    settings = choose_analyzer([], tokenizer=str.split)[0].settings
    assert settings.tokenizer == "callable:str.split"
    with pytest.raises(MarkovError, match=r"`tokenizer=` to Model\.load"):
        Analyzer(settings).sentences("a b")
    assert Analyzer(settings, str.split).sentences("a b") == [[("a", ""), ("b", " ")]]


@pytest.mark.parametrize("tokenizer", ["char", list])
def test_a_named_tokenizer_cannot_be_swapped(tokenizer):
    with pytest.raises(ValueError, match="'janome'"):
        Analyzer(Settings("ja", "janome"), tokenizer)


@pytest.mark.parametrize("name", ["this", "this:s"])
def test_a_stored_name_imports_nothing(name):
    with pytest.raises(MarkovError, match="this"):
        Analyzer(Settings("en", name)).sentences("a b")
    assert "this" not in sys.modules


def test_pickling_keeps_a_lambda_and_survives_what_it_cannot_keep():
    lock = threading.Lock()
    kept, lost = (
        pickle.loads(pickle.dumps(choose_analyzer([], tokenizer=tokenizer)[0]))
        for tokenizer in (lambda text: text.split(), lambda text: lock and text.split())
    )
    assert kept.sentences("a b") == [[("a", ""), ("b", " ")]]
    with pytest.raises(MarkovError, match="tokenizer="):
        lost.sentences("a b")


def test_settings_hold_the_dictionary_itself(tmp_path):
    (path := tmp_path / "words.csv").write_text("雪見横丁,名詞,ユキミヨコチョウ", "utf-8")
    stored = dataclasses.asdict(choose_analyzer([], user_dictionary=path)[0].settings)
    path.unlink()
    assert Analyzer(Settings(**stored)).sentences("雪見横丁へ")[0][0].text == "雪見横丁"


@pytest.mark.parametrize(
    "bad",
    [
        {"lang": 3},
        {"tokenizer": ""},
        {"user_dictionary": 1},
        {"line_breaks": "x"},
        {"markup": []},
        {"keep_links": "no"},
    ],
)
def test_settings_check_themselves(bad):
    with pytest.raises((TypeError, ValueError), match=next(iter(bad))):
        Settings(**{"lang": "ja", "tokenizer": "janome"} | bad)


def test_the_garbage_collector_is_left_as_it_was():
    with pytest.raises(TypeError):
        learned(["a b"], tokenizer=len)
    assert gc.isenabled()


def test_nothing_heavy_is_imported_before_it_is_needed():
    code = (
        "import sys; from markov_nlp.training import Analyzer, Settings\n"
        "Analyzer(Settings('ja', 'janome')); Analyzer(Settings('en', 'spacy')).encode([])\n"
        "Analyzer(Settings('en', 'whitespace')).encode(['a small input'] * 1000)\n"
        "Analyzer(Settings('en', 'spacy')).encode(['Plain words, and no more.'])\n"
        "Analyzer(Settings('ja', 'mecab')).encode(['Free！', 'OK', '♪', '2024'])\n"
        "print({'janome', 'spacy', 'loky', 'cloudpickle'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
