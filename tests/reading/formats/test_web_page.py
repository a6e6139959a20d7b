import pytest

from markov_nlp import InputError
from markov_nlp.reading.formats.html_text import html_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>Tea &amp;\n  <b>ca</b>ke<br>now</p><p>1 < 2</p>", "Tea & cake\nnow\n\n1 < 2"),
        ("<p><a href='https://a.example/'><span>#</span>tea</a></p>", "#tea"),
        ("<ruby>峠<rp>(</rp><rt>とうげ<rp>)</ruby>の\n茶屋", "峠の茶屋"),
        ("<ul><li>one<li>two</ul><table><tr><td>a<td>b</table>", "one\n\ntwo\n\na\n\nb"),
        ("<p><img alt='T'>ea<img alt='a teapot'><!-- no --></p>", "Tea"),
        ("", ""),
    ],
)
def test_what_html_shows(html, text):
    assert html_text(html) == text


def test_a_page_loses_its_furniture(learned):
    page = """<!-- saved --><!DOCTYPE html><title>x</title><style>p {}</style>
    <header>Site</header><nav>Menu</nav><div><a href="/">Home</a> | <a href="/a">About</a></div>
    <article><header><h1>The weir<a class="headerlink" href="#w">¶</a></h1></header>
    <p>It fell in 1931.<sup><a href="#n1">[1]</a></sup> Run <code>ls</code> at <a href="/b">the mill</a>.</p>
    <pre>x = 1</pre><pre class="poem">Wind and\nrain</pre><p hidden>No</p><p style="display: none">No</p>
    <script>document.write("<p>No</p>")</script></article><aside>Ads</aside><footer>Rights</footer>"""
    assert learned("page", page) == ["The weir", "It fell in 1931. Run ls at the mill.", "Wind and\nrain"]


def test_only_the_main_part_is_read(learned):
    assert learned("a.htm", "<div>Cookies</div><main><p>Tea.</p></main><div>More</div>") == ["Tea."]


def test_a_page_that_is_one_preformatted_text(learned):
    assert learned("a.html", "<h1>Tea</h1><pre>It rained all\nday long.</pre>") == ["Tea", "It rained all\nday long."]


def test_an_empty_xhtml_element_holds_nothing(learned):
    page = '<?xml version="1.0"?><html><head><title/><script src="a"/></head><p>A <span class="pagenum"/>cup.</p>'
    assert learned("a.xml", page) == ["A cup."]


def test_deep_nesting(learned):
    assert learned("a.html", "<span>" * 5000 + "Tea.") == ["Tea."]
    with pytest.raises(InputError, match="deep"):
        learned("a.html", "<div>" * 500_000)


def test_the_scripts_saved_beside_a_page_are_not_learned(learned):
    saved = {"Tea.html": "<p>Tea.</p>", "Tea_files/app.js": "var a;", "my_files/a.txt": "Cake."}
    assert learned("saved.zip", saved) == ["Tea.", "Cake."]


def test_aozora(learned):
    page = """<?xml version="1.0" encoding="Shift_JIS"?>\r\n<html><body><div class="metadata"><h1>題</h1></div>
    <div class="main_text"><br />\r\n　<ruby><rb>岬</rb><rp>（</rp><rt>みさき</rt><rp>）</rp></ruby>の
    <img src="../gaiji/1-94/1-94-69.png" alt="※(「區＋鳥」)" class="gaiji" />は、いろ／＼な声で鳴く。<br />
    ※<span class="notes">［＃「口＋世」、U+546D、12-3］</span><span class="notes">［＃改ページ］</span>と
    caf<img src="../gaiji/1-09/1-09-63.png" alt="※(アキュートアクセント付きE小文字)" class="gaiji" />。<br /></div>
    <div class="after_text">この翻訳について</div><div class="notation_notes">●表記について</div></body></html>"""
    assert learned("1_2.html", page, "cp932") == ["岬の鷗は、いろいろな声で鳴く。\n呭とcafé。"]
