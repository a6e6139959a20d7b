import shutil

import pytest

from markov_nlp import InputError
from markov_nlp.reading import read_documents


def book(spine, guide=""):
    items = {"one": "text/第1%20章.xhtml", "two": "../two.xhtml", "toc": "toc.xhtml", "notes": "notes.xhtml"}
    manifest = "".join(f'<o:item id="{name}" href="{href}"/>' for name, href in items.items())
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container xmlns="c"><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": f'<o:package xmlns:o="o">{manifest}<o:spine>{spine}</o:spine>{guide}</o:package>',
        "two.xhtml": '<p>Two.<a epub:type="noteref" href="#n">1</a></p>'.encode("utf-16"),
        "OPS/text/第1 章.xhtml": '<title/><p><ruby>一<rt>いち</rt></ruby><span epub:type="pagebreak"/>章。</p>',
        "OPS/toc.xhtml": "<p>Contents</p>",
        "OPS/notes.xhtml": "<p>Notes</p>",
    }


def spine(*names):
    return "".join(f'<o:itemref idref="{name}"/>' for name in names)


def encryption(path):
    return {"META-INF/encryption.xml": f'<encryption xmlns:e="e"><e:CipherReference URI="{path}"/></encryption>'}


def test_the_spine_gives_the_order_and_each_page_comes_once(learned):
    assert learned("book.zip", book(spine("two", "one", "two"))) == ["Two.", "一章。"]


def test_an_unpacked_book(written, tmp_path):
    shutil.unpack_archive(written("a.zip", book(spine("two", "one"))), tmp_path / "shelf" / "a.epub")
    for folder in (tmp_path / "shelf", tmp_path / "shelf" / "a.epub"):
        assert [(each.source, each.text) for each in read_documents(folder)] == [("a.epub", "Two.\n\n一章。")]


def test_pages_beside_the_text_are_left_out(learned):
    order = spine("toc", "two") + '<o:itemref idref="notes" linear="no"/>'
    assert learned("a.epub", book(order, '<o:reference type="toc" href="toc.xhtml"/>')) == ["Two."]


def test_a_locked_text_is_refused_but_a_locked_font_is_not(learned):
    assert learned("a.epub", book(spine("two")) | encryption("font.otf")) == ["Two."]
    with pytest.raises(InputError, match="DRM"):
        learned("a.epub", book(spine("two")) | encryption("two.xhtml"))


@pytest.mark.parametrize("damage", [{"OPS/book.opf": "<package"}, {"two.xhtml": " " * 60_000_000}], ids=["cut", "huge"])
def test_a_damaged_or_oversized_book_is_named(learned, damage):
    with pytest.raises(InputError, match=r"a\.epub"):
        learned("a.epub", book(spine("two")) | damage)
