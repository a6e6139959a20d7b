import json
import struct
import tracemalloc
from zlib import crc32

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from markov_nlp import Document, Model, ModelFileError
from markov_nlp.corpus import GAPS, Corpus
from markov_nlp.storage import StoredModel, model_from_bytes, model_to_bytes, read_chatbot, read_model
from markov_nlp.training import Settings

SETTINGS = Settings("en", "whitespace")
HEADER = {"order": 2, "settings": {"lang": "en", "tokenizer": "whitespace"}}


def ids(*values):
    return struct.pack(f"<{len(values)}H", *values)


def preamble(body, version=1, kind=0, size=None):
    fields = struct.pack("<8sHHQI", b"\x89MARKOV\n", version, kind, size or len(body), crc32(body))
    return fields + struct.pack("<I", crc32(fields))


def by_the_docs(version=1, kind=0, **changed):
    """A file of "tea time" and "tea", written from docs/model-file.md alone, with valid checksums."""
    sections = {"header": HEADER, "words": b"\0tea\0time", "ids": ids(1, 2, 0, 1, 0)}
    sections |= {"large": b"", "gaps": b"\x40", "weights": b""} | changed
    parts = [part if isinstance(part, bytes) else json.dumps(part).encode() for part in sections.values()]
    body = b"".join(struct.pack("<I", len(part)) + part for part in parts)
    return preamble(body, version, kind) + body


def with_origins(**changed):
    """The same in version 2: "tea time" is post 7 of Ann's, and nothing identifies "tea"."""
    origins = {"keys": struct.pack("<2Q", 99, 0), "sizes": b"\1\1", "sources": b"posts", "source_codes": b"\0\0"}
    origins |= {"authors": b"Ann\0", "author_codes": ids(0, 1), "document_ids": b"7\0"}
    return by_the_docs(version=2, **origins | changed)


def assert_round_trip(corpus):
    data = model_to_bytes(StoredModel(corpus, SETTINGS, 3))
    loaded = model_from_bytes(data)
    assert (loaded.corpus.words, loaded.settings, loaded.order) == (corpus.words, SETTINGS, 3)
    for name in ("ids", "gaps", "weights"):
        np.testing.assert_array_equal(getattr(loaded.corpus, name), getattr(corpus, name), strict=True)
    assert model_to_bytes(loaded) == data
    return data


def test_the_documented_format_is_the_real_one():
    corpus = model_from_bytes(by_the_docs()).corpus
    assert [corpus.text(0), corpus.text(1)] == ["tea time", "tea"]
    expected = [Document("tea time", "posts", author="Ann", id="7"), Document("tea", "posts")]
    assert list(Model.from_bytes(with_origins()).sentences()) == expected


words = st.text(st.characters(exclude_categories=["Cc", "Cs"]), min_size=1, max_size=3)
sentences = st.lists(st.lists(st.tuples(words, st.sampled_from(GAPS)), min_size=1), min_size=1)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(sentences, st.booleans())
def test_any_corpus_comes_back_whole(sentences, weighted):
    corpus = Corpus.from_sentences(sentences)
    assert_round_trip(corpus.weighted(0.3) if weighted else corpus)


def test_ids_beyond_two_bytes():
    assert_round_trip(Corpus.from_sentences([[(str(n), " ") for n in range(70_000)], [("65534", ""), ("65535", "")]]))


def test_a_token_takes_little_over_two_bytes():
    corpus = Corpus.from_sentences([[(str(n), " ") for n in range(99)]] * 500)
    assert len(assert_round_trip(corpus)) < 2.2 * len(corpus.ids)


def test_every_cut_is_called_truncated_and_every_changed_bit_altered():
    whole = by_the_docs()
    for at in range(len(whole)):
        with pytest.raises(ModelFileError, match="truncated" if at else "empty"):
            model_from_bytes(whole[:at])
        for bit in range(8):
            with pytest.raises(ModelFileError, match="altered"):
                model_from_bytes(whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (by_the_docs() + b"\n", "altered"),
        (by_the_docs(version=3), "newer format version 3.*upgrade"),
        (by_the_docs(kind=7), "kind does not exist"),
        (by_the_docs(kind=1, own=b"\x40", speaker=b""), "a saved chatbot, not a model"),
        (b"Once upon a time there was a text file.", "not a markov-nlp model"),
        (b"\x80\x04N.", "not a markov-nlp model"),
        (preamble(b"\xff" * 9) + b"\xff" * 9, "sections do not add up"),
        (preamble(bytes(4000)) + bytes(4000), "sections do not add up"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_error_says_what_is_wrong(tmp_path, data, message):
    (tmp_path / "m.markov").write_bytes(data)
    with pytest.raises(ModelFileError, match=rf"m\.markov.*{message}"):
        read_model(tmp_path / "m.markov")


@pytest.mark.parametrize("size", [2**31, 2**63])
def test_a_claimed_size_is_never_allocated(tmp_path, size):
    (tmp_path / "m").write_bytes(preamble(b"", size=size))
    tracemalloc.start()
    with pytest.raises(ModelFileError, match=r"truncated|claims a size"):
        read_model(tmp_path / "m")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize(
    "changed",
    [
        {"ids": ids(1, 2, 0, 3, 0)},
        {"ids": ids(1, 2, 0, 0, 0)},
        {"ids": ids(0, 1, 2, 1, 0), "gaps": b""},
        {"ids": ids(1, 2, 0, 1, 1)},
        {"ids": ids(1, 1, 0, 1, 0)},
        {"ids": b""},
        {"ids": b"\1\0\0"},
        {"ids": ids(1, 2, 0, 0xFFFF, 0)},
        {"ids": ids(1, 2, 0, 0xFFFF, 0), "large": struct.pack("<i", -1)},
        {"words": b"\0tea\0tea"},
        {"words": b"\0tea\0"},
        {"words": b"x\0tea\0time"},
        {"words": b"\0tea\0\x1b[2J"},
        {"words": b"\0tea\0a\nb"},
        {"words": b"\0tea\0\xc2\x9b"},
        {"words": b"\0tea\0\xff"},
        {"words": bytes(1000)},
        {"gaps": b"\x40\x40\x40"},
        {"gaps": b"\x80"},
        {"gaps": bytes(4)},
        *({"weights": struct.pack("<2d", 1, weight)} for weight in (0, -1, float("nan"), float("inf"), 1e308)),
        {"weights": struct.pack("<d", 1)},
        {"header": b"[" * 100_000},
        {"header": []},
        *({"header": HEADER | {"order": order}} for order in (0, 10**9, "2", True)),
        *({"header": HEADER | {"settings": bad}} for bad in (None, {}, {"lang": "en", "tokenizer": 1})),
        {"header": HEADER | {"settings": HEADER["settings"] | {"\x1b[2J": 1}}},
        {"extra": b""},
    ],
)
def test_impossible_content_is_refused_despite_its_checksum(changed):
    with pytest.raises(ModelFileError, match="invalid") as caught:
        model_from_bytes(by_the_docs(**changed))
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    "changed",
    [
        *({"keys": keys} for keys in (b"", b"\1", bytes(16), bytes(24))),
        *({"sizes": sizes} for sizes in (b"", b"\2\0", b"\1\2", b"\1\1\1", b"\xff" * 8)),
        *({"authors": names} for names in (b"Ann", b"Ann\0Ann", b"Ann\0\0Bo", b"\x1b[2J\0", b"\xff\0")),
        *({"author_codes": codes} for codes in (b"\1\1", b"\0\2", b"\xff" * 8)),
        *({"document_ids": names} for names in (b"7", b"7\08", b"\n\0")),
    ],
)
def test_impossible_origins_are_refused(changed):
    with pytest.raises(ModelFileError, match="invalid"):
        model_from_bytes(with_origins(**changed))


awkward = st.lists(
    st.sampled_from(["(*", "*)", "(^", "^)", "^", "Tea", " ", ".", "※［＃U+0007］", "&#27;", "猫", "😀", "\u200d", ":"])
    | st.sampled_from("\0\t\n\r\v\x1b\x1c\x1f\x7f\x85\xa0\u2028\ud800"),
    max_size=8,
).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(awkward, awkward, st.sampled_from(["whitespace", "char", "janome", "spacy"]))
@example("(*\t*)", "", "spacy")
@example("※［＃U+0007］", "", "char")
def test_whatever_trains_also_saves(text, name, tokenizer):
    model = Model.train(Document(f"Tea {text} rose.", name, author=name, id=name), "en", tokenizer=tokenizer)
    assert list(Model.from_bytes(model.to_bytes()).sentences()) == list(model.sentences())


@pytest.mark.parametrize(("own", "speaker"), [(b"", b""), (b"\x80", b""), (b"\x60", b""), (b"\x40", b"\x1b")])
def test_an_impossible_chatbot_is_refused(tmp_path, own, speaker):
    (tmp_path / "bot").write_bytes(by_the_docs(kind=1, own=own, speaker=speaker))
    with pytest.raises(ModelFileError, match="invalid"):
        read_chatbot(tmp_path / "bot")


def test_what_would_not_load_is_not_saved():
    with pytest.raises(ModelFileError, match="control character"):
        model_to_bytes(StoredModel(Corpus.from_sentences([[("a\x07", "")]]), SETTINGS, 2))
