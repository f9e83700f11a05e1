// Puzzles to pick from. A title would give the picture away, so it shows only once that is solved.

import { box, make, remark } from "./dom.js";
import { progressOf } from "./game.js";
import { BLANK, OPEN, cellsOf, fromNative } from "./puzzle.js";

/** @typedef {import("./game.js").Entry} Entry */

/** @param {Entry[]} entries @param {(entry: Entry) => void} play */
export function puzzleList(entries, play) {
  return box("tiles", ...entries.map((entry) => tile(entry, play)));
}

/** @param {Entry} entry @param {(entry: Entry) => void} play */
function tile(entry, play) {
  const { width, height, palette } = fromNative(entry.puzzle);
  const progress = progressOf(entry.puzzle);
  const thumbnail = make("canvas", { width, height });
  const pen = thumbnail.getContext("2d");
  if (pen) {
    pen.fillStyle = palette[BLANK].rgb;
    pen.fillRect(0, 0, width, height);
    cellsOf(progress?.marks ?? [], palette).forEach((colour, cell) => {
      pen.fillStyle = colour === OPEN ? "#d5d9e2" : palette[colour].rgb;
      pen.fillRect(cell % width, Math.floor(cell / width), 1, 1);
    });
  }
  const name = (progress?.won && entry.puzzle.title) || entry.name;
  const state = progress?.won ? "✓ solved" : progress && "begun";
  const facts = [`${width}×${height}`, palette.length > 2 && "colour", state]
    .filter(Boolean)
    .join(" · ");
  return make(
    "button",
    { className: "tile", onclick: () => play(entry) },
    progress ? thumbnail : box("unknown", "?"),
    name,
    remark(facts),
  );
}
