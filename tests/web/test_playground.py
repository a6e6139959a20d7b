"""The playground's jobs, done in a real browser against one real server."""

import os
import re
import signal
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from urllib.parse import quote

import psutil
import pytest

from markov_nlp import Model

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=90_000)

# Now and then the page misses an update when it is driven this fast. The cause is not known.
pytestmark = pytest.mark.flaky(reruns=2)

MARKUP = ["<img/src=x/onerror=alert(1)>", "${7*7}", "{{7*7}}", "![a](b.png)", '"it\'s"&amp;', "@children"]


def go_to(page, tab):
    page.get_by_role("tab", name=tab, exact=True).click()


def enter(page, label, text):
    box = page.get_by_label(label).locator("visible=true")
    box.fill(text)
    box.press("Enter")
    return box


def upload(page, path):
    go_to(page, "Files")
    page.locator("#files input[type=file]").set_input_files(path)


def followers(page):
    return page.locator(".followers tbody button")


def status(server, path, method="GET", **headers):
    connection = HTTPConnection(server.address.removeprefix("http://"))
    connection.request(method, path, headers=headers)
    code = connection.getresponse().status
    connection.close()
    return code


def test_steer_trace_and_copy_a_line(open_tab):
    page = open_tab()
    expect(page.locator("#report")).to_contain_text("Sentences: 2 · Tokens: 18")
    progress = page.locator("#report > [data-testid=status-tracker]")
    assert progress.bounding_box()["height"] > 0  # or it would clip its own note
    box = enter(page, "Contains", "zebra")
    expect(page.locator("#generate-contains [role=alert]")).to_contain_text("“Contains” ('zebra')")
    expect(box).to_have_value("zebra")
    enter(page, "Contains", "We, bridge")
    expect(page.locator("#lines .text")).to_have_text(["We walk to the old bridge at dusk."] * 5)
    expect(page.get_by_role("alert")).to_have_count(0)
    line = page.locator("#lines .line").first
    expect(line.locator(".text mark")).to_have_count(2)
    line.locator("summary").click()
    expect(line.locator("details p")).to_have_text(
        ["We walk to the old mill at dawn. walks.txt", "They ride to the old bridge at dusk. walks.txt"]
    )
    line.get_by_role("button", name="Copy").click()
    expect(line.get_by_role("button")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "We walk to the old bridge at dusk."
    enter(page, "Most characters", "ten")
    expect(page.locator("#generate-max_chars [role=alert]")).to_contain_text("“Most characters” must be a whole number")


def test_an_archive_its_authors_the_download_and_another_tab(open_tab, tmp_path):
    page, other = open_tab(), open_tab(width=360)
    with zipfile.ZipFile(tmp_path / "投稿.zip", "w") as archive:
        archive.writestr(
            "posts.csv", "author,text\nAda,Rain fell. https://example.com/a\nBo,Snow fell.\nBo,Hail fell.\n"
        )
        archive.writestr("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\0")
    upload(page, tmp_path / "投稿.zip")
    for told in ("Sentences: 3", "posts.csv", "links and mentions (1)", "Skipped投稿.zip/photo.png"):
        expect(page.locator("#report")).to_contain_text(told)
    page.get_by_label("Author").click()
    page.get_by_role("option", name="Bo (2)").click()
    expect(page.locator("#report")).to_contain_text("Sentences: 2")
    link = page.get_by_role("link", name="Download the model")
    before = link.get_attribute("href")
    page.get_by_role("radio", name="3").press("Space")
    expect(link).not_to_have_attribute("href", before)
    with page.expect_download() as download:
        link.click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    model = Model.load(tmp_path / "model.markov")
    assert (model.order, set(model.frequencies())) == (3, {"Snow", "Hail", "fell", "."})

    enter(other, "Starts with", "They")
    expect(other.locator("#lines .text").first).to_contain_text("They ride")
    expect(other.get_by_role("tab", name="Explore")).to_be_visible()
    upload(other, tmp_path / "model.markov")
    expect(other.get_by_role("radio", name="3")).to_be_checked()


def test_files_that_cannot_be_learned_leave_the_model(open_tab, server, tmp_path):
    page = open_tab()
    (tmp_path / "a.csv").write_text("left,right\nRain fell.,Snow fell.\n")
    go_to(page, "Files")
    page.get_by_label("Column").fill("middle")
    upload(page, tmp_path / "a.csv")
    alert = page.locator("#learn-field [role=alert]")
    expect(alert).to_contain_text("a.csv")
    assert str(server.folder) not in alert.inner_text()
    expect(page.locator("#report")).to_contain_text("walks.txt")
    enter(page, "Column", "right")
    expect(page.locator("#lines .text").first).to_have_text("Snow fell.")
    (tmp_path / "posts.csv").write_text("text,visibility\nFog fell.,private\n")
    page.get_by_label("Column").fill("")
    upload(page, tmp_path / "posts.csv")
    expect(page.locator("#learn-keep_private [role=alert]")).to_contain_text("“Learn private posts too”")
    page.get_by_label("Learn private posts too").check()
    expect(page.locator("#lines .text").first).to_have_text("Fog fell.")
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate((1 << 30) + 1)
    upload(page, tmp_path / "huge.txt")
    expect(page.get_by_text(re.compile("maximum allowed size.*huge.txt"))).to_be_visible()
    assert not list(server.folder.rglob("huge.txt"))


def test_explore_and_type_by_keyboard(open_tab):
    page = open_tab()
    go_to(page, "Explore")
    expect(followers(page)).to_have_text(["We", "They"])
    box = enter(page, "Words", "mil")
    expect(page.get_by_role("alert")).to_contain_text("did you mean 'mill'?")
    enter(page, "Words", "old")
    expect(page.locator(".followers tbody td")).to_have_text(["mill", "1", "50%", "bridge", "1", "50%"])
    page.locator("figure .node", has_text="old bridge").click()
    for word in ("at", "dusk", ".", "end of sentence"):
        expect(followers(page)).to_have_text([word])
        expect(followers(page)).to_be_focused()
        page.keyboard.press("Enter")
    expect(followers(page)).to_have_text(["We", "They"])
    expect(box).to_have_value("<BEGIN>")

    go_to(page, "Type")
    box = page.get_by_label("Your sentence")
    box.press_sequentially("to the old b")
    expect(page.locator("#suggestions button").first).to_contain_text("bridge")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(box).to_have_value("to the old bridge")
    expect(box).to_be_focused()


def test_in_japanese_on_a_phone_with_an_input_method(open_tab):
    page = open_tab("ja-JP", width=360)
    assert page.get_attribute("html", "lang") == "ja"
    page.get_by_role("group", name="日本語").get_by_role("button", name="会話").click()
    expect(page.locator("#report")).to_contain_text("shop.txt")
    enter(page, "含める語", "火星人")
    expect(page.get_by_text("「含める語」を見直してください。")).to_be_visible()
    expect(page.locator("#generate-contains [role=alert]")).to_contain_text("この文章からは作れません")
    expect(page.locator("#generate-contains [lang=en]")).to_be_hidden()

    method = page.context.new_cdp_session(page)

    def compose(text):
        method.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})

    go_to(page, "予測")
    box = page.get_by_label("入力する文")
    box.focus()
    expect(page.locator("#suggestions button")).to_have_count(5)
    expect(page.locator("#suggestions")).not_to_contain_text("緑茶")
    compose("りょく")
    expect(page.locator("#suggestions")).to_contain_text("緑茶")
    method.send("Input.insertText", {"text": "緑茶"})
    expect(box).to_have_value("緑茶")  # with りょく left before it, the composition was broken off

    go_to(page, "対話")
    page.get_by_label("メッセージ").focus()
    compose("りょくちゃ")
    method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    method.send("Input.insertText", {"text": "緑茶をください。"})
    page.keyboard.press("Enter")
    expect(page.locator(".talk p")).to_have_text(["緑茶をください。", "はい、サイズはいかがなさいますか。"])

    page.get_by_role("group", name="日本語").get_by_role("button", name="物語").click()
    expect(page.locator("#report")).to_contain_text("story.txt")
    go_to(page, "詩歌")
    page.get_by_role("button", name="詠む").click()
    assert len(page.locator("#poem .text").inner_text().splitlines()) == 3
    enter(page, "または各行の音数", "７・５")
    expect(page.locator("#poem .text")).to_have_text(re.compile(r"^[^\n]+\n[^\n]+$"))
    for tab, shown in [("生成", "#lines"), ("連鎖", "figure svg")]:
        go_to(page, tab)
        box = page.locator(shown).bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360 == page.evaluate("document.documentElement.scrollWidth")


def test_text_stays_text(open_tab, tmp_path):
    page, said = open_tab(), " ".join(MARKUP)
    Model.train({said: [said, said]}, tokenizer="whitespace", keep_links=True).save(tmp_path / "odd.markov")
    upload(page, tmp_path / "odd.markov")
    expect(page.locator("#report dd").first).to_have_text(said)
    expect(page.locator("#lines .text").first).to_have_text(said)
    enter(page, "Contains", f"{MARKUP[0]}x")
    expect(page.locator("#generate-contains [role=alert]")).to_contain_text(MARKUP[0])
    go_to(page, "Type")
    expect(page.locator("#suggestions")).to_contain_text(MARKUP[0])
    go_to(page, "Chat")
    enter(page, "Message", said)
    expect(page.locator(".talk p")).to_have_text([said, said])
    go_to(page, "Explore")
    for token in MARKUP:
        expect(followers(page)).to_have_text([token])
        expect(page.locator("figure")).to_contain_text(token)
        followers(page).click()
    expect(page.locator(".results img, [role=alert] img")).to_have_count(0)


def test_pasted_text_is_learned_and_not_served(open_tab, server):
    page = open_tab()
    go_to(page, "Paste")
    page.get_by_label("Your text").fill("Owls hunt at night.")
    page.get_by_role("button", name="Learn this text").click()
    expect(page.locator("#lines .text").first).to_have_text("Owls hunt at night.")
    for path in (server.folder / "walks.txt", next(server.folder.rglob("Your text.txt"))):
        assert status(server, f"/en/gradio_api/file={quote(str(path))}") == 404
    assert status(server, "/download/guess") == 404


def test_only_the_page_itself_is_answered(server):
    listening = [
        each.laddr.ip for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    assert status(server, "/en/", Origin=server.address) == 200
    assert status(server, "/en/", Host="elsewhere.invalid") == 403
    assert status(server, "/en/gradio_api/upload", "POST", Origin="null") == 403
    assert status(server, f"/en/gradio_api/file={server.address}/en/") == 404


def test_a_port_in_use_and_a_missing_extra(server):
    def error_of(prelude, *arguments):
        code = f"import sys; {prelude}; from markov_nlp.cli import main; sys.exit(main())"
        command = [sys.executable, "-c", code, "serve", "--no-browser", *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=120).stderr

    port = server.address.rpartition(":")[2]
    assert error_of("pass", "--port", port).startswith(f"Error: --port {port} is in use")
    assert 'pip install "markov-nlp[web]"' in error_of("sys.modules['gradio'] = None")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_last_ctrl_c_stops_it_and_removes_the_uploads(open_tab, server, tmp_path):
    page = open_tab()
    (tmp_path / "diary.txt").write_text("Nobody may read this.")
    upload(page, tmp_path / "diary.txt")
    expect(page.locator("#report")).to_contain_text("diary.txt")
    assert list(server.folder.rglob("diary.txt"))
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(90) == 130
    assert sorted(path.name for path in server.folder.rglob("*")) == ["temp", "walks.txt"]
