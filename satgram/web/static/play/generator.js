// This module makes the form that asks the server for a new puzzle.

import { newGame } from "../model/game.js";
import { documentsOf } from "../storage/documents.js";
import { gameKey } from "../storage/games.js";
import { load, save } from "../storage/store.js";
import { Asker } from "../ui/api.js";
import { box, button, capitalised, choice, labelled, make, remark } from "../ui/dom.js";
import { addressOf, go } from "../ui/navigation.js";

const SIZES = [5, 10, 15, 20, 25, 30, 40, 50];
const SMALLEST_THEMED = 10;
const [USUAL_SOLID, LARGEST_SOLID] = [10, 20];
const TOO_SMALL = `Pictures of real things need ${SMALLEST_THEMED}×${SMALLEST_THEMED} cells, so`;

/**
 * Return the size to ask for, and its label, for a kind and a width. A triddler's size is its side,
 * which is half its width.
 * @param {string} kind @param {string} width
 */
function sizeFor(kind, width) {
  if (kind === "counts") return { size: Number(width), text: `${width}×${width}×${width}` };
  const side = Math.ceil(Number(width) / 2);
  return kind === "triddler"
    ? { size: side, text: `Side ${side}` }
    : { size: Number(width), text: `${width}×${width}` };
}

/** @param {string[]} words */
const named = (words) => Object.fromEntries(words.map((word) => [word, capitalised(word)]));

const DIFFICULTIES = { "": "Any", ...named(["easy", "medium", "hard", "expert"]) };
const KINDS = { "": "Ordinary", ...named(["blots", "triangles", "triddler"]), counts: "3D" };

/** @param {string[]} themes @param {AbortSignal} signal */
export function generator(themes, signal) {
  const asker = new Asker(signal);
  const last = load("generator") ?? {};
  const controls = {
    theme: choice("Theme", { ...named(themes), "": "Abstract" }, last.theme),
    size: choice("Size", named(SIZES.map(String)), last.size ?? "15"),
    difficulty: choice("Difficulty", DIFFICULTIES, last.difficulty),
    colors: choice("Inks", { 1: "One", 4: "Colour" }, last.colors),
    kind: choice("Kind", KINDS, last.kind),
  };
  const { theme, size } = controls;
  const said = make("div", { role: "status" });

  /**
   * Change one control, and say so, if the chosen size is too small for the chosen theme.
   * @param {HTMLSelectElement} yielding @param {string} value @param {string} outcome
   */
  function reconcile(yielding, value, outcome) {
    const conflicts = theme.value && Number(size.value) < SMALLEST_THEMED;
    if (conflicts) yielding.value = value;
    said.replaceChildren(conflicts ? remark(`${TOO_SMALL} ${outcome}.`) : "");
  }
  size.onchange = () => reconcile(theme, "", "this will be an abstract pattern");
  theme.onchange = () => reconcile(size, String(SMALLEST_THEMED), "the size was raised");
  /** Label the sizes for the chosen kind, and offer only those that it can have. */
  function offerSizes() {
    const isSolid = controls.kind.value === "counts";
    for (const option of size.options) {
      option.text = sizeFor(controls.kind.value, option.value).text;
      option.hidden = option.disabled = isSolid && Number(option.value) > LARGEST_SOLID;
    }
    // In 3D, a theme brings its own colours for the finished object.
    controls.colors.disabled = isSolid;
  }
  controls.kind.onchange = () => {
    offerSizes();
    if (controls.kind.value === "counts")
      size.value = String(Math.min(USUAL_SOLID, Number(size.value)));
  };
  offerSizes();
  size.dispatchEvent(new Event("change"));

  async function generate() {
    const wishes = Object.fromEntries(
      Object.entries(controls).map(([name, { value }]) => [name, value]),
    );
    save("generator", wishes);
    const fields = {
      ...wishes,
      size: sizeFor(wishes.kind, wishes.size).size,
      colors: controls.colors.disabled ? 1 : Number(wishes.colors),
      seconds: 60,
    };
    const made = await asker.get("Making a puzzle", "generate", fields);
    if (!made) return;
    const key = gameKey(made.puzzle);
    const name =
      { "": "Pattern", any: "Surprise" }[wishes.theme] ?? `${capitalised(wishes.theme)} puzzle`;
    if (!load(key))
      save(key, newGame(unusedName(name), { ...made.puzzle, difficulty: made.difficulty }));
    go(addressOf(key));
  }

  const fields = Object.values(controls).map((control) =>
    labelled(control.ariaLabel ?? "", control),
  );
  const start = button("New puzzle", generate, { className: "primary" });
  const row = box("row ends generator", ...fields, start);
  return box("card stack", make("h1", {}, "Find the hidden picture"), row, said);
}

/**
 * Return a name followed by the lowest number that no stored game has with it.
 * @param {string} stem
 */
function unusedName(stem) {
  const taken = new Set(documentsOf("play").map(({ value }) => value.name));
  let number = 1;
  while (taken.has(`${stem} ${number}`)) number += 1;
  return `${stem} ${number}`;
}
