// This module makes the form that asks the server for a new puzzle.

import { newGame } from "../model/game.js";
import { documentsOf } from "../storage/documents.js";
import { gameKey } from "../storage/games.js";
import { load, save } from "../storage/store.js";
import { Asker } from "../ui/api.js";
import { box, button, capitalised, choice, fill, labelled, make, remark } from "../ui/dom.js";
import { addressOf, go } from "../ui/navigation.js";
import { notify } from "../ui/notices.js";

/** @typedef {import("../ui/api.js").Offer} Offer */

const KINDS = {
  "": "Ordinary",
  blots: "Blots",
  triangles: "Triangles",
  triddler: "Triddler",
  counts: "3D",
};
const USUAL_WISHES = { kind: "", size: "15", colors: "1", theme: "any", difficulty: "" };
const USUAL_SOLID = 10;

/** @param {Offer} offer */
function sizeLabel({ kind, size }) {
  if (kind === "triddler") return `Side ${size}`;
  return Array(kind === "counts" ? 3 : 2)
    .fill(size)
    .join("×");
}

/**
 * Give a list these options, as pairs of a value and a label. Choose the wished one if it is among
 * them, and otherwise the fallback.
 * @param {HTMLSelectElement} select @param {string[][]} options @param {string} wished
 * @param {string} fallback
 */
function offer(select, options, wished, fallback) {
  fill(select, ...options.map(([value, label]) => make("option", { value }, label)));
  select.value = options.some(([value]) => value === wished) ? wished : fallback;
  select.disabled = options.length === 1;
}

/**
 * Return the form. Each of its lists offers only what can be made with the choices before it. A
 * wish that does not go with them is remembered, and comes back when it does.
 * @param {Offer[]} offers @param {AbortSignal} signal
 */
export function generator(offers, signal) {
  const asker = new Asker(signal);
  /** @type {Record<string, string>} */
  const wishes = { ...USUAL_WISHES, ...load("generator") };
  const controls = {
    kind: choice("Kind", KINDS, wishes.kind in KINDS ? wishes.kind : ""),
    size: choice("Size", {}),
    colors: choice("Inks", {}),
    theme: choice("Theme", {}),
    difficulty: choice("Difficulty", {}),
  };
  const said = make("div", { role: "status" });

  function showWhatCanBeMade() {
    const { kind, size, colors, theme, difficulty } = controls;
    const ofKind = offers.filter((one) => one.kind === kind.value);
    const sizes = ofKind.filter((one) => one.colors === 1);
    const gap = (/** @type {Offer} */ one) => Math.abs(one.size - Number(wishes.size));
    const [nearest] = sizes.toSorted((one, other) => gap(one) - gap(other));
    offer(
      size,
      sizes.map((one) => [String(one.size), sizeLabel(one)]),
      wishes.size,
      String(nearest.size),
    );
    const ofSize = ofKind.filter((one) => String(one.size) === size.value);
    const inks = ofSize.map((one) => [String(one.colors), one.colors > 1 ? "Colour" : "One"]);
    offer(colors, inks, wishes.colors, "1");
    const { themes } = ofSize.find((one) => String(one.colors) === colors.value) ?? nearest;
    const themeNames = Object.keys(themes).map((name) => [name, capitalised(name) || "Abstract"]);
    offer(theme, themeNames, wishes.theme, "any" in themes ? "any" : "");
    const levels = ["", ...themes[theme.value]].map((name) => [name, capitalised(name) || "Any"]);
    offer(difficulty, levels, wishes.difficulty, "");
    const remarks = [
      theme.value !== wishes.theme &&
        (theme.value
          ? "This theme has too few pictures of this size, so any will do."
          : "This size is too small for real things, so this will be an abstract pattern."),
      difficulty.value !== wishes.difficulty &&
        `${capitalised(wishes.difficulty)} puzzles of this sort are too rare to offer.`,
    ];
    fill(said, ...remarks.map((text) => text && remark(text)));
  }

  for (const [name, control] of Object.entries(controls))
    control.onchange = () => {
      wishes[name] = control.value;
      if (name === "kind" && control.value === "counts")
        wishes.size = String(Math.min(USUAL_SOLID, Number(wishes.size)));
      showWhatCanBeMade();
    };

  async function generate() {
    const chosen = Object.fromEntries(
      Object.entries(controls).map(([name, { value }]) => [name, value]),
    );
    save("generator", chosen);
    const numbers = { size: Number(chosen.size), colors: Number(chosen.colors) };
    const fields = { ...chosen, ...numbers, nearest: true, seconds: 60 };
    const made = await asker.get("Making a puzzle", "generate", fields);
    if (!made) return;
    const key = gameKey(made.puzzle);
    const theme = made.lacks.includes("theme") ? "any" : chosen.theme;
    const name = { "": "Pattern", any: "Surprise" }[theme] ?? `${capitalised(theme)} puzzle`;
    if (!load(key))
      save(key, newGame(unusedName(name), { ...made.puzzle, difficulty: made.difficulty }));
    go(addressOf(key));
    if (made.lacks.length)
      notify(`No picture suited that ${made.lacks.join(" and ")}, so this is the nearest.`, {
        calm: true,
      });
  }

  if (!offers.length) return box("stack");
  showWhatCanBeMade();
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
