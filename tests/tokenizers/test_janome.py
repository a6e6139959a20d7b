import os
import re
import subprocess
import sys

from janome.tokenizer import Tokenizer

from markov_nlp import Model
from markov_nlp.tokenizers.janome import create_tokenizer


def test_the_faster_look_ups_give_janomes_own_analysis(japanese_sentences):
    ours, plain = create_tokenizer([]), Tokenizer()
    assert len(japanese_sentences) > 100
    for sentence in japanese_sentences:
        assert list(map(str, ours.tokenize(sentence))) == list(map(str, plain.tokenize(sentence)))


def test_training_learns_janomes_own_tokens(japanese_sentences):
    """Apart from the repairs to runs of marks and to numbers, which these sentences do not need."""
    plain = Tokenizer(wakati=True)
    # Twice, since a repeat is remembered.
    sentences = [each for each in japanese_sentences if re.fullmatch("[ぁ-ヿ一-鿿、]+。", each)] * 2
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
