// This module makes the tiles from which a puzzle is picked. A title would give the picture away,
// so it shows only once the puzzle is solved.

import { Pen } from "../board/pen.js";
import { STONE, cubeRgb } from "../cubes/paint.js";
import { cubesThumbnail } from "../cubes/thumbnail.js";
import { mixed } from "../model/colours.js";
import { Cuboid } from "../model/cuboid.js";
import { isBegun, pictureOf, progressOf } from "../model/game.js";
import { BLANK, OPEN, hasTriangles, mainRgb } from "../model/palette.js";
import { cellsOf, fromNative, revealOf, sizeText } from "../model/puzzle.js";
import { removeDocument } from "../storage/documents.js";
import { load } from "../storage/store.js";
import { box, button, make, remark } from "../ui/dom.js";
import { go, redraw } from "../ui/navigation.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {import("../model/puzzle.js").Native} puzzle
 * @property {string} key The puzzle's game is stored under this key.
 * @property {string} address
 * @property {boolean} [isOwn] The puzzle is listed only while its game is stored.
 */

const SMOOTH_SIDE = 144; // A thumbnail with slanting edges is about this many pixels wide.
const GUESSED_BLOT = 3; // A thumbnail takes a blot to be this many cells long.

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
  const bar = !game?.won && make("progress", { max: 100, value: percent, ariaHidden: "true" });
  const opener = make(
    "button",
    { className: "tile", title: name, onclick: () => go(entry.address) },
    game ? marksThumbnail(game) : cluesThumbnail(entry.puzzle),
    make("b", {}, name),
    remark([sizeText(entry.puzzle), entry.puzzle.difficulty].filter(Boolean).join(" · ")),
    stored?.twin && remark(String(stored.twin)),
    game && box("progress", bar, state),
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

/** Return a small picture of a game's marks. @param {import("../model/game.js").GameValue} game */
function marksThumbnail({ puzzle, marks, won }) {
  const read = fromNative(puzzle);
  const { palette, geometry } = read;
  const cells = won ? pictureOf(cellsOf(marks, palette), read) : cellsOf(marks, palette);
  if (geometry instanceof Cuboid) {
    const colours = won ? revealOf(puzzle) : [];
    return cubesThumbnail(
      geometry,
      SMOOTH_SIDE,
      (cell) => cells[cell] !== BLANK,
      ({ cell }) => colours[cell] || cubeRgb(read, cells[cell]),
    );
  }
  return thumbnail(puzzle, (cell) => (cells[cell] === OPEN ? "#d5d9e2" : palette[cells[cell]].rgb));
}

/**
 * Return a small plaid that shows each line's amount of ink and its main colour. It tells puzzles
 * apart, and spoils none.
 * @param {import("../model/puzzle.js").Native} native
 */
function cluesThumbnail(native) {
  const { geometry, clues, palette, kind } = fromNative(native);
  const summaries = clues.map((ofAxis, axis) =>
    ofAxis.map((clue, index) => {
      const longest = clue?.toSorted((one, other) => other.length - one.length)[0];
      const inked = clue?.reduce((sum, { length }) => sum + (length || GUESSED_BLOT), 0) ?? 0;
      const share = Math.min(1, inked / geometry.lines[axis][index].length);
      const rgb = kind.namesInks(palette) ? mainRgb(palette, longest?.ink || 1) : "#3f6fd8";
      return { share, rgb };
    }),
  );
  if (geometry instanceof Cuboid) {
    const tintOf = (/** @type {import("../cubes/faces.js").Face} */ { cell, axis }) => {
      const { rgb, share } = summaries[axis][geometry.linesThrough(cell)[axis][1]];
      return mixed(STONE, rgb, share);
    };
    return cubesThumbnail(geometry, SMOOTH_SIDE, () => true, tintOf);
  }
  return thumbnail(native, (cell) => {
    const lines = geometry.linesThrough(cell).map(([axis, index]) => summaries[axis][index]);
    const fullest = lines.reduce((one, other) => (one.share > other.share ? one : other));
    const product = lines.reduce((soFar, { share }) => soFar * share, 1);
    const opacity = Math.round(25 + 190 * product ** (2 / lines.length));
    return fullest.rgb + opacity.toString(16).padStart(2, "0");
  });
}

/**
 * Return a small canvas that shows a flat puzzle's cells in the colours that a function gives.
 * @param {import("../model/puzzle.js").Native} native @param {(cell: number) => string} rgbOf
 */
function thumbnail(native, rgbOf) {
  const { geometry, palette } = fromNative(native);
  const isPixels = geometry.isRectangle && !hasTriangles(palette);
  const scale = isPixels ? 1 : Math.ceil(SMOOTH_SIDE / Math.max(...geometry.extent));
  const [width, height] = geometry.extent.map((length) => Math.ceil(length * scale));
  const canvas = make("canvas", { width, height, className: isPixels ? "" : "smooth" });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  const pen = new Pen(context);
  for (const cell of geometry.lines[0].flat()) {
    const corners = geometry.outline(cell).map(([x, y]) => [x * scale, y * scale]);
    if (geometry.isRectangle) pen.swatch(rgbOf(cell), corners[0][0], corners[0][1], scale, scale);
    else pen.polygon(rgbOf(cell), corners);
  }
  return canvas;
}
