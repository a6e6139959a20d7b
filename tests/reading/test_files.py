import bz2
import gzip
import io
import lzma
import os
import random
import tarfile
import tracemalloc
import zipfile

import pytest

from markov_nlp.errors import InputError
from markov_nlp.reading import Summary, decoded_lines, read_documents, read_text

JAPANESE = "駅前の本屋で地図を買いました。\n週末は山へ登るつもりです。\n天気が良ければ、頂上から海が見えるでしょう。\n"
ENGLISH = "“It’s a fine café,” she said.\nWe stayed — and paid £5.\n"
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(40)
MODEL = b"\x89MARKOV\n" + b"x" * 40


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def tarred(members, mode="w"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=6) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(JAPANESE, name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp932", "euc-jp", "iso-2022-jp")]
    + [(ENGLISH, name) for name in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")],
)
def test_encodings_and_line_ends(text, encoding, line_end, tmp_path):
    path = write(tmp_path / "a.txt", text.replace("\n", line_end).encode(encoding))
    assert list(decoded_lines(path)) == text.splitlines(keepends=True)
    assert read_text(path, encoding=encoding) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc-jp", "iso-2022-jp"])
@pytest.mark.parametrize("plain_bytes", [300_000, 2**20 - 2, 2_500_000])
def test_a_long_ascii_start_does_not_decide(encoding, plain_bytes, tmp_path):
    text = "a\n" * (plain_bytes // 2) + JAPANESE
    assert read_text(write(tmp_path / "a.txt", text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("明天我们坐火车去北京看朋友。", "gbk"),
        ("내일은 친구와 함께 도서관에 갑니다.", "euc-kr"),
        ("Завтра мы поедем в город к друзьям.", "cp1251"),
    ],
)
def test_chinese_korean_and_russian(text, encoding, tmp_path):
    path = write(tmp_path / "a.txt", text.encode(encoding))
    assert read_text(path) == read_text(path, encoding=encoding) == text


def test_a_named_encoding(tmp_path):
    assert read_text(write(tmp_path / "a.txt", "①髙".encode("cp932")), encoding="Shift_JIS") == "①髙"
    with pytest.raises(InputError, match="line 1: not valid utf-8"):
        read_text(tmp_path / "a.txt", encoding="utf8")
    with pytest.raises(InputError, match="line 1: not valid utf-16"):
        read_text(tmp_path / "a.txt", encoding="utf-16")
    with pytest.raises(ValueError, match="unknown encoding"):
        read_text(tmp_path / "a.txt", encoding="base64")


def test_a_named_encoding_stands_where_the_text_looks_binary(tmp_path):
    path = write(tmp_path / "a.txt", "雨です。\r\n\x1a".encode("cp932"))  # with the end mark of MS-DOS
    assert read_text(path, encoding="cp932") == "雨です。\n"


def test_terminal_codes_do_not_make_a_file_binary(tmp_path):
    assert read_text(write(tmp_path / "log.txt", "\x1b[1mAll\x1b[0m done.\a")) == "All done."


BAD_FILES = {
    "picture.txt": (PICTURE, "a picture"),
    "noise.txt": (random.Random(0).randbytes(5000), "binary data"),
    "zeros.txt": (bytes(5000), "binary data"),
    "bot.markov": (MODEL, "saved model, not text"),
    "cut.txt": (JAPANESE.encode()[:-2], "line 3: not valid utf-8"),
    "mixed.txt": (JAPANESE.encode() * 1000 + b"caf\xe9\n", "line 3001: not valid utf-8"),
    "cut.zip": (zipped({"a.txt": JAPANESE})[:-30], "cannot unpack"),
    "altered.zip": (zipped({"a.txt": JAPANESE}).replace(b"a.txt", b"b.txt", 1), "cannot unpack"),
    "paper.txt": (b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\n", "a PDF"),
    "letter.doc": (b"{\\rtf1\\ansi Some words.}", "an RTF document"),
    "sheet.xls": (b"\xd0\xcf\x11\xe0" + bytes(40), "Office file"),
    "talk.pptx": (zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}), "a PowerPoint file"),
    "all.7z": (b"7z\xbc\xaf\x27\x1c", "a 7z archive"),
    "twice.gz": (gzip.compress(gzip.compress(b"One.")), "an archive inside an archive"),
    "cut.xz": (lzma.compress(JAPANESE.encode())[:-12], "cannot unpack"),
    "cut.tar": (tarred({"a.txt": b"One. " * 500})[:1000], "cannot unpack"),
    "deep.zip": (zipped({"a/" * 2000 + "b.txt": "One."}), "folders deep"),
    "cut.gz": (gzip.compress(JAPANESE.encode())[:-12], "cannot unpack"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_the_cause(name, tmp_path):
    content, cause = BAD_FILES[name]
    with pytest.raises(InputError, match=cause) as caught:
        read_text(write(tmp_path / name, content))
    assert name in str(caught.value) and "\n" not in str(caught.value)


def test_a_missing_file_is_found_before_any_is_read(tmp_path):
    with pytest.raises(InputError, match=r"gone\?\[2J\.txt: no such file"):
        read_documents([write(tmp_path / "a.txt", "One."), tmp_path / "gone\x1b[2J.txt"])


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs permissions that bind")
def test_an_unreadable_file(tmp_path):
    write(tmp_path / "a.txt", "One.").chmod(0)
    with pytest.raises(InputError, match="permission denied"):
        read_text(tmp_path)


def test_an_archive_that_expands_too_far_yields_nothing(tmp_path):
    megabyte = b"a" * 10**6
    write(tmp_path / "a.gz", gzip.compress(megabyte) * 51)
    write(tmp_path / "a.zip", zipped({f"{n}.txt": megabyte for n in range(51)}))
    write(tmp_path / "a.bz2", bz2.compress(megabyte) * 51)
    write(tmp_path / "a.xz", lzma.compress(megabyte, preset=0) * 51)
    write(tmp_path / "a.tgz", tarred({f"{n}.txt": megabyte for n in range(51)}, "w:gz"))
    document = zipped({"[Content_Types].xml": megabyte * 26})
    write(tmp_path / "documents.zip", zipped({"a.bin": document, "b.bin": document}))
    for name in ("a.gz", "a.zip", "a.bz2", "a.xz", "a.tgz", "documents.zip"):
        with pytest.raises(InputError, match="limit of 50 MB"):
            next(read_documents(tmp_path / name))


@pytest.mark.parametrize("encoding", [None, "utf-8"])
def test_a_folder(encoding, tmp_path):
    members = {"z.txt": "Four.", "y/x.txt": "Three.", "__MACOSX/._z.txt": "x", "fig": PICTURE, "in.zip": zipped({})}
    contents = {"c.zip": zipped(members), "b/a.txt.gz": gzip.compress(b"Two."), "a": "One.", ".git/HEAD": "x"}
    for name, content in {**contents, "bot.bin": MODEL, "logo.svg": "<svg/>"}.items():
        write(tmp_path / name, content)
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to(tmp_path / "self")
    summary = Summary()
    assert [each.text for each in read_documents(tmp_path, encoding=encoding, summary=summary)] == [
        "One.",
        "Two.",
        "Three.",
        "Four.",
    ]
    assert (summary.files, summary.encodings) == (4, {encoding or "ascii": 4})
    assert sorted(line.removeprefix(f"{tmp_path}/") for line in summary.skipped) == [
        ".git: hidden",
        "b/loop: a folder that is already read",
        "bot.bin: a saved model",
        "c.zip/__MACOSX/._z.txt: hidden",
        "c.zip/fig: a picture",
        "c.zip/in.zip: an archive inside an archive",
        "logo.svg: a picture",
        "self: not a regular file",
    ]


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
def test_a_tar_is_told_by_its_content_and_labelled_by_the_paths_inside(mode, tmp_path):
    members = {"./b/c.csv": b"id,text\n1,Two.", "/a.txt": b"One.", "../d.txt": b"Three.", "e.gz": gzip.compress(b"x")}
    summary = Summary()
    documents = read_documents(write(tmp_path / "download", tarred(members, mode)), summary=summary)
    assert [(each.source, each.text) for each in documents] == [
        ("a.txt", "One."),
        ("b/c.csv", "Two."),
        ("d.txt", "Three."),
    ]
    assert summary.skipped == [f"{tmp_path / 'download'}/e.gz: an archive inside an archive"]
    assert next(read_documents(tmp_path)).source == "download/a.txt"


def test_zip_names_from_japanese_windows(tmp_path):
    archive = zipped({"NAME.CSV": "One."}).replace(b"NAME", "表紙".encode("cp932"))
    (document,) = read_documents(write(tmp_path / "a.zip", archive))
    assert (document.source, document.text) == ("表紙.CSV", "One.")


@pytest.mark.parametrize(
    ("content", "field", "expected"),
    [
        (JAPANESE.encode("cp932"), None, [JAPANESE]),
        (b'{"text": "One."}\n{"text": "Two."}\n', None, ["One.", "Two."]),
        (zipped({"a.txt": "One.", "b.txt": "Two."}), None, ["One.", "Two."]),
        (tarred({"a.txt": b"One.", "b.txt": b"Two."}, "w:gz"), None, ["One.", "Two."]),
        (b"a,b\nOne.,Two.\n", "b", ["Two."]),
    ],
    ids=range(5),
)
def test_a_pipe(content, field, expected, monkeypatch):
    reader, writer = os.pipe()
    os.write(writer, content)
    os.close(writer)
    with os.fdopen(reader) as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        assert [each.text for each in read_documents("-", field=field)] == expected


def test_memory_does_not_grow_with_the_file(tmp_path):
    path = write(tmp_path / "a.txt", b"One more line.\n" * 2_000_000)
    tracemalloc.start()
    try:
        size = sum(len(each.text) for each in read_documents(path))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert size == 30_000_000 and peak < size / 2
