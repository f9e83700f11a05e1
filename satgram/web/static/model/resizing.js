// A drawing keeps its top left corner when its size changes. What no longer fits comes back when
// the drawing grows again.

import { BLOT_PALETTE, FLAG_PALETTE, lockOf } from "./draft.js";
import { BLANK } from "./palette.js";
import { rectangleOf, cellsOf, rowsOf } from "./puzzle.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {object} Uncropped
 *   An Uncropped holds the layers of a larger grid, of which the drawing is the top left corner.
 * @property {string[]} goal
 * @property {string[]} lock
 * @property {string[]} [blots]
 * @property {string[]} [givens]
 * @property {string[]} [marks]
 * @property {boolean[][]} [hidden]
 */

/**
 * Return the drawing at another size, remembering whatever is cut off.
 * @param {Drawing} drawing @param {number} width @param {number} height @returns {Drawing}
 */
export function resized(drawing, width, height) {
  const { palette, source } = drawing;
  const whole = uncroppedOf(drawing);
  const cropped = (/** @type {string[]} */ rows, empty = ".") =>
    Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, empty).slice(0, width));
  const isCut = (/** @type {string[]} */ rows, empty = ".") =>
    rows.some((row, y) => row.slice(y < height ? width : 0).replaceAll(empty, ""));
  const lineCounts = [height, width];
  const losesSomething =
    [whole.goal, whole.lock, whole.givens].some((rows) => isCut(rows)) ||
    isCut(whole.marks, "?") ||
    whole.hidden.some((ofAxis, axis) => ofAxis.includes(true, lineCounts[axis]));
  const blots = cellsOf(cropped(whole.blots), BLOT_PALETTE);
  return {
    ...drawing,
    source: { ...source, marks: source.marks && cropped(whole.marks, "?") },
    geometry: rectangleOf(width, height),
    // An ink may have been removed since its cells were cut off.
    cells: cellsOf(cropped(whole.goal), palette).map((ink) => (ink in palette ? ink : BLANK)),
    locks: cellsOf(cropped(whole.lock), FLAG_PALETTE),
    givens: cellsOf(cropped(whole.givens), FLAG_PALETTE),
    blots: drawing.kind.hasCaps ? blots.fill(0) : blots,
    hidden: lineCounts.map((length, axis) =>
      Array.from({ length }, (_, index) => Boolean(whole.hidden[axis][index])),
    ),
    uncropped: losesSomething ? whole : undefined,
  };
}

/**
 * Return a drawing's layers, laid over what was cut off before.
 * @param {Drawing} drawing @returns {Required<Uncropped>}
 */
function uncroppedOf(drawing) {
  const { geometry, uncropped: before } = drawing;
  return {
    goal: overlaid(rowsOf(drawing.cells, drawing), before?.goal),
    lock: overlaid(lockOf(drawing), before?.lock),
    blots: overlaid(rowsOf(drawing.blots, { geometry, palette: BLOT_PALETTE }), before?.blots),
    givens: overlaid(rowsOf(drawing.givens, { geometry, palette: FLAG_PALETTE }), before?.givens),
    marks: overlaid(drawing.source.marks ?? [], before?.marks),
    hidden: drawing.hidden.map((ofAxis, axis) => [
      ...ofAxis,
      ...(before?.hidden?.[axis].slice(ofAxis.length) ?? []),
    ]),
  };
}

/**
 * Return rows of text laid over the top left corner of other rows.
 * @param {string[]} front @param {string[]} back
 */
function overlaid(front, back = []) {
  return Array.from({ length: Math.max(front.length, back.length) }, (_, y) => {
    const [near, far] = [front[y] ?? "", back[y] ?? ""];
    return near + far.slice(near.length);
  });
}
