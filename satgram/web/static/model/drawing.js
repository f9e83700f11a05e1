// A designer's drawing, and the tools that change it. A drawing is never changed in place.

import { blotsOf, puzzleOf } from "./blotting.js";
import { mirroredInk } from "./inks.js";
import { PLAIN, holdsBlots } from "./kind.js";
import { BLANK } from "./palette.js";
import {
  boxOf,
  cellsOf,
  fromNative,
  geometryOf,
  isGrid,
  isNative,
  rowsOf,
  solves,
  toNative,
} from "./puzzle.js";

/**
 * @typedef {object} Drawing
 * @property {import("./geometry.js").Geometry} geometry
 * @property {import("./kind.js").Kind} kind of its clues, but for any blots
 * @property {Uint8Array} cells
 * @property {Uint8Array} locks 1 for a cell that repair must not change
 * @property {Uint8Array} blots see blotting.js
 * @property {import("./puzzle.js").Swatch[]} palette
 * @property {{title: string, author: string, copyright: string}} credits
 * @property {{goal: string[], lock: string[], blots?: string[]}} [uncropped] a larger grid, of which this is the corner
 * @typedef {import("./puzzle.js").Native & {lock?: string[], uncropped?: Drawing["uncropped"]}} Draft
 *   a drawing as it is stored
 */

const NEW_SIDE = 15;
/** @param {string} symbols */
const legend = (symbols) => [...symbols].map((symbol) => ({ symbol, rgb: "" }));
const [LOCK_PALETTE, BLOT_PALETTE] = [legend(".#"), legend(".-|+")];
/** For each symmetry, whether each further copy is flipped across and down. @type {Record<string, number[][]>} */
const FLIPS = {
  none: [],
  mirror: [[1, 0]],
  both: [
    [1, 0],
    [0, 1],
    [1, 1],
  ],
  rotate: [[1, 1]],
};

export const blankDraft = () =>
  toDraft(fromDraft({ rows: [], columns: [], goal: Array(NEW_SIDE).fill(".".repeat(NEW_SIDE)) }));

/** @param {any} value */
export const isDraft = (value) =>
  isNative(value) &&
  geometryOf(value).isBox &&
  isGrid(value.goal, value) &&
  (!value.lock || isGrid(value.lock, value));

/** Empty if Design can take it whole. @param {import("./puzzle.js").Native} native it must have a goal */
export function whyUndrawable(native) {
  const puzzle = fromNative(native);
  if (!puzzle.geometry.isBox) return `Design cannot draw ${puzzle.geometry.name}`;
  const fits = solves(cellsOf(native.goal ?? [], puzzle.palette), puzzle);
  return holdsBlots(puzzle.clues) && !fits
    ? "Design cannot place blots on a picture that does not meet them"
    : "";
}

/** @param {Draft} draft it must have a goal @returns {Drawing} */
export function fromDraft(draft) {
  const { goal = [], lock, uncropped, title = "", author = "", copyright = "" } = draft;
  const puzzle = fromNative(draft);
  const { palette } = puzzle;
  const cells = cellsOf(goal, palette).map((colour) => (colour < palette.length ? colour : BLANK));
  const locks = lock ? cellsOf(lock, LOCK_PALETTE) : new Uint8Array(cells.length);
  const credits = { title, author, copyright };
  const geometry = boxOf(goal[0].length, goal.length);
  const kind = puzzle.kind.hasCaps ? puzzle.kind : PLAIN;
  return {
    geometry,
    kind,
    cells,
    locks,
    blots: blotsOf(puzzle, cells),
    palette,
    credits,
    uncropped,
  };
}

/** @param {Drawing} drawing @returns {import("./puzzle.js").Native} */
export const toPuzzle = (drawing) => ({
  ...toNative(puzzleOf(drawing)),
  ...drawing.credits,
  goal: rowsOf(drawing.cells, drawing),
});

/** @param {Drawing} drawing */
export const lockOf = ({ locks, geometry }) => rowsOf(locks, { geometry, palette: LOCK_PALETTE });

/** @param {Drawing} drawing @returns {Draft} */
export const toDraft = (drawing) => ({
  ...toPuzzle(drawing),
  lock: lockOf(drawing),
  uncropped: drawing.uncropped,
});

/** A cell and its mirror images, each with the ink that it takes.
 * @param {Drawing} drawing @param {string} symmetry @param {number} cell @param {number} ink */
export function imagesOf({ geometry, palette }, symmetry, cell, ink) {
  const { width, height } = geometry;
  const [x, y] = geometry.placeInBox(cell);
  // The cell itself comes last, so that on an axis it keeps its own ink.
  return new Map(
    [...FLIPS[symmetry], [0, 0]].map(([across, down]) => [
      (down ? height - 1 - y : y) * width + (across ? width - 1 - x : x),
      mirroredInk(palette, ink, [across, down]),
    ]),
  );
}

/** The cells of a straight line. @param {number} width @param {number} from @param {number} to */
export function lineBetween(width, from, to) {
  const [x, y] = [from % width, Math.floor(from / width)];
  const [across, down] = [(to % width) - x, Math.floor(to / width) - y];
  const steps = Math.max(Math.abs(across), Math.abs(down));
  const part = (/** @type {number} */ whole, /** @type {number} */ step) =>
    Math.round((whole * step) / (steps || 1));
  return Array.from(
    { length: steps + 1 },
    (_, step) => (y + part(down, step)) * width + x + part(across, step),
  );
}

/** The connected cells of one colour. @param {Drawing} drawing @param {number} start */
export function areaAround({ geometry: { width }, cells }, start) {
  const area = new Set([start]);
  for (const cell of area) {
    const beside = [
      cell - width,
      cell + width,
      cell % width ? cell - 1 : -1,
      (cell + 1) % width ? cell + 1 : -1,
    ];
    for (const other of beside) if (cells[other] === cells[start]) area.add(other);
  }
  return [...area];
}

/**
 * It keeps its top left corner. What no longer fits comes back when it grows again.
 * @param {Drawing} drawing @param {number} width @param {number} height @returns {Drawing}
 */
export function resized(drawing, width, height) {
  const { geometry, palette, uncropped: before } = drawing;
  const goal = overlaid(rowsOf(drawing.cells, drawing), before?.goal ?? []);
  const lock = overlaid(lockOf(drawing), before?.lock ?? []);
  const blots = overlaid(
    rowsOf(drawing.blots, { geometry, palette: BLOT_PALETTE }),
    before?.blots ?? [],
  );
  const cropped = (/** @type {string[]} */ rows) =>
    Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, ".").slice(0, width));
  const isCut = [goal, lock].some((rows) =>
    rows.some((row, y) => /[^.]/.test(y < height ? row.slice(width) : row)),
  );
  return {
    ...drawing,
    geometry: boxOf(width, height),
    // An ink may have been removed since its cells were cut off.
    cells: cellsOf(cropped(goal), palette).map((colour) => (colour in palette ? colour : BLANK)),
    locks: cellsOf(cropped(lock), LOCK_PALETTE),
    blots: cellsOf(cropped(blots), BLOT_PALETTE).map((bits) => (drawing.kind.hasCaps ? 0 : bits)),
    uncropped: isCut ? { goal, lock, blots } : undefined,
  };
}

/** @param {string[]} front @param {string[]} back */
function overlaid(front, back) {
  return Array.from({ length: Math.max(front.length, back.length) }, (_, y) => {
    const [near, far] = [front[y] ?? "", back[y] ?? ""];
    return near + far.slice(near.length);
  });
}
