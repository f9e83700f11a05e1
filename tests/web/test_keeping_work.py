"""Work outlasts other screens, other tabs, reloads, other ports and earlier releases."""

import json
from pathlib import Path

from browsing import (
    documents,
    drag,
    go_to,
    press,
    saved_file,
    sees,
    stored,
)
from playwright.sync_api import expect
from samples import ROOT
from serving import running

RELEASED = json.loads((ROOT / "tests" / "data" / "released" / "browser-storage.json").read_text())
KINDS = ("draft", "play", "clues")


def test_a_second_tab_and_a_full_store_lose_nothing_silently(page, studio):
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto(studio.address)
        press(tab, "mine.json #1")
    page.bring_to_front()  # a tab in the background gets one frame a second
    drag(page, (1, 2))
    sees(other, "Another tab changed this")
    other.bring_to_front()
    drag(other, (1, 4))
    assert stored(other, "play")["marks"][0] == "?#?#?"
    other.evaluate(
        "() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }"
    )
    drag(other, (2, 2))
    sees(other, "could not store this")


def test_each_tab_stays_with_its_own_draft(page, studio):
    other = page.context.new_page()
    for tab, title in (page, "One"), (other, "Two"):
        tab.goto(f"{studio.address}#design")
        tab.bring_to_front()
        press(tab, "New draft")
        tab.get_by_label("Title").fill(title)
    page.bring_to_front()
    page.reload()
    press(page, "Test play")
    press(page, "Back to Design")
    expect(page.get_by_label("Title")).to_have_value("One")
    go_to(page, "Solve")
    go_to(page, "Design")
    press(page, "Undo")
    assert sorted(draft["title"] for draft in documents(page, "draft").values()) == ["", "Two"]


def with_released_storage(page, address):
    page.goto(address)
    page.evaluate("(entries) => Object.assign(localStorage, entries)", RELEASED)
    page.reload()
    sees(page, "Find the hidden picture")


def test_what_the_last_release_stored_opens_whole(page, studio):
    with_released_storage(page, studio.address)
    then = {key[len("satgram/") :]: json.loads(text)["value"] for key, text in RELEASED.items()}
    now = documents(page, "draft", "play", "theme", "letters", "generator", "pasted")
    moved = {"solving", "playing", "designing"}
    assert {key: now[key] for key in then.keys() - moved}.items() <= then.items()
    assert page.locator("html").get_attribute("data-theme") == "dark"
    sees(page, "31%")
    expect(page.locator(".tile", has_text="New puzzle")).to_have_count(1)
    go_to(page, "Design")
    expect(page.get_by_label("Author")).to_have_value("Me")
    page.get_by_label("Drafts").select_option(label="1. First, 15\xd715")
    drag(page, (1, 3))
    first = documents(page, "draft")["draft/0"]
    assert (first["goal"][0][:4], first["lock"][0][:2]) == ("###.", "#.")
    go_to(page, "Solve")
    page.reload()
    sees(page, "Unique")
    assert stored(page, "clues")["puzzle"] == then["solving"]


def restore(page, file):
    press(page, "Backup")
    with page.expect_file_chooser() as chooser:
        press(page, "Restore a backup")
    chooser.value.set_files(file)


def test_a_backup_goes_to_another_port_and_replaces_nothing(page, studio, tmp_path):
    with_released_storage(page, studio.address)
    before = documents(page, *KINDS)
    press(page, "Backup")
    backup = Path(saved_file(page, "Save a backup").path())
    with running() as elsewhere:
        page.goto(f"{elsewhere.address}#design/0")
        drag(page, (9, 9))
        mine = stored(page, "draft")
        restore(page, backup)
        sees(page, f"Restored {len(before)} documents")
        restore(page, backup)
        sees(page, f"Restored 0 documents; {len(before)} already here")
        (tmp_path / "cut.json").write_bytes(backup.read_bytes()[:500])
        restore(page, tmp_path / "cut.json")
        sees(page, "damaged or cut short")
        damaged = {"play/a": {"version": 1, "value": {"puzzle": 3}}, "draft/b": None}
        (tmp_path / "odd.json").write_text(json.dumps({"satgram backup": 1, "entries": damaged}))
        restore(page, tmp_path / "odd.json")
        sees(page, "2 could not be read")
        after = documents(page, *KINDS)
        page.goto("about:blank")
    assert after.pop("draft/0") == mine
    assert sorted(map(json.dumps, after.values())) == sorted(map(json.dumps, before.values()))
