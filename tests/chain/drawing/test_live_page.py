"""The live graph, in a real browser."""

from random import Random

import pytest

from markov_nlp import BEGIN, END, Chain
from markov_nlp.chain.drawing import live_page

playwright = pytest.importorskip("playwright.sync_api")

MARKUP = "</script><img src=x onerror=alert(1)>"
COMMENT = "<!--<script>"


@pytest.fixture
def page(browser, tmp_path):
    """Every test also checks that the page raised no error and asked for nothing but itself."""
    path = tmp_path / "chain.html"
    sequences = [["Teapot", "tea", "お茶"]] * 3 + [["tea", MARKUP, COMMENT]] * 2 + [["tea", "rare"]]
    Chain.from_sequences(sequences).draw(path, top=4)
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda happened: events.append(happened))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert events == [path.as_uri()]


@pytest.fixture(scope="module")
def large_chain(text_chain):
    random, words = Random(0), [f"w{rank}" for rank in range(1, 300)]
    weights = [1 / rank for rank in range(1, 300)]
    return text_chain(*(random.choices(words, weights, k=random.randint(3, 12)) for _ in range(1500)), order=2)


def next_frame(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def comes_to(page, measure, wanted):
    """The view moves some frames after the input, and more of them on a busy machine."""
    for _ in range(1000):
        if measure() == wanted:
            return
        next_frame(page)
    assert measure() == wanted


def node(page, label):
    return page.locator(".node").get_by_text(label, exact=True)


def listed(page):
    return [row.locator("td").all_text_contents() for row in page.locator("#follows tr").all()]


def test_a_click_lists_transitions_drawn_or_not(page):
    assert "Left out: 1 transition and 1 state." in page.inner_text("#note")
    node(page, "tea").click()
    assert listed(page) == [["お茶", "3", "0.5"], [MARKUP, "2", "0.333"], ["rare", "1", "0.167"]]
    assert page.locator(".node.faded").all_text_contents() == [f"\n\n{COMMENT}\n"]
    page.locator("svg").click(position={"x": 3, "y": 3})
    assert page.locator(".faded").count() == 0
    assert listed(page) == []


def test_a_listed_transition_leads_on_and_tokens_stay_text(page):
    node(page, "tea").click()
    page.get_by_role("button", name=MARKUP).click()
    assert page.inner_text("#state") == f"tea {MARKUP}"
    assert listed(page) == [[COMMENT, "2", "1"]]
    assert page.locator("img").count() == 0


def test_search(page):
    page.fill("#search", "ＴＥＡ")
    assert page.locator(".match").count() == 2
    for label in ("tea", "Teapot", "tea"):
        page.press("#search", "Enter")
        assert page.inner_text("#state") == label
    page.fill("#search", "茶")
    assert page.text_content(".match text") == "お茶"
    page.fill("#search", "rare")
    assert page.inner_text("#found") == "Not among the states drawn"


def test_search_takes_japanese_without_spaces(browser, tmp_path):
    Chain.from_sequences([["猫", "が", "鳴く", "。"]], order=2).draw(tmp_path / "cat.html")
    page = browser.new_page()
    page.goto((tmp_path / "cat.html").as_uri())
    page.fill("#search", "猫が")
    assert page.text_content(".match text") == "猫 が"


def test_pan_zoom_and_fit(page):
    box = node(page, "tea").bounding_box
    start = box()
    x, y = round(start["x"]), round(start["y"])
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y + 40, steps=3)
    page.mouse.up()
    comes_to(page, box, pytest.approx(start | {"x": start["x"] + 60, "y": start["y"] + 40}, abs=1))
    assert page.locator(".selected").count() == 0

    page.mouse.wheel(0, -300)
    comes_to(page, lambda: box()["width"], pytest.approx(2 * start["width"], rel=0.1))
    assert box()["x"] == pytest.approx(start["x"] + 60, abs=3)

    page.click("#fit")
    comes_to(page, box, pytest.approx(start, abs=1))
    page.click("#zoom-out")
    comes_to(page, lambda: box()["width"] < 0.8 * start["width"], True)


def test_pinch_and_fit_on_a_phone(browser, large_chain):
    page = browser.new_page(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
    page.set_content(large_chain.draw().html)
    box = node(page, "BEGIN").bounding_box
    start, screen = box(), page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", 40), ("touchMove", 80), ("touchMove", 120), ("touchEnd", 0)]:
        fingers = [{"id": at, "x": 195 + side * reach, "y": 250} for at, side in enumerate([-1, 1])]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers if reach else []})
        next_frame(page)
    comes_to(page, lambda: box()["width"], pytest.approx(3 * start["width"], rel=0.1))
    page.tap("#fit")
    comes_to(page, box, pytest.approx(start, abs=1))
    whole = page.locator(".graph").bounding_box()
    assert whole["x"] >= -1 and 300 < whole["width"] <= 391
    node(page, "BEGIN").tap()
    playwright.expect(page.locator("#state")).to_have_text("<BEGIN>")
    page.close()


def test_a_follower_outside_the_picture_opens_and_back_returns(page):
    node(page, "tea").click()
    page.get_by_role("button", name="rare").click()
    assert (page.inner_text("#state"), page.inner_text("#note")) == ("tea rare", "Nothing ever followed this.")
    page.keyboard.press("Enter")
    assert page.inner_text("#state") == "tea"


WALK = """(seed) => {
    document.querySelector("#n0").dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const walked = [];
    for (let rows; (rows = document.querySelector("#follows").rows).length && walked.length < 999; ) {
        const row = rows[(seed = (seed * 48271) % 2147483647) % rows.length];
        walked.push([row.cells[0].textContent, Number(row.cells[1].textContent), rows.length, note.textContent]);
        row.querySelector("button").click();
    }
    return [walked, note.textContent];
}"""


@pytest.mark.parametrize("most_bytes", [live_page.MAX_PAGE_BYTES, 80_000])
def test_every_walk_reaches_the_end_with_true_counts(browser, large_chain, monkeypatch, most_bytes):
    monkeypatch.setattr(live_page, "MAX_PAGE_BYTES", most_bytes)
    html, page, cuts = large_chain.draw().html, browser.new_page(), 0
    assert len(html.encode()) <= most_bytes
    page.set_content(html)
    for seed in range(1, 16):
        walked, last_note = page.evaluate(WALK, seed)
        assert last_note == "The sentence ends here."
        said = [BEGIN]
        for word, count, rows, note in walked:
            counts = large_chain.counts(said[-2:])
            assert counts[END if word == "<END>" else word] == count
            assert ("data ends here" in note) == (rows < len(counts))
            cuts += rows < len(counts)
            said.append(word)
    assert bool(cuts) == (most_bytes == 80_000)
    page.close()
