// A game: a puzzle, and the player's marks as rows of symbols.

import { BLANK, OPEN } from "./palette.js";
import { axesOf, cellsOf, fromNative, hashOf, isGrid, isNative, rowsOf, solves } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {object} GameValue
 * @property {string} name
 * @property {Native} puzzle
 * @property {string[]} marks
 * @property {string[]} [pencil] marks that are only being tried
 * @property {boolean} won
 * @property {number} time of the last change
 * @property {string} [from] the key of the draft or the clues that it tries out
 * @property {string[]} [scanned] the marks that it took over from an image
 */

/** The same clues are the same game, wherever they come from. @param {Native} native */
export function gameKey(native) {
  const { given = null, sides = [] } = native;
  return `play/${hashOf([...axesOf(native), given, ...sides])}`;
}

/** The marks that a game begins with. @param {Native} native */
export function startOf(native) {
  if (native.given) return native.given;
  const puzzle = fromNative(native);
  const { width, height, lines } = puzzle.geometry;
  const cells = new Uint8Array(width * height).fill(BLANK);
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
    won: solves(layers.marks, puzzle),
    time: Date.now(),
  };
}

/** @param {GameValue} game @param {string[]} scanned @returns {GameValue} */
export function withScannedMarks(game, scanned) {
  const cells = cellsOf(scanned, fromNative(game.puzzle).palette);
  return { ...withMarks(game, "marks", new Map(cells.entries())), scanned };
}

/** Whether this mark is still as it was read from an image. @param {GameValue} game @param {import("./puzzle.js").Place} place */
export const wasScanned = ({ marks, scanned }, [row, column]) =>
  scanned?.[row - 1][column - 1] === marks[row - 1][column - 1];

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
  const share = kind.hasTotals
    ? marked.filter((mark) => mark !== BLANK).length / Math.max(1, ink)
    : marked.length / inside.length;
  return game.won ? 1 : Math.min(0.99, share);
}
