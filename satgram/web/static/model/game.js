// A game: a puzzle, and the player's marks as rows of symbols.

import { BLANK, OPEN } from "./palette.js";
import { cellsOf, fromNative, isGrid, isNative, lineOf, meets, rowsOf, solves } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {import("./puzzle.js").Grid} Grid
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {object} GameValue
 * @property {string} name
 * @property {Native} puzzle
 * @property {Grid} marks
 * @property {Grid} [pencil] marks that are only being tried
 * @property {boolean} won
 * @property {number} time of the last change
 * @property {string} [from] the key of the draft or the clues that it tries out
 * @property {Grid} [scanned] the marks that it took over from an image
 */

/** The marks that a game begins with. @param {Native} native */
export function startOf(native) {
  if (native.given) return native.given;
  const puzzle = fromNative(native);
  const { cellCount, lines } = puzzle.geometry;
  const cells = new Uint8Array(cellCount).fill(BLANK);
  for (const row of lines[0]) for (const cell of row) cells[cell] = OPEN;
  return rowsOf(cells, puzzle);
}

/** The cells that the puzzle itself decides. @param {Native} native */
export function givenCells(native) {
  const { palette, geometry } = fromNative(native);
  const given = cellsOf(native.given ?? [], palette);
  return [...given.keys()].filter((cell) => given[cell] !== OPEN && geometry.isInside(cell));
}

/** @param {string} name @param {Native} puzzle @returns {GameValue} */
export const newGame = (name, puzzle) => ({
  name,
  puzzle,
  marks: startOf(puzzle),
  won: false,
  time: Date.now(),
});

/** @param {any} value */
export const isGame = ({ puzzle, marks, pencil, scanned }) =>
  isNative(puzzle) &&
  isGrid(marks, puzzle) &&
  [pencil, scanned].every((grid) => !grid || isGrid(grid, puzzle));

/** @param {GameValue} game */
export const isBegun = ({ puzzle, marks, pencil }) =>
  Boolean(pencil) || marks.join() !== startOf(puzzle).join();

/** The cells of both layers. @param {GameValue} game */
export function layersOf({ puzzle, marks, pencil }) {
  const { palette } = fromNative(puzzle);
  const cells = cellsOf(marks, palette);
  return { marks: cells, pencil: pencil ? cellsOf(pencil, palette) : cells.map(() => OPEN) };
}

/** What some marks leave. An open cube still stands, so with one ink it counts as kept.
 * @param {Uint8Array} marks @param {Puzzle} puzzle */
export function pictureOf(marks, { geometry, palette }) {
  if (geometry.isSolid && palette.length > 2) return marks;
  return marks.map((mark) => (mark !== OPEN ? mark : geometry.isSolid ? 1 : BLANK));
}

/** @param {Uint8Array} marks @param {Puzzle} puzzle */
function wins(marks, puzzle) {
  const picture = pictureOf(marks, puzzle);
  return !picture.includes(OPEN) && solves(picture, puzzle);
}

/** Whether each of its cells is marked, and its clue is met.
 * @param {Uint8Array} marks @param {Puzzle} puzzle @param {import("./geometry.js").Line} line */
export const isDone = (marks, puzzle, line) =>
  !lineOf(marks, puzzle.geometry, line).includes(OPEN) && meets(marks, puzzle, line);

/** The open cells of the lines whose clue is 0. @param {Uint8Array} marks @param {Puzzle} puzzle */
export const openInEmptyLines = (marks, { clues, geometry }) =>
  clues
    .flatMap((ofAxis, axis) => geometry.lines[axis].filter((_, at) => ofAxis[at]?.length === 0))
    .flat()
    .filter((cell) => marks[cell] === OPEN);

/**
 * A real mark covers a pencil mark for good.
 * @param {GameValue} game @param {"marks" | "pencil"} layer @param {Map<number, number>} changes colours by cell
 * @returns {GameValue}
 */
export function withMarks(game, layer, changes) {
  const puzzle = fromNative(game.puzzle);
  const layers = layersOf(game);
  if ([...changes].every(([cell, colour]) => layers[layer][cell] === colour)) return game;
  for (const [cell, colour] of changes) layers[layer][cell] = colour;
  const pencil = layers.pencil.map((colour, cell) => (layers.marks[cell] === OPEN ? colour : OPEN));
  return {
    ...game,
    marks: rowsOf(layers.marks, puzzle),
    pencil: pencil.some((colour) => colour !== OPEN) ? rowsOf(pencil, puzzle) : undefined,
    won: wins(layers.marks, puzzle),
    time: Date.now(),
  };
}

/** Takes over the puzzle's own marks, except on its given cells. @param {GameValue} game @returns {GameValue} */
export function withScannedMarks(game) {
  const { palette } = fromNative(game.puzzle);
  const { marks: scanned = [] } = game.puzzle;
  const start = cellsOf(startOf(game.puzzle), palette);
  const marks = [...cellsOf(scanned, palette).entries()].filter(([cell]) => start[cell] === OPEN);
  return { ...withMarks(game, "marks", new Map(marks)), scanned };
}

/** Whether a cell's mark is still as it was read from an image. @param {GameValue} game @param {number} cell */
export const wasScanned = ({ marks, scanned }, cell) =>
  scanned?.flat().join("")[cell] === marks.flat().join("")[cell];

/** @param {GameValue} game */
export const pencilMarksOf = (game) =>
  new Map([...layersOf(game).pencil.entries()].filter(([, colour]) => colour !== OPEN));

/** From 0 to 1: the share of the picture's ink that is marked, or of its cells if that is not told.
 * @param {GameValue} game */
export function progressOf(game) {
  const { clues, kind, geometry } = fromNative(game.puzzle);
  const { marks } = layersOf(game);
  const inside = geometry.lines[0].flat();
  const marked = inside.map((cell) => marks[cell]).filter((mark) => mark !== OPEN);
  const ink = clues[0].flatMap((clue) => clue ?? []).reduce((sum, { length }) => sum + length, 0);
  const share =
    kind.hasTotals && !geometry.isSolid
      ? marked.filter((mark) => mark !== BLANK).length / Math.max(1, ink)
      : marked.length / inside.length;
  return game.won ? 1 : Math.min(0.99, share);
}
