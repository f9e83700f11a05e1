"""Work outlasts other screens, other tabs, reloads, other ports and earlier releases."""

import json
from pathlib import Path

from browsing import (
    documents,
    drag,
    fill_in,
    go_to,
    never_sees,
    press,
    restore,
    saved_file,
    sees,
    stored,
)
from playwright.sync_api import expect
from samples import ROOT
from serving import running

from satgram import Puzzle, serialize
from satgram.formats.json.native import to_json

RELEASED = json.loads((ROOT / "tests" / "data" / "released" / "browser-storage.json").read_text())
DOCUMENT_TYPES = ("draft", "play", "clues")


def test_a_second_tab_and_a_full_store_lose_nothing_silently(page, studio):
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto(studio.address)
        press(tab, "mine.json #1")
    page.bring_to_front()  # A tab in the background gets only one frame a second.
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


def test_a_backup_goes_to_another_port_and_replaces_nothing(page, studio, tmp_path):
    with_released_storage(page, studio.address)
    before = documents(page, *DOCUMENT_TYPES)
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
        after = documents(page, *DOCUMENT_TYPES)
        page.goto("about:blank")
    assert after.pop("draft/0") == mine
    assert sorted(map(json.dumps, after.values())) == sorted(map(json.dumps, before.values()))


def write_backup(path, values):
    entries = {key: {"version": 1, "value": value} for key, value in values.items()}
    path.write_text(json.dumps({"satgram backup": 1, "entries": entries}))
    return path


# The real quota is filled, in ever smaller pieces, and then `room` characters are set free.
FILL_THE_STORE = """(room) => {
  let filler = "";
  for (let piece = 2 ** 22; piece >= 1; piece /= 2)
    try {
      localStorage.setItem("filler", filler + "x".repeat(piece));
      filler += "x".repeat(piece);
    } catch {}
  localStorage.setItem("filler", filler.slice(room));
}"""


def test_restoring_into_a_full_store_says_what_was_stored_and_what_not(page, studio, tmp_path):
    small, large = (
        to_json(Puzzle.from_picture(["#" * side] * side, title=title))
        for side, title in [(2, "Small"), (40, "Large")]
    )
    backup = write_backup(tmp_path / "backup.json", {"draft/1": large, "draft/2": small})
    page.goto(studio.address)
    page.evaluate(FILL_THE_STORE, 500)
    restore(page, backup)
    sees(page, "Restored 1 document; 1 could not be stored.")
    sees(page, "Not stored: draft “Large”. Stored: draft “Small”.")
    restore(page, backup)
    sees(page, "Restored 0 documents; 1 could not be stored; 1 already here.")
    page.evaluate("localStorage.removeItem('filler')")
    assert documents(page, "draft") == {"draft/2": small}
    restore(page, backup)
    sees(page, "Restored 1 document; 1 already here.")
    never_sees(page, "Not stored")
    assert documents(page, "draft") == {"draft/1": large, "draft/2": small}


def test_a_timer_or_an_undo_history_that_cannot_be_stored_is_reported(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #1")
    page.evaluate(
        """() => {
          const setItem = Storage.prototype.setItem;
          Storage.prototype.setItem = function (key, text) {
            if (key.includes("timer/") || text.includes('"past"')) throw new DOMException("full");
            setItem.call(this, key, text);
          };
        }"""
    )
    drag(page, (1, 2))
    sees(page, "could not store this")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    sees(page, "no room to keep the undo history")


def test_marks_that_were_stored_beside_their_clues_move_into_the_puzzle(page, studio, tmp_path):
    puzzle, marks = to_json(Puzzle.from_clues([[2], [1]], [[2], [1]])), ["#?", "?."]
    old = {"name": "photo.png", "puzzle": puzzle, "notes": [[{}, {}]] * 2, "marks": marks}
    backup = write_backup(tmp_path / "backup.json", {"clues/1": old})
    page.goto(f"{studio.address}#solve/1")
    entry = json.dumps({"version": 1, "value": old})
    page.evaluate("(entry) => localStorage.setItem('satgram/clues/1', entry)", entry)
    page.reload()
    sees(page, "2 marks from the image")
    migrated = stored(page, "clues")
    assert migrated["puzzle"] == puzzle | {"marks": marks}
    restore(page, backup)
    sees(page, "Restored 0 documents; 1 already here")
    page.evaluate("localStorage.clear()")
    restore(page, backup)
    sees(page, "Restored 1 document")
    assert stored(page, "clues") == migrated


def test_a_released_game_goes_on_and_its_clues_in_other_inks_are_another_game(page, tmp_path):
    key = "play/3c6xqz939y9ml"
    toadstool = json.loads(RELEASED[f"satgram/{key}"])["value"]["puzzle"]
    reordered = toadstool | {"palette": dict(reversed(toadstool["palette"].items()))}
    (tmp_path / "two.json").write_text(json.dumps([toadstool, reordered]))
    with running(tmp_path / "two.json") as served:
        with_released_storage(page, served.address)
        press(page, "two.json #1")
        drag(page, (2, 3))
        assert documents(page, "play")[key]["marks"][:2] == ["????rrrr????", "??r?????????"]
        before = documents(page, "play")
        page.go_back()
        press(page, "two.json #2")
        drag(page, (12, 1))
        [new] = [game for at, game in documents(page, "play").items() if at not in before]
        assert "".join(new["marks"]).replace("?", "") == "g"
        page.goto("about:blank")


def test_the_same_clues_with_the_palette_in_another_order_each_play(page, tmp_path):
    inks = [("r", "#cc0000"), ("b", "#0000cc")]
    puzzles = [
        Puzzle.from_picture(["rb", "r."], palette=dict(order), title=title)
        for order, title in [(inks, ""), (inks[::-1], ""), (inks, "Named")]
    ]
    (tmp_path / "inks.json").write_bytes(serialize(puzzles, "json").data)
    with running(tmp_path / "inks.json") as served:
        page.goto(served.address)
        for number, greeting in enumerate(["Solved!", "Solved!", "Solved: Named"], 1):
            press(page, f"inks.json #{number}")
            press(page, "Ink r")
            fill_in(page, ["#.", "#."])
            never_sees(page, "Solved")
            press(page, "Ink b")
            drag(page, (1, 2))
            sees(page, greeting)
            press(page, "Back to Puzzles")
        assert [game["marks"] for game in documents(page, "play").values()] == [["rb", "r?"]] * 3
        page.goto("about:blank")
