// Puzzles as the page holds them, and as the native JSON that it sends and stores.

import { COUNTS } from "./counts.js";
import { Cuboid } from "./cuboid.js";
import { Geometry } from "./geometry.js";
import { GLUED } from "./glued.js";
import { BLOTS, PLAIN } from "./kind.js";
import { BLANK, colourOf, hasTriangles, isLook, mainRgb } from "./palette.js";
import { Triddler } from "./triddler.js";

/**
 * @typedef {import("./kind.js").Block} Block
 * @typedef {import("./kind.js").Kind} Kind
 * @typedef {import("./palette.js").Swatch} Swatch
 * @typedef {import("./geometry.js").Line} Line
 * @typedef {Block[] | null} Clue null if it is hidden
 * @typedef {{geometry: Geometry, kind: Kind, palette: Swatch[], clues: Clue[][]}} Puzzle
 *   `clues` is by axis; `palette` begins with the background.
 * @typedef {import("./kind.js").NativeBlock[] | null} NativeClue
 * @typedef {any[]} Grid rows of symbols, or in 3D layers of them
 * @typedef {object} Native in 3D, its clues are nested one level deeper
 * @property {NativeClue[]} rows
 * @property {NativeClue[]} [columns]
 * @property {NativeClue[]} [pillars]
 * @property {{palette?: Record<string, string>, picture: Grid}} [reveal] the goal in colour
 * @property {string} [kind]
 * @property {number[]} [sides] of a triddler
 * @property {number} [satgram]
 * @property {Record<string, string>} [palette]
 * @property {Grid} [goal]
 * @property {Grid} [given]
 * @property {Grid} [marks] A player made these, and they are no part of the puzzle.
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [copyright]
 * @property {string} [difficulty]
 * @property {string} [reading] how sure its clues are, if they came from an image
 * @property {{layout: string, doubt: string}} [guessed] The server only guessed the layout of its file.
 * @property {number} [width]
 * @property {number} [height]
 * @typedef {(number | string)[]} Place any layer, a row and a column from 1, and perhaps a symbol
 */

const KINDS = [PLAIN, BLOTS, GLUED, COUNTS];
/** An edit clears these fields, which hold only for the clues as they were opened. */
export const NO_CACHED_FACTS = {
  width: undefined,
  height: undefined,
  difficulty: undefined,
  guessed: undefined,
};
const MOST_REMEMBERED_GEOMETRIES = 50;
/** Finding a geometry's lines is too slow for every stroke. @type {Map<string, Geometry>} */
const geometries = new Map();

/** @param {Geometry} geometry */
function shared(geometry) {
  const known = geometries.get(geometry.sizeText) ?? geometry;
  if (geometries.size > MOST_REMEMBERED_GEOMETRIES) geometries.clear();
  geometries.set(known.sizeText, known);
  return known;
}

/** @param {number} width @param {number} height */
export const boxOf = (width, height) => shared(new Geometry(width, height));

/** @param {Native} native */
export function geometryOf({ sides, rows, columns = [], pillars }) {
  if (sides) return shared(new Triddler(sides));
  if (!pillars) return boxOf(columns.length, rows.length);
  return shared(new Cuboid(columns[0]?.length ?? 0, pillars.length, rows.length));
}

/** Its clues, by axis. @param {Native} native @returns {NativeClue[][]} */
export function axesOf(native) {
  const geometry = geometryOf(native);
  return geometry.nativeKeys.map((key) => geometry.listClues(/** @type {any} */ (native)[key]));
}

/** @param {Native["palette"]} looks by symbol @returns {Swatch[]} */
function paletteOf(looks) {
  const { ".": paper = "#ffffff", ...inks } = looks ?? {};
  const declared = Object.entries(inks).map(([symbol, rgb]) => ({ symbol, rgb }));
  const palette = [{ symbol: ".", rgb: paper }, ...declared];
  if (!declared.length) palette.push({ symbol: "#", rgb: "#000000" });
  return palette;
}

/** For each cell, its colour once the puzzle is solved, or "" for its ink's. @param {Native} native */
export function revealOf({ reveal }) {
  const palette = paletteOf(reveal?.palette);
  return Array.from(cellsOf(reveal?.picture ?? [], palette), (colour) =>
    colour !== BLANK && colour in palette ? mainRgb(palette, colour) : "",
  );
}

/** @param {Native} native @returns {Puzzle} */
export function fromNative(native) {
  const palette = paletteOf(native.palette);
  const kind = KINDS.find(({ name }) => name === (native.kind ?? PLAIN.name));
  if (!kind) throw new Error(`The studio does not know clues of the kind ${native.kind}.`);
  const clues = axesOf(native).map((axis) =>
    axis.map((clue) => clue && clue.map((block) => kind.fromNative(block, palette))),
  );
  return { geometry: geometryOf(native), kind, palette, clues };
}

/** @param {Puzzle} puzzle @returns {Native} */
export function toNative(puzzle) {
  const { geometry, kind, palette, clues } = puzzle;
  const axes = clues.map((ofAxis, axis) => [
    geometry.nativeKeys[axis],
    geometry.nestClues(
      ofAxis.map((clue) => clue && clue.map((block) => kind.toNative(block, palette))),
      axis,
    ),
  ]);
  return {
    // A reader of version 1 would take another kind for an ordinary puzzle.
    satgram: kind !== PLAIN || hasTriangles(palette) ? 2 : geometry.version,
    ...(kind !== PLAIN && { kind: kind.name }),
    ...geometry.native,
    ...Object.fromEntries(axes),
    palette: Object.fromEntries(palette.map(({ symbol, rgb }) => [symbol, rgb])),
  };
}

/** Tells whether the clues come from an image, and may differ from it. @param {Native} native */
export const isUnconfirmed = ({ reading }) => reading === "corrected" || reading === "doubtful";

/** @param {Native} native */
export const markCount = ({ marks = [] }) => marks.flat().join("").replaceAll("?", "").length;

/** @param {Puzzle} puzzle */
export const hasTrianglesAsColours = ({ kind, palette }) => !kind.hasCaps && hasTriangles(palette);

/** What sets it apart from an ordinary nonogram, such as ["blots", "a triddler"]. @param {Puzzle} puzzle */
export const kindsOf = (puzzle) =>
  [
    puzzle.kind.plural,
    hasTrianglesAsColours(puzzle) ? "triangles" : "",
    puzzle.geometry.name,
  ].filter(Boolean);

/** @param {Grid} rows @param {Swatch[]} palette */
export const cellsOf = (rows, palette) =>
  Uint8Array.from(rows.flat().join(""), (symbol) => colourOf(palette, symbol));

/** @param {Uint8Array} cells @param {{geometry: Geometry, palette: Swatch[]}} puzzle @returns {Grid} */
export function rowsOf(cells, { geometry, palette }) {
  const { width } = geometry;
  const text = Array.from(cells, (colour) => palette[colour]?.symbol ?? "?").join("");
  return geometry.nestRows(
    Array.from({ length: cells.length / width }, (_, y) => text.slice(y * width, (y + 1) * width)),
  );
}

/** @param {{geometry: Geometry}} puzzle @param {Place} place */
export const cellAt = ({ geometry }, place) => geometry.cellAt(place);

/** The inverse of `cellAt`. @param {Puzzle} puzzle @param {number} cell */
export const placeOf = ({ geometry }, cell) =>
  geometry
    .placeInBox(cell)
    .map((at) => at + 1)
    .reverse();

/** @param {Uint8Array} cells @param {Geometry} geometry @param {Line} line */
export const lineOf = (cells, geometry, [axis, index]) =>
  Uint8Array.from(geometry.lines[axis][index].map((cell) => cells[cell]));

/** Open cells count as blank. @param {Uint8Array} cells @param {Puzzle} puzzle @param {Line} line */
export function meets(cells, { geometry, kind, palette, clues }, [axis, index]) {
  const clue = clues[axis][index];
  if (!clue) return true;
  const found = kind.clueOf(lineOf(cells, geometry, [axis, index]), axis, palette);
  return found.length === clue.length && clue.every((block, at) => kind.agrees(block, found[at]));
}

/** Any picture that meets the clues wins. @param {Uint8Array} cells @param {Puzzle} puzzle */
export const solves = (cells, puzzle) =>
  puzzle.clues.every((clues, axis) => clues.every((_, at) => meets(cells, puzzle, [axis, at])));

/** @param {Uint8Array} cells @param {Omit<Puzzle, "clues">} rest @returns {Puzzle} */
export function puzzleOfPicture(cells, { geometry, kind, palette }) {
  const clues = geometry.lines.map((lines, axis) =>
    lines.map((_, index) => kind.clueOf(lineOf(cells, geometry, [axis, index]), axis, palette)),
  );
  return { geometry, kind, palette, clues };
}

/** @param {Clue} clue @param {Puzzle} puzzle */
export function clueText(clue, { kind, palette }) {
  if (!clue) return kind.hiddenLabel;
  return clue.map((block) => kind.label(block, palette)).join(" ") || "0";
}

/** The inverse of `clueText`; undefined if it is no clue.
 * @param {string} text @param {number} axis @param {Puzzle} puzzle @returns {Clue | undefined} */
export function parseClue(text, axis, { kind, palette }) {
  const words = text
    .trim()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (words.join() === kind.hiddenLabel) return null;
  if (words.join() === "0") return [];
  if (words.length > 1 && !kind.tellsEachBlock) return undefined;
  const blocks = words.flatMap((word) => kind.parse(word, axis, palette) ?? []);
  return blocks.length === words.length ? blocks : undefined;
}

/** A short name for any JSON. @param {unknown} value */
export function hashOf(value) {
  // FNV-1a in 64 bits.
  let hash = 0xcbf29ce484222325n;
  for (const char of JSON.stringify(value)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(char.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(36);
}

/** Whether a value from a file can be shown. @param {any} native */
export function isNative(native) {
  try {
    const { clues, palette, geometry, kind } = fromNative(native);
    const blocks = clues.flat().flatMap((clue) => clue ?? []);
    const inks = blocks.flatMap(({ ink, start = ink, end = ink }) => [ink, start, end]);
    return (
      geometry.lineCounts.every((count, axis) => count > 0 && count === clues[axis].length) &&
      blocks.every((block) => kind.hasSoundLength(block)) &&
      inks.every((ink) => ink in palette) &&
      [...palette, ...paletteOf(native.reveal?.palette)].every(({ rgb }) => isLook(rgb)) &&
      (kind.tellsEachBlock || geometry.isSolid) &&
      (!native.reveal || isGrid(native.reveal.picture, native)) &&
      [native.goal, native.given, native.marks].every((grid) => !grid || isGrid(grid, native))
    );
  } catch {
    return false;
  }
}

/** @param {any} rows @param {Native} native */
export function isGrid(rows, native) {
  /** @param {any} part @param {number[]} sides the outermost first @returns {boolean} */
  const fits = (part, [side, ...inner]) =>
    inner.length
      ? Array.isArray(part) && part.length === side && part.every((one) => fits(one, inner))
      : typeof part === "string" && part.length === side;
  return fits(rows, geometryOf(native).shape.toReversed());
}

/** Its size and its kinds, such as "10×10 with blots". @param {Native} native */
export function sizeText(native) {
  const puzzle = fromNative(native);
  const others = kindsOf(puzzle).filter((name) => name !== puzzle.geometry.name);
  return puzzle.geometry.sizeText + (others.length ? ` with ${others.join(" and ")}` : "");
}
