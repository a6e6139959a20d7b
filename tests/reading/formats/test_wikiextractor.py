import json

BODY = 'A &lt;a href="weir"&gt;weir&lt;/a&gt; (; ) holds mud &amp; water.\nSection::::Use.\nFew are left.'
PLAIN = ["A weir holds mud & water.", "Few are left."]


def test_articles_lose_their_tags_and_titles(learned):
    article = '<doc id="{0}" url="https://a.example/?curid={0}" title="The "Weir"">\nThe "Weir"\n\n{1}\n\n</doc>\n'
    assert learned("wiki_00", article.format(1, "") + article.format(2, BODY) + article.format(3, "Cut.")[:-8]) == [
        *PLAIN,
        "Cut.",
    ]


def test_json_output(learned):
    article = {"id": "1", "revid": "2", "url": "https://a.example/?curid=1", "title": "Weir", "text": BODY}
    assert learned("wiki_00", json.dumps(article) + "\n") == PLAIN
