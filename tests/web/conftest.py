"""These fixtures start Chromium, and a studio for it. Any error on the console fails a test."""

import shutil
from dataclasses import replace

import pytest
from browsing import HEART, HOSTILE, PUZZLES
from playwright.sync_api import sync_playwright
from samples import AMBIGUOUS, COLOURED
from serving import running

from satgram import serialize

# Unless a test is marked as a newcomer's, the rules of a kind never open by themselves.
DISMISS_RULES = """
const showModal = HTMLDialogElement.prototype.showModal;
HTMLDialogElement.prototype.showModal = function () {
  if (this.classList.contains("lesson")) this.remove();
  else showModal.call(this);
};
"""


@pytest.fixture(scope="session")
def browser():
    # The shell is the same browser without its windows, and starts each page sooner.
    if not (program := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("the chromium program is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    file = tmp_path_factory.mktemp("opened") / "mine.json"
    file.write_bytes(serialize([replace(HEART, title=HOSTILE), AMBIGUOUS, COLOURED], "json").data)
    with running(file, PUZZLES / "expert.non", PUZZLES / "box.json") as served:
        yield served


@pytest.fixture
def page(browser, request):
    """Yield a new page. A test that provokes a failed request says so by clearing `errors`."""
    context = browser.new_context(viewport={"width": 1280, "height": 800}, has_touch=True)
    if "newcomer" not in request.keywords:
        context.add_init_script(DISMISS_RULES)
    page = context.new_page()
    page.errors = []
    context.on(
        "console", lambda message: message.type == "error" and page.errors.append(message.text)
    )
    context.on("weberror", lambda error: page.errors.append(str(error.error)))
    yield page
    context.close()
    assert page.errors == []
