// Puzzles to pick from. A title would give the picture away, so it shows only once that is solved.

import { isBegun, progressOf } from "../model/game.js";
import { BLANK, OPEN, cellsOf, fromNative, sizeText } from "../model/puzzle.js";
import { removeDocument } from "../storage/documents.js";
import { load } from "../storage/store.js";
import { box, button, make, remark } from "../ui/dom.js";
import { go, redraw } from "../ui/navigation.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {import("../model/puzzle.js").Native} puzzle
 * @property {string} key its game's
 * @property {string} address
 * @property {boolean} [isOwn] it is listed only while its game is stored
 */

/** @param {Entry[]} entries */
export const tiles = (entries) => box("tiles", ...entries.map(tile));

/** @param {Entry} entry */
function tile(entry) {
  /** @type {import("../model/game.js").GameValue | undefined} */
  const stored = load(entry.key);
  const game = stored && isBegun(stored) ? stored : undefined;
  const name = (game?.won && entry.puzzle.title) || entry.name;
  const percent = game ? Math.round(100 * progressOf(game)) : 0;
  const state = game?.won ? "✓ Solved" : `${percent}%`;
  const opener = make(
    "button",
    { className: "tile", title: name, onclick: () => go(entry.address) },
    game ? marksThumbnail(game) : cluesThumbnail(entry.puzzle),
    make("b", {}, name),
    remark([sizeText(entry.puzzle), entry.puzzle.difficulty].filter(Boolean).join(" · ")),
    game &&
      box(
        "progress",
        !game.won && make("progress", { max: 100, value: percent, ariaHidden: "true" }),
        state,
      ),
  );
  const question = entry.isOwn
    ? `Remove “${name}” for good?`
    : `Clear your marks on “${name}” for good?`;
  const remove = () => {
    if (!confirm(question)) return;
    removeDocument(entry.key);
    redraw();
  };
  const remover = button("✕", remove, {
    className: "remover",
    ariaLabel: entry.isOwn ? "Remove" : "Clear marks",
    title: "Remove",
  });
  return box("tile-place", opener, (game || entry.isOwn) && remover);
}

/** @param {import("../model/game.js").GameValue} game */
function marksThumbnail({ puzzle, marks, won }) {
  const { palette } = fromNative(puzzle);
  const open = won ? palette[BLANK].rgb : "#d5d9e2";
  const cells = cellsOf(marks, palette);
  return thumbnail(puzzle, (cell) => (cells[cell] === OPEN ? open : palette[cells[cell]].rgb));
}

/** A plaid of each line's amount of ink and main colour. It tells puzzles apart, and spoils none.
 * @param {import("../model/puzzle.js").Native} native */
function cluesThumbnail(native) {
  const { width, height, clues, palette } = fromNative(native);
  const [rows, columns] = clues.map((ofAxis, axis) =>
    ofAxis.map((clue) => {
      const longest = clue?.toSorted((one, other) => other.length - one.length)[0];
      const inked = clue?.reduce((sum, { length }) => sum + length, 0) ?? 0;
      return { share: Math.min(1, inked / (axis ? height : width)), ink: longest?.ink ?? 1 };
    }),
  );
  return thumbnail(native, (cell) => {
    const [row, column] = [rows[Math.floor(cell / width)], columns[cell % width]];
    const rgb =
      palette.length > 2 ? palette[(row.share > column.share ? row : column).ink].rgb : "#3f6fd8";
    return (
      rgb +
      Math.round(25 + 190 * row.share * column.share)
        .toString(16)
        .padStart(2, "0")
    );
  });
}

/** @param {import("../model/puzzle.js").Native} native @param {(cell: number) => string} rgbOf */
function thumbnail({ rows, columns }, rgbOf) {
  const [width, height] = [columns.length, rows.length];
  const canvas = make("canvas", { width, height });
  const context = canvas.getContext("2d");
  for (let cell = 0; context && cell < width * height; cell++) {
    context.fillStyle = rgbOf(cell);
    context.fillRect(cell % width, Math.floor(cell / width), 1, 1);
  }
  return canvas;
}
