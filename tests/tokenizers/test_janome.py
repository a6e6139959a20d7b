import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from janome.tokenizer import Tokenizer

from markov_nlp import Model, split_sentences
from markov_nlp.tokenizers.janome import create_tokenizer
from markov_nlp.tokenizers.user_dictionary import parse_entries

SENTENCES = [
    sentence
    for path in sorted(Path(__file__).parents[2].glob("corpora/ja/*.txt"))
    for sentence in split_sentences(path.read_text("utf-8"))[:80]
]
SIMPLE = "月見坂ベーカリー,カスタム名詞,ツキミザカベーカリー\n"
IPADIC = "月見坂ベーカリー,1288,1288,100,名詞,固有名詞,一般,*,*,*,月見坂ベーカリー,ツキミザカ,ツキミザカ\n"


def test_the_faster_look_ups_give_janomes_own_analysis():
    ours, plain = create_tokenizer([]), Tokenizer()
    assert len(SENTENCES) > 100
    for sentence in SENTENCES:
        assert list(map(str, ours.tokenize(sentence))) == list(map(str, plain.tokenize(sentence)))


@pytest.mark.parametrize(("entry", "form"), [(SIMPLE, "simpledic"), (IPADIC, "ipadic")])
def test_a_user_dictionary_gives_janomes_own_analysis(tmp_path, entry, form):
    (tmp_path / "words.csv").write_text(entry, "utf-8")
    ours, plain = create_tokenizer(parse_entries(entry)), Tokenizer(str(tmp_path / "words.csv"), udic_type=form)
    sentence = "月見坂の月見坂ベーカリーで待つ。"
    assert list(map(str, ours.tokenize(sentence))) == list(map(str, plain.tokenize(sentence)))


def test_training_learns_janomes_own_tokens():
    """Apart from the repairs to runs of marks and to numbers, which these sentences do not need."""
    plain = Tokenizer(wakati=True)
    sentences = [each for each in SENTENCES if re.fullmatch("[ぁ-ヿ一-鿿、]+。", each)] * 2  # a repeat is remembered
    corpus = Model.train(sentences).corpus
    assert len(sentences) > 100
    assert [corpus.words[word] for word in corpus.ids] == [
        surface for sentence in sentences for surface in [*plain.tokenize(sentence), ""]
    ]


def test_the_tables_are_not_compiled_where_bytecode_cannot_be_kept(tmp_path):
    code = (
        "import sys; from markov_nlp.tokenizers.janome import load\n"
        "import janome; sys.pycache_prefix = sys.argv[1]\n"
        "print(load([]).split('雪が降る') == ['雪', 'が', '降る'], sys.modules['janome.sysdic.connections1'].__spec__)"
    )
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    result = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True, env=environment)
    assert result.stdout == "True None\n", result.stderr
