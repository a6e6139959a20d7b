import pytest


@pytest.mark.parametrize(
    ("source", "paragraphs"),
    [
        ("---\ntitle: No\nauthor: No\n---\n# Tea {#tea}\n\nA *hot*\n**cup**.", ["Tea", "A hot cup."]),
        ("+++\ntitle = 'No'\n+++\nTea\n===\n> A [cup][1].\n\n[1]: /cup", ["Tea", "A cup."]),
        ("---\n\nTea.\n\n---\n\nCake.", ["Tea.", "Cake."]),
        ("```\nx\n```\n\n    y\n\n$$\nz\n$$\n\nRun `ls`. ![alt text](a.png)<!-- no -->", ["Run ls."]),
        ("- [Tea](#tea)\n- [x] Boil it\n\n| a |\n|---|\n| Pour. |", ["Boil it", "a", "Pour."]),
        ("Tea.[^1] See [[page|this]].{{< x >}}\n\n[^1]: Green.", ["Tea. See this.", "Green."]),
        (":::note\n雨が\n降る。\n:::\n\n> [!TIP]\n> 傘だ。", ["雨が降る。", "傘だ。"]),
        ("good morning\nsee you", ["good morning\nsee you"]),
        ("a_b_c &amp; 2 * 3 \\*", ["a_b_c & 2 * 3 *"]),
    ],
)
def test_markdown_reads_as_rendered(learned, source, paragraphs):
    assert learned("a.md", source) == paragraphs


def test_it_is_told_by_its_content_too(learned):
    assert learned("notes.txt", "# Tea\n\nA **hot** cup.") == ["Tea", "A hot cup."]
    assert learned("posts.txt", "#tea time\n\nA **hot** cup.") == ["#tea time", "A **hot** cup."]


def test_markup_none_keeps_it_as_written(learned):
    assert learned("a.md", "A **hot** cup.", markup="none") == ["A **hot** cup."]
