// This module defines a designer's drawing, and the tools that change it. A drawing is never
// changed in place.

import { mirroredInk } from "./inks.js";

/**
 * @typedef {object} Drawing
 * @property {import("./puzzle.js").Native} source
 *   The puzzle that was opened supplies every field that is not named below, such as the credits.
 * @property {import("./geometry.js").Geometry} geometry
 * @property {import("./clue-kind.js").ClueKind} kind The clues are of this kind unless there are blots.
 * @property {import("./puzzle.js").Swatch[]} palette
 * @property {Uint8Array} cells
 * @property {Uint8Array} locks A 1 marks a cell that repair must not change.
 * @property {Uint8Array} givens A 1 marks a cell that the player is given, in the colour that it has.
 * @property {Uint8Array} blots Each cell has a bit for each axis, as blotting.js explains.
 * @property {boolean[][]} hidden This says, by axis, whether each line's clue is hidden.
 * @property {import("./resizing.js").Uncropped} [uncropped]
 * @property {string} [symmetry]
 */

/**
 * Each symmetry lists its further copies of a cell, and says whether each is flipped across and
 * down.
 * @type {Record<string, number[][]>}
 */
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

/**
 * Return the drawing with a line's clue hidden, or shown again if it was hidden.
 * @param {Drawing} drawing @param {import("./geometry.js").Line} line @returns {Drawing}
 */
export function withClueToggled(drawing, [axis, index]) {
  const { hidden } = drawing;
  return { ...drawing, hidden: hidden.with(axis, hidden[axis].with(index, !hidden[axis][index])) };
}

/**
 * Return a map from a cell and each of its mirror images to the ink that it takes.
 * @param {Drawing} drawing @param {string} symmetry @param {number} cell @param {number} ink
 */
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

/**
 * Return the cells on a straight line between two cells, in a grid of the given width.
 * @param {number} width @param {number} from @param {number} to
 */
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

/**
 * Return the connected area of cells that have the same colour as the starting cell.
 * @param {Drawing} drawing @param {number} start
 */
export function areaAround({ geometry: { width }, cells }, start) {
  const area = new Set([start]);
  for (const cell of area) {
    const left = cell % width ? cell - 1 : -1;
    const right = (cell + 1) % width ? cell + 1 : -1;
    const beside = [cell - width, cell + width, left, right];
    for (const other of beside) if (cells[other] === cells[start]) area.add(other);
  }
  return [...area];
}
