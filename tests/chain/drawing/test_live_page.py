"""The live graph, in a real browser."""

import shutil

import pytest

from markov_nlp import Chain

playwright = pytest.importorskip("playwright.sync_api")

MARKUP = "</script><img src=x onerror=alert(1)>"
COMMENT = "<!--<script>"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        pytest.skip("needs Chromium or Chrome on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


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


def node(page, label):
    return page.locator(".node").get_by_text(label, exact=True)


def listed(page):
    return [row.split("\t") for row in page.locator("#follows tr").all_inner_texts()]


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
    assert page.inner_text("#state") == MARKUP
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
    assert box() == pytest.approx(start | {"x": start["x"] + 60, "y": start["y"] + 40}, abs=1)
    assert page.locator(".selected").count() == 0

    before = page.get_attribute("svg", "viewBox")
    page.mouse.wheel(0, -350)
    playwright.expect(page.locator("svg")).not_to_have_attribute("viewBox", before)
    assert box()["width"] == pytest.approx(2 * start["width"], rel=0.1)
    assert box()["x"] == pytest.approx(start["x"] + 60, abs=3)

    page.click("#fit")
    assert box() == pytest.approx(start, abs=1)
    page.click("#zoom-out")
    assert box()["width"] < 0.8 * start["width"]
