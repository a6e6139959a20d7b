"""Text that is mostly markup of an unknown kind is named, never learned."""

import pytest

from markov_nlp import InputError, read_text


@pytest.mark.parametrize(
    ("content", "what"),
    [
        ('<?xml version="1.0"?>\n<rss><item>A draft.</item></rss>', "an XML file"),
        ('<mediawiki xml:lang="en"><page>It [[is]].</page></mediawiki>', "a Wikipedia dump"),
        (
            "From: <Saved>\r\nSubject: A\r\n long one\r\nMIME-Version: 1.0\r\n\r\n<p class=3Da>",
            "an e-mail or MHTML page",
        ),
    ],
)
def test_the_format_is_named(tmp_path, content, what):
    (tmp_path / "saved.txt").write_bytes(content.encode())
    with pytest.raises(InputError, match=what):
        read_text(tmp_path / "saved.txt")


def test_xhtml_is_no_unknown_xml(tmp_path):
    page = '<?xml version="1.0"?>\n<html><body><p>It rained.</p><div class="footer">By us.</div></body></html>'
    (tmp_path / "saved.txt").write_text(page)
    assert read_text(tmp_path / "saved.txt") == "It rained."
