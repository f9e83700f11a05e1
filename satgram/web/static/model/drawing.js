// A designer's drawing, and the tools that change it. A drawing is never changed in place.

import {
  BLANK,
  cellsOf,
  fromNative,
  isGrid,
  isNative,
  puzzleOfPicture,
  rowsOf,
  toNative,
} from "./puzzle.js";

/**
 * @typedef {object} Drawing
 * @property {number} width
 * @property {Uint8Array} cells
 * @property {Uint8Array} locks 1 for a cell that repair must not change
 * @property {import("./puzzle.js").Swatch[]} palette
 * @property {{title: string, author: string, copyright: string}} credits
 * @property {{goal: string[], lock: string[]}} [uncropped] a larger grid, of which this is the corner
 * @typedef {import("./puzzle.js").Native & {lock?: string[], uncropped?: Drawing["uncropped"]}} Draft
 *   a drawing as it is stored
 */

const NEW_SIDE = 15;
const LOCK_PALETTE = fromNative({ rows: [], columns: [] }).palette;
const NEW_INKS = [
  "#d55e00",
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#f0e442",
  "#7a4a21",
];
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
  isNative(value) && isGrid(value.goal, value) && (!value.lock || isGrid(value.lock, value));

/** @param {Draft} draft it must have a goal @returns {Drawing} */
export function fromDraft(draft) {
  const { goal = [], lock, uncropped, title = "", author = "", copyright = "" } = draft;
  const { palette } = fromNative(draft);
  const cells = cellsOf(goal, palette).map((colour) => (colour < palette.length ? colour : BLANK));
  const locks = lock ? cellsOf(lock, LOCK_PALETTE) : new Uint8Array(cells.length);
  const credits = { title, author, copyright };
  return { width: goal[0].length, cells, locks, palette, credits, uncropped };
}

/** @param {Drawing} drawing @returns {import("./puzzle.js").Native} */
export function toPuzzle({ width, cells, palette, credits }) {
  return {
    ...toNative(puzzleOfPicture(cells, width, palette)),
    ...credits,
    goal: rowsOf(cells, { width, palette }),
  };
}

/** @param {Drawing} drawing */
export const lockOf = ({ locks, width }) => rowsOf(locks, { width, palette: LOCK_PALETTE });

/** @param {Drawing} drawing @returns {Draft} */
export const toDraft = (drawing) => ({
  ...toPuzzle(drawing),
  lock: lockOf(drawing),
  uncropped: drawing.uncropped,
});

/** A cell and its mirror images. @param {Drawing} drawing @param {string} symmetry @param {number} cell */
export function imagesOf({ width, cells }, symmetry, cell) {
  const [x, y, height] = [cell % width, Math.floor(cell / width), cells.length / width];
  return [
    cell,
    ...FLIPS[symmetry].map(
      ([across, down]) => (down ? height - 1 - y : y) * width + (across ? width - 1 - x : x),
    ),
  ];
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
export function areaAround({ width, cells }, start) {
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
  const draft = toDraft(drawing);
  const [goal, lock] = /** @type {const} */ (["goal", "lock"]).map((layer) =>
    overlaid(draft[layer] ?? [], drawing.uncropped?.[layer] ?? []),
  );
  const cropped = (/** @type {string[]} */ rows) =>
    Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, ".").slice(0, width));
  const isCut = [goal, lock].some((rows) =>
    rows.some((row, y) => /[^.]/.test(y < height ? row.slice(width) : row)),
  );
  const uncropped = isCut ? { goal, lock } : undefined;
  return fromDraft({ ...draft, goal: cropped(goal), lock: cropped(lock), uncropped });
}

/** @param {string[]} front @param {string[]} back */
function overlaid(front, back) {
  return Array.from({ length: Math.max(front.length, back.length) }, (_, y) => {
    const [near, far] = [front[y] ?? "", back[y] ?? ""];
    return near + far.slice(near.length);
  });
}

/** @param {Drawing} drawing @returns {Drawing} */
export function withAnotherInk(drawing) {
  const symbol = [..."abcdefghijklmnopqrstuvwyz"].find((letter) =>
    drawing.palette.every((swatch) => swatch.symbol !== letter),
  );
  const rgb =
    NEW_INKS.find((spare) => drawing.palette.every((swatch) => swatch.rgb !== spare)) ?? "#888888";
  return symbol ? { ...drawing, palette: [...drawing.palette, { symbol, rgb }] } : drawing;
}

/** Its cells become blank. @param {Drawing} drawing @param {number} ink @returns {Drawing} */
export function withoutInk(drawing, ink) {
  const cells = drawing.cells.map((colour) =>
    colour === ink ? BLANK : colour - Number(colour > ink),
  );
  return { ...drawing, cells, palette: drawing.palette.filter((_, colour) => colour !== ink) };
}
