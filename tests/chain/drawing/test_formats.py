import errno
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

from markov_nlp import Chain, InputError

AWKWARD = ["</script>", '"', "\\", "a\\", "\\N", "\\n", "&amp;", "&#60;", "<b>", "{a|b}", "-->", "$svg", "node", "猫"]


@pytest.fixture
def chain():
    return Chain.from_matrix([[0.9, 0.1], [0.5, 0.5]], ["dry", "wet"])


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def run(code, folder, **env):
    start = "import sys; from markov_nlp import *; chain = Chain.from_sequences([['雨', 'sun']]);"
    command = [sys.executable, "-X", "utf8", "-c", start + code]
    return subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.svg", b"<svg"), ("図.PNG", b"\x89PNG"), ("a.dot", b"digraph"), ("a.html", b"<!DOCTYPE html>")],
)
def test_each_format(chain, tmp_path, name, start):
    chain.draw(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_notebook_gets_the_picture_with_its_caption(chain):
    assert {"dry", "wet", "0.9", "0.1", chain.draw().caption} <= set(texts(chain._repr_svg_()))
    assert "Left out: 3 transitions and 1 state." in texts(chain.draw(top=1)._repr_svg_())


def test_heavier_edges_are_wider(chain):
    width = {
        label: float(width) for label, width in re.findall(r'label="([\d.]+)", penwidth=([\d.]+)', chain.draw().dot)
    }
    assert width["0.1"] < width["0.5"] < width["0.9"]


def test_tokens_stay_text():
    chain = Chain.from_sequences([AWKWARD])
    assert set(AWKWARD) <= set(texts(chain.draw().svg))
    for token in AWKWARD:
        assert any(text.startswith(f"Around “{token}”") for text in texts(chain.draw(around=token).svg))


def test_what_xml_cannot_hold_is_spelled_out_and_long_labels_are_cut():
    drawn = texts(Chain.from_sequences([["\x00", "a\nb", "\ud800", "\uffff", "", "x" * 50_000]]).draw().svg)
    assert {r"\x00", r"a\nb", r"\ud800", r"\uffff", '""', "…" + "x" * 47} <= set(drawn)


def test_threads_draw_the_same(chain):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: chain.draw().svg, range(12)))) == 1


def test_bad_paths(chain, tmp_path):
    with pytest.raises(ValueError, match=r"a\.gif.*'\.svg'"):
        chain.draw(tmp_path / "a.gif")
    with pytest.raises(InputError, match=r"cannot write .*nowhere"):
        chain.draw(tmp_path / "nowhere" / "a.svg")
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_old_file(chain, tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    (tmp_path / "a.svg").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space left"):
        chain.draw(tmp_path / "a.svg")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_private_file_stays_private(chain, tmp_path):
    (tmp_path / "a.dot").touch(0o600)
    chain.draw(tmp_path / "a.dot")
    assert (tmp_path / "a.dot").stat().st_mode & 0o777 == 0o600


def test_without_the_extra_only_dot_can_be_written(tmp_path):
    code = "sys.modules['pygraphviz'] = None; chain.draw('a.dot'); print(chain._repr_svg_()); chain.draw('a.svg')"
    done = run(code, tmp_path)
    assert done.stdout == "None\n"
    assert re.search(r"MissingExtraError: .*graph extra.*pip install", done.stderr)
    assert [path.name for path in tmp_path.iterdir()] == ["a.dot"]


def test_drawing_prints_nothing_and_keeps_standard_error(tmp_path):
    done = run("chain.draw('a.svg'); print('after', file=sys.stderr)", tmp_path)
    assert (done.stdout, done.stderr) == ("", "after\n")


def test_standard_error_is_left_alone_while_other_threads_run(tmp_path):
    thread = "threading.Thread(target=chain.draw, args=['a.svg'])"
    run(f"import os, threading; os.dup2 = None; thread = {thread}; thread.start(); thread.join()", tmp_path)
    assert (tmp_path / "a.svg").exists()


def test_japanese_png_needs_a_japanese_font(tmp_path):
    latin = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None)
    if not latin:
        pytest.skip("needs Fontconfig and DejaVu Sans, as a font without Japanese")
    (tmp_path / latin.name).symlink_to(latin)
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    done = run("chain.draw('a.svg'); chain.draw('a.png')", tmp_path, FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
    assert "no Japanese font" in done.stderr
    assert [path.name for path in tmp_path.glob("a.*")] == ["a.svg"]


def test_japanese_png_with_a_font():
    if not any(Path("/usr/share/fonts").rglob("NotoSansCJK*")):
        pytest.skip("needs Noto Sans CJK")
    assert Chain.from_sequences(["雨雪"]).draw().png.startswith(b"\x89PNG")
