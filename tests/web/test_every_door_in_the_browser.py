"""Every row of the puzzle table goes through each screen of the studio, and through a backup.

A script in the page presses the real buttons, because a round trip to the browser for each of
some hundred presses would take minutes. The other browser tests use the mouse.
"""

import json

from browsing import documents, restore, sees
from puzzle_table import ROWS, lost_from

from satgram import parse, serialize

THROUGH_THE_SCREENS = """async (text) => {
  const { go } = await import("/ui/navigation.js");
  const isShown = (element) => element.checkVisibility();
  const shown = (selector, words = "") =>
    [...document.querySelectorAll(selector)].find(
      (element) => element.textContent.includes(words) && isShown(element));
  const until = (find) => new Promise((resolve, reject) => {
    const look = () => find() && (observer.disconnect(), resolve(find()));
    const observer = new MutationObserver(look);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    setTimeout(() => reject(new Error(`${find} in ${document.body.innerText}`)), 30000);
    look();
  });
  const press = async (label) => (await until(() => shown("button", label))).click();
  const notices = () => document.getElementById("notices").textContent;

  async function open(screen) {
    go(`${screen}/empty`);
    const before = shown(".workbench");
    const files = new DataTransfer();
    files.items.add(new File([text], "row.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer: files }));
    await until(() => !before.isConnected);
  }
  async function save() {
    const said = shown(".caution")?.textContent ?? "";
    let file;
    URL.createObjectURL = (blob) => ((file = blob), "");
    HTMLAnchorElement.prototype.click = () => {};
    await press("Save");
    return { said, text: await file.text() };
  }
  async function play(label) {
    await press(label);
    const game = JSON.parse(localStorage.getItem(`satgram/${location.hash.slice(1)}`)).value;
    shown("button.back").click();
    return { said: "", text: JSON.stringify(game.puzzle) };
  }

  const doors = {};
  await open("solve");
  doors["Solve, picture hidden"] = await save();
  await press("Show the picture");
  doors["Solve, picture shown"] = await save();
  doors["Play from Solve"] = await play("Play, with hints");
  await press("Edit the picture");
  const refusal = shown(".workbench.design") ? "" : notices();
  if (!refusal) {
    doors["Edit the picture"] = await save();
    doors["Test play"] = await play("Test play");
  }
  if (JSON.parse(text).goal) {
    await open("design");
    if (shown(".workbench.design")) doors["Design"] = await save();
  }
  return { doors, refusal };
}"""
SET_ASIDE = """() => {
  window.setAside = { ...window.setAside, ...localStorage };
  const keys = Object.keys(localStorage).map((key) => key.replace("satgram/", ""));
  localStorage.clear();
  return keys.filter((key) => /^(draft|play|clues)/.test(key));
}"""
DOCUMENT_TYPES = ("draft", "play", "clues")


def puzzle_in(text):
    [puzzle] = parse(text)
    return puzzle


def test_each_row_comes_back_whole_or_its_loss_was_named_first(page, studio, tmp_path):
    page.goto(f"{studio.address}#solve")
    sees(page, "No clues yet")
    kept = {}
    for name, puzzle in ROWS.items():
        found = page.evaluate(THROUGH_THE_SCREENS, serialize([puzzle], "json").data.decode())
        is_drawable = puzzle.geometry.is_box and len(puzzle.shape) == 2
        assert ("Design cannot draw" in found["refusal"]) != is_drawable, name
        assert ("Design" in found["doors"]) == (is_drawable and bool(puzzle.goal)), name
        for door, saved in found["doors"].items():
            named = {"goal"} if "The goal is left out" in saved["said"] else set()
            assert lost_from(puzzle, puzzle_in(saved["text"])) == named, (name, door)
            assert not named or door == "Solve, picture hidden"
        # Each screen lists all the stored documents, so a growing store would slow every row.
        kept |= dict.fromkeys(page.evaluate(SET_ASIDE), name)

    page.evaluate("Object.assign(localStorage, setAside)")
    before = documents(page, *DOCUMENT_TYPES)
    backup = page.evaluate("import('/storage/backup.js').then((file) => file.backupText())")
    (tmp_path / "backup.json").write_text(backup)
    page.evaluate("localStorage.clear()")
    restore(page, tmp_path / "backup.json")
    sees(page, f"Restored {len(before)} documents.")
    after = documents(page, *DOCUMENT_TYPES)
    assert after == before
    assert set(kept.values()) == set(ROWS)
    for key, name in kept.items():
        native = after[key] if key.startswith("draft") else after[key]["puzzle"]
        assert lost_from(ROWS[name], puzzle_in(json.dumps(native))) == set(), (name, key)
