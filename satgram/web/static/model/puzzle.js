// This module converts between puzzles as the page holds them and the native JSON that it sends and
// stores. It also checks pictures against clues.

import { COUNTS } from "./counts.js";
import { Cuboid } from "./cuboid.js";
import { Rectangle } from "./geometry.js";
import { GLUED } from "./glued.js";
import { BLOTS, PLAIN, blocksIn, inksIn } from "./clue-kind.js";
import { BLANK, colourOf, hasTriangles, isRgb, mainRgb } from "./palette.js";
import { Triddler } from "./triddler.js";

/**
 * @typedef {import("./clue-kind.js").Block} Block
 * @typedef {import("./clue-kind.js").ClueKind} ClueKind
 * @typedef {import("./palette.js").Swatch} Swatch
 * @typedef {import("./geometry.js").Geometry} Geometry
 * @typedef {import("./geometry.js").Line} Line
 * @typedef {Block[] | null} Clue A hidden clue is null.
 * @typedef {{geometry: Geometry, kind: ClueKind, palette: Swatch[], clues: Clue[][]}} Puzzle
 *   The clues are listed by axis, and the palette begins with the background.
 * @typedef {import("./clue-kind.js").NativeBlock[] | null} NativeClue
 * @typedef {any[]} Grid A Grid lists rows of symbols, or in 3D layers of such rows.
 * @typedef {object} Native
 *   A Native is a puzzle in native JSON. In 3D its clues are nested one level deeper.
 * @property {NativeClue[]} rows
 * @property {NativeClue[]} [columns]
 * @property {NativeClue[]} [pillars]
 * @property {{palette?: Record<string, string>, picture: Grid}} [reveal]
 *   The solved picture is shown in these colours.
 * @property {string} [kind]
 * @property {number[]} [sides] Only a triddler has sides.
 * @property {number} [satgram]
 * @property {Record<string, string>} [palette]
 * @property {Grid} [goal]
 * @property {Grid} [given]
 * @property {Grid} [marks] A player made these, and they are no part of the puzzle.
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [copyright]
 * @property {string} [difficulty]
 * @property {string} [reading] The reading says how sure the clues are, if they came from an image.
 * @property {{layout: string, doubt: string}} [guessed] The server only guessed the layout of its file.
 * @property {number} [width]
 * @property {number} [height]
 * @typedef {(number | string)[]} Place
 *   A Place lists a layer in 3D, a row and a column, counting from 1, and perhaps a symbol.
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
/**
 * Geometries are remembered by size, since finding their lines is too slow for every stroke.
 * @type {Map<string, Geometry>}
 */
const geometries = new Map();

/**
 * Return the remembered geometry of the same size, or else remember and return the given one.
 * @param {Geometry} geometry
 */
function shared(geometry) {
  const known = geometries.get(geometry.sizeText) ?? geometry;
  if (geometries.size > MOST_REMEMBERED_GEOMETRIES) geometries.clear();
  geometries.set(known.sizeText, known);
  return known;
}

/** @param {number} width @param {number} height */
export const rectangleOf = (width, height) => shared(new Rectangle(width, height));

/** @param {Native} native */
export function geometryOf({ sides, rows, columns = [], pillars }) {
  if (sides) return shared(new Triddler(sides));
  if (!pillars) return rectangleOf(columns.length, rows.length);
  return shared(new Cuboid(columns[0]?.length ?? 0, pillars.length, rows.length));
}

/**
 * Return a native puzzle's clues as one flat list for each axis.
 * @param {Native} native @returns {NativeClue[][]}
 */
export function axesOf(native) {
  const geometry = geometryOf(native);
  return geometry.nativeKeys.map((key) => geometry.listClues(/** @type {any} */ (native)[key]));
}

/**
 * Return the palette for a map from symbols to colours. The defaults are white paper and black ink.
 * @param {Native["palette"]} rgbs @returns {Swatch[]}
 */
function paletteOf(rgbs) {
  const { ".": paper = "#ffffff", ...inks } = rgbs ?? {};
  const declared = Object.entries(inks).map(([symbol, rgb]) => ({ symbol, rgb }));
  const palette = [{ symbol: ".", rgb: paper }, ...declared];
  if (!declared.length) palette.push({ symbol: "#", rgb: "#000000" });
  return palette;
}

/**
 * Return the colour that each cell takes once a puzzle is solved, or "" where it keeps its ink's.
 * @param {Native} native
 */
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
  const axes = clues.map((ofAxis, axis) => {
    const written = ofAxis.map((clue) => clue && clue.map((one) => kind.toNative(one, palette)));
    return [geometry.nativeKeys[axis], geometry.nestClues(written, axis)];
  });
  return {
    // A reader of version 1 would take another kind for an ordinary puzzle.
    satgram: kind !== PLAIN || hasTriangles(palette) ? 2 : geometry.version,
    ...(kind !== PLAIN && { kind: kind.name }),
    ...geometry.native,
    ...Object.fromEntries(axes),
    palette: Object.fromEntries(palette.map(({ symbol, rgb }) => [symbol, rgb])),
  };
}

/**
 * Tell whether a puzzle's clues come from an image and may differ from it.
 * @param {Native} native
 */
export const isUnconfirmed = ({ reading }) => reading === "corrected" || reading === "doubtful";

/**
 * Return the number of cells that a player has marked in a native puzzle.
 * @param {Native} native
 */
export const markCount = ({ marks = [] }) => marks.flat().join("").replaceAll("?", "").length;

/** @param {Puzzle} puzzle */
export const hasTrianglesAsColours = ({ kind, palette }) => !kind.hasCaps && hasTriangles(palette);

/**
 * Return the labels of what sets a puzzle apart from an ordinary one, such as "blots" and "a
 * triddler".
 * @param {Puzzle} puzzle
 */
export function kindsOf(puzzle) {
  const ofInks = hasTrianglesAsColours(puzzle) ? "triangles" : "";
  return [puzzle.kind.plural, ofInks, puzzle.geometry.name].filter(Boolean);
}

/**
 * Return the colours of a grid's cells, given its rows of symbols.
 * @param {Grid} rows @param {Swatch[]} palette
 */
export const cellsOf = (rows, palette) =>
  Uint8Array.from(rows.flat().join(""), (symbol) => colourOf(palette, symbol));

/**
 * Return the rows of symbols for a grid's cells, with "?" for an open cell.
 * @param {Uint8Array} cells @param {{geometry: Geometry, palette: Swatch[]}} puzzle @returns {Grid}
 */
export function rowsOf(cells, { geometry, palette }) {
  const { width } = geometry;
  const text = Array.from(cells, (colour) => palette[colour]?.symbol ?? "?").join("");
  return geometry.nestRows(
    Array.from({ length: cells.length / width }, (_, y) => text.slice(y * width, (y + 1) * width)),
  );
}

/** @param {{geometry: Geometry}} puzzle @param {Place} place */
export const cellAt = ({ geometry }, place) => geometry.cellAt(place);

/**
 * Return a cell's layer in 3D, its row and its column, counting from 1.
 * @param {Puzzle} puzzle @param {number} cell
 */
export const placeOf = ({ geometry }, cell) =>
  geometry
    .placeInBox(cell)
    .map((at) => at + 1)
    .reverse();

/** Return every line of a puzzle. @param {Puzzle} puzzle @returns {[number, number][]} */
export const linesOf = ({ clues }) =>
  clues.flatMap((ofAxis, axis) =>
    ofAxis.map((_, at) => /** @type {[number, number]} */ ([axis, at])),
  );

/**
 * Return the colours of a grid's cells along one line.
 * @param {Uint8Array} cells @param {Geometry} geometry @param {Line} line
 */
export const lineOf = (cells, geometry, [axis, index]) =>
  Uint8Array.from(geometry.lines[axis][index].map((cell) => cells[cell]));

/**
 * Tell whether a grid's cells meet one line's clue. Open cells count as blank.
 * @param {Uint8Array} cells @param {Puzzle} puzzle @param {Line} line
 */
export function meets(cells, { geometry, kind, palette, clues }, [axis, index]) {
  const clue = clues[axis][index];
  if (!clue) return true;
  const found = kind.clueOf(lineOf(cells, geometry, [axis, index]), axis, palette);
  return found.length === clue.length && clue.every((block, at) => kind.agrees(block, found[at]));
}

/**
 * Tell whether a picture meets every clue of a puzzle, even if it is not the goal.
 * @param {Uint8Array} cells @param {Puzzle} puzzle
 */
export const solves = (cells, puzzle) =>
  puzzle.clues.every((clues, axis) => clues.every((_, at) => meets(cells, puzzle, [axis, at])));

/**
 * Return the puzzle whose clues describe a picture.
 * @param {Uint8Array} cells @param {Omit<Puzzle, "clues">} rest @returns {Puzzle}
 */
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

/**
 * Return the clue that typed text stands for, null for a hidden clue, or undefined if it is no
 * clue.
 * @param {string} text @param {number} axis @param {Puzzle} puzzle @returns {Clue | undefined}
 */
export function parseClue(text, axis, { kind, palette }) {
  const words = text.split(/[\s,]+/).filter(Boolean);
  if (words.join() === kind.hiddenLabel) return null;
  if (words.join() === "0") return [];
  if (words.length > 1 && !kind.tellsEachBlock) return undefined;
  const blocks = words.flatMap((word) => kind.parse(word, axis, palette) ?? []);
  return blocks.length === words.length ? blocks : undefined;
}

/** Return a short hash of any value that JSON can hold. @param {unknown} value */
export function hashOf(value) {
  // The hash is FNV-1a in 64 bits.
  let hash = 0xcbf29ce484222325n;
  for (const char of JSON.stringify(value)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(char.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(36);
}

/**
 * Tell whether a value from a file is a native puzzle that the studio can show.
 * @param {any} native
 */
export function isNative(native) {
  try {
    const { clues, palette, geometry, kind } = fromNative(native);
    const blocks = blocksIn(clues.flat());
    return (
      geometry.lineCounts.every((count, axis) => count > 0 && count === clues[axis].length) &&
      blocks.every((block) => kind.hasSoundLength(block)) &&
      inksIn(clues).every((ink) => ink in palette) &&
      [...palette, ...paletteOf(native.reveal?.palette)].every(({ rgb }) => isRgb(rgb)) &&
      (kind.tellsEachBlock || geometry.isSolid) &&
      (!native.reveal || isGrid(native.reveal.picture, native)) &&
      [native.goal, native.given, native.marks].every((grid) => !grid || isGrid(grid, native))
    );
  } catch {
    return false;
  }
}

/**
 * Tell whether a value is a grid of symbols with the same shape as a puzzle.
 * @param {any} rows @param {Native} native
 */
export function isGrid(rows, native) {
  /**
   * Tell whether nested rows have the given sides, of which the outermost comes first.
   * @param {any} part @param {number[]} sides @returns {boolean}
   */
  const fits = (part, [side, ...inner]) =>
    inner.length
      ? Array.isArray(part) && part.length === side && part.every((one) => fits(one, inner))
      : typeof part === "string" && part.length === side;
  return fits(rows, geometryOf(native).shape.toReversed());
}

/**
 * Return a puzzle's size and its kinds in words, such as "10×10 with blots".
 * @param {Native} native
 */
export function sizeText(native) {
  const puzzle = fromNative(native);
  const others = kindsOf(puzzle).filter((name) => name !== puzzle.geometry.name);
  return puzzle.geometry.sizeText + (others.length ? ` with ${others.join(" and ")}` : "");
}
