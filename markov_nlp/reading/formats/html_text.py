"""The text that a piece of HTML shows."""

import re
from html import unescape


def html_text(html: str) -> str:
    """Paragraphs are parted by a blank line, and `<br>` is a line break."""
    text = re.sub(r"<br */?>", "\n", html).replace("</p>", "\n\n")
    return unescape(re.sub("</?[A-Za-z][^<>]*>", "", text)).strip()
