// This module defines a game, which holds a puzzle and the player's marks as rows of symbols.

import { blocksIn, totalLength } from "./clue-kind.js";
import { BLANK, OPEN } from "./palette.js";
import {
  cellsOf,
  fromNative,
  isGrid,
  isNative,
  lineOf,
  linesOf,
  meets,
  rowsOf,
  solves,
} from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {import("./puzzle.js").Grid} Grid
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {object} GameValue
 * @property {string} name
 * @property {Native} puzzle
 * @property {Grid} marks
 * @property {Grid} [pencil] These marks are only being tried.
 * @property {boolean} won
 * @property {number} time The game last changed at this time.
 * @property {string} [from] The game tries out the draft or the clues with this key.
 * @property {Grid} [scanned] The game took over these marks from an image.
 * @property {number} [startedAt] The timer had counted so many seconds at the latest new start.
 * @property {string} [twin] A restored backup had another state of this game, and this says which.
 */

/**
 * Return the marks with which a game of a puzzle begins: its given cells, and the others open.
 * @param {Native} native
 */
export function startOf(native) {
  if (native.given) return native.given;
  const puzzle = fromNative(native);
  const { cellCount, lines } = puzzle.geometry;
  const cells = new Uint8Array(cellCount).fill(BLANK);
  for (const row of lines[0]) for (const cell of row) cells[cell] = OPEN;
  return rowsOf(cells, puzzle);
}

/** Return the numbers of the cells whose colour a puzzle gives. @param {Native} native */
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

/** Tell whether a value from a backup is a sound game. @param {any} value */
export const isGame = ({ puzzle, marks, pencil, scanned }) =>
  isNative(puzzle) &&
  isGrid(marks, puzzle) &&
  [pencil, scanned].every((grid) => !grid || isGrid(grid, puzzle));

/** Tell whether the player has made any mark in a game, even in pencil. @param {GameValue} game */
export const isBegun = ({ puzzle, marks, pencil }) =>
  Boolean(pencil) || marks.join() !== startOf(puzzle).join();

/**
 * Return a game's real marks and its pencil marks, each as an array of colours.
 * @param {GameValue} game
 */
export function layersOf({ puzzle, marks, pencil }) {
  const { palette } = fromNative(puzzle);
  const cells = cellsOf(marks, palette);
  return { marks: cells, pencil: pencil ? cellsOf(pencil, palette) : cells.map(() => OPEN) };
}

/**
 * Return the picture that a player's marks make. An open cell of a flat puzzle counts as blank. An
 * open cube still stands, so it counts as kept with one ink, and stays open with several.
 * @param {Uint8Array} marks @param {Puzzle} puzzle
 */
export function pictureOf(marks, { geometry, palette }) {
  if (geometry.isSolid && palette.length > 2) return marks;
  return marks.map((mark) => (mark !== OPEN ? mark : geometry.isSolid ? 1 : BLANK));
}

/** @param {Uint8Array} marks @param {Puzzle} puzzle */
function wins(marks, puzzle) {
  const picture = pictureOf(marks, puzzle);
  return !picture.includes(OPEN) && solves(picture, puzzle);
}

/**
 * Tell whether every cell of a line is marked and its clue is met.
 * @param {Uint8Array} marks @param {Puzzle} puzzle @param {import("./geometry.js").Line} line
 */
export const isDone = (marks, puzzle, line) =>
  !lineOf(marks, puzzle.geometry, line).includes(OPEN) && meets(marks, puzzle, line);

/**
 * Return the lines that miss their clues, if the marks are complete but do not win. They are
 * complete if no cell is open, or if a flat grid has as much ink as its clues ask for.
 * @param {Uint8Array} marks @param {Puzzle} puzzle @returns {import("./geometry.js").Line[]}
 */
export function linesMissedWhenFull(marks, puzzle) {
  const { clues, kind, geometry } = puzzle;
  const isInkKnown = kind.hasTotals && !geometry.isSolid && !clues[0].includes(null);
  const inked = marks.filter((mark) => mark !== OPEN && mark !== BLANK).length;
  const hasAllInk = isInkKnown && inked >= totalLength(blocksIn(clues[0]));
  if (marks.includes(OPEN) && !hasAllInk) return [];
  return linesOf(puzzle).filter((line) => !meets(marks, puzzle, line));
}

/**
 * Return the open cells of the lines whose clue is 0.
 * @param {Uint8Array} marks @param {Puzzle} puzzle
 */
export const openInEmptyLines = (marks, { clues, geometry }) =>
  clues
    .flatMap((ofAxis, axis) => geometry.lines[axis].filter((_, at) => ofAxis[at]?.length === 0))
    .flat()
    .filter((cell) => marks[cell] === OPEN);

/**
 * Return the game with some cells of its real or pencil marks set to new colours, and note whether
 * it is won. A real mark removes the pencil mark under it.
 * @param {GameValue} game @param {"marks" | "pencil"} layer @param {Map<number, number>} changes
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

/**
 * Return the game with the marks that came with its puzzle, except those on given cells.
 * @param {GameValue} game @returns {GameValue}
 */
export function withScannedMarks(game) {
  const { palette } = fromNative(game.puzzle);
  const { marks: scanned = [] } = game.puzzle;
  const start = cellsOf(startOf(game.puzzle), palette);
  const marks = [...cellsOf(scanned, palette).entries()].filter(([cell]) => start[cell] === OPEN);
  return { ...withMarks(game, "marks", new Map(marks)), scanned };
}

/**
 * Tell whether a cell's mark is still as it was read from an image.
 * @param {GameValue} game @param {number} cell
 */
export const wasScanned = ({ marks, scanned }, cell) =>
  scanned?.flat().join("")[cell] === marks.flat().join("")[cell];

/** Return a map from each pencilled cell of a game to its colour. @param {GameValue} game */
export const pencilMarksOf = (game) =>
  new Map([...layersOf(game).pencil.entries()].filter(([, colour]) => colour !== OPEN));

/**
 * Return a game's progress, from 0 to 1. It is the share of the picture's ink that is marked, or
 * the share of all cells in 3D and with blots.
 * @param {GameValue} game
 */
export function progressOf(game) {
  const { clues, kind, geometry } = fromNative(game.puzzle);
  const { marks } = layersOf(game);
  const inside = geometry.lines[0].flat();
  const marked = inside.map((cell) => marks[cell]).filter((mark) => mark !== OPEN);
  const ink = totalLength(blocksIn(clues[0]));
  const share =
    kind.hasTotals && !geometry.isSolid
      ? marked.filter((mark) => mark !== BLANK).length / Math.max(1, ink)
      : marked.length / inside.length;
  return game.won ? 1 : Math.min(0.99, share);
}
