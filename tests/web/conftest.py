import os
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

WALKS = "We walk to the old mill at dawn. They ride to the old bridge at dusk."

# The real command, in a process that refuses and reports any step beyond this computer.
GUARDED = """
import sys
from markov_nlp.cli import main

def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        if "127.0.0.1" not in str(arguments[0] if "get" in event else arguments[1]):
            print("outside request:", arguments, file=sys.stderr)
            raise OSError("outside request")

sys.addaudithook(guard)
sys.exit(main())
"""


@dataclass
class Served:
    process: subprocess.Popen
    address: str
    folder: Path
    """Its working folder, with its temporary files in `temp`."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`markov-nlp serve walks.txt`. It must print nothing after its address."""
    pytest.importorskip("gradio")
    folder = tmp_path_factory.mktemp("server")
    (folder / "walks.txt").write_text(WALKS)
    (folder / "temp").mkdir()
    command = [sys.executable, "-c", GUARDED, "serve", "walks.txt", "--quiet", "--port", "0", "--no-browser"]
    settings = {"TMPDIR": str(folder / "temp"), "GRADIO_ANALYTICS_ENABLED": "True"}
    process = subprocess.Popen(command, cwd=folder, env=os.environ | settings, stderr=subprocess.PIPE, encoding="utf-8")
    try:
        first_line = process.stderr.readline()
        address = re.search(r"http://127\.0\.0\.1:\d+", first_line)
        assert address, first_line
        yield Served(process, address[0], folder)
    finally:
        process.kill()
    assert process.communicate()[1] == ""


@pytest.fixture(scope="module")
def profile(browser):
    """One browser profile for each locale. Its cache halves the time that a page takes to open."""
    return cache(lambda locale: browser.new_context(locale=locale, permissions=["clipboard-read", "clipboard-write"]))


@pytest.fixture
def open_tab(profile, server):
    """Opens the page. A request for anything but the server fails the test, as does a script error."""
    pages, faults = [], []
    own = (f"{server.address}/", f"blob:{server.address}/", "data:")

    def open_page(locale="en-US", width=1200):
        pages.append(page := profile(locale).new_page())
        page.set_default_timeout(90_000)
        page.set_viewport_size({"width": width, "height": 800})
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog) or dialog.dismiss())
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(server.address)
        page.locator("#lines .line").first.wait_for()
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
