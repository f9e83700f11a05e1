// Puzzles as the page holds them, and as the native JSON that it sends and stores.

export const BLANK = 0;
export const OPEN = 255;

/**
 * @typedef {{length: number, ink: number}} Block
 * @typedef {Block[] | null} Clue null if it is hidden
 * @typedef {{symbol: string, rgb: string}} Swatch
 * @typedef {{width: number, height: number, palette: Swatch[], clues: Clue[][]}} Puzzle
 *   `clues` holds the rows and then the columns; `palette` begins with the background.
 * @typedef {(number | [number, string])[] | null} NativeClue
 * @typedef {object} Native
 * @property {NativeClue[]} rows
 * @property {NativeClue[]} columns
 * @property {number} [satgram]
 * @property {Record<string, string>} [palette]
 * @property {string[]} [goal]
 * @property {string[]} [given]
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [copyright]
 * @property {string} [difficulty]
 * @property {string} [reading] how sure its clues are, if they came from an image
 * @property {number} [width]
 * @property {number} [height]
 * @typedef {[number, number] | [number, number, string]} Place row and column from 1, and a symbol
 */

/** @param {Native} native @returns {Puzzle} */
export function fromNative(native) {
  const { ".": paper = "#ffffff", ...inks } = native.palette ?? {};
  const declared = Object.entries(inks).map(([symbol, rgb]) => ({ symbol, rgb }));
  const palette = [{ symbol: ".", rgb: paper }, ...declared];
  if (!declared.length) palette.push({ symbol: "#", rgb: "#000000" });
  /** @param {number | [number, string]} block */
  const blockOf = (block) =>
    typeof block === "number"
      ? { length: block, ink: 1 }
      : { length: block[0], ink: colourOf(palette, block[1]) };
  const clues = [native.rows, native.columns].map((axis) =>
    axis.map((clue) => clue && clue.map(blockOf)),
  );
  return { width: native.columns.length, height: native.rows.length, palette, clues };
}

/** @param {Puzzle} puzzle @returns {Native} */
export function toNative({ palette, clues }) {
  /** @param {Block} block @returns {number | [number, string]} */
  const plain = ({ length, ink }) => (palette.length > 2 ? [length, palette[ink].symbol] : length);
  const [rows, columns] = clues.map((axis) => axis.map((clue) => clue && clue.map(plain)));
  const rgbs = Object.fromEntries(palette.map(({ symbol, rgb }) => [symbol, rgb]));
  return { satgram: 1, rows, columns, palette: rgbs };
}

/** @param {Swatch[]} palette @param {string} symbol */
export function colourOf(palette, symbol) {
  const colour = palette.findIndex((swatch) => swatch.symbol === symbol);
  return colour < 0 ? OPEN : colour;
}

/** @param {string[]} rows @param {Swatch[]} palette */
export const cellsOf = (rows, palette) =>
  Uint8Array.from(rows.join(""), (symbol) => colourOf(palette, symbol));

/** @param {Uint8Array} cells @param {{width: number, palette: Swatch[]}} puzzle */
export function rowsOf(cells, { width, palette }) {
  const text = Array.from(cells, (colour) => palette[colour]?.symbol ?? "?").join("");
  return Array.from({ length: cells.length / width }, (_, y) =>
    text.slice(y * width, (y + 1) * width),
  );
}

/** @param {{width: number}} puzzle @param {Place} place */
export const cellAt = ({ width }, [row, column]) => (row - 1) * width + column - 1;

/**
 * @param {Uint8Array} cells @param {{width: number, height: number}} size
 * @param {number} axis 0 for a row, 1 for a column @param {number} index
 */
export function lineOf(cells, { width, height }, axis, index) {
  if (axis === 0) return cells.subarray(index * width, (index + 1) * width);
  return Uint8Array.from({ length: height }, (_, y) => cells[y * width + index]);
}

/** The runs of ink in a line. Open cells count as blank. @param {Uint8Array} line */
export function runsOf(line) {
  /** @type {Block[]} */
  const runs = [];
  line.forEach((ink, at) => {
    if (ink === BLANK || ink === OPEN) return;
    if (line[at - 1] === ink) runs[runs.length - 1].length += 1;
    else runs.push({ length: 1, ink });
  });
  return runs;
}

/** @param {Uint8Array} line @param {Clue} clue */
export function meets(line, clue) {
  if (!clue) return true;
  const runs = runsOf(line);
  const same = (/** @type {Block} */ run, /** @type {number} */ at) =>
    run.length === clue[at].length && run.ink === clue[at].ink;
  return runs.length === clue.length && runs.every(same);
}

/** Any picture that meets the clues wins. @param {Uint8Array} cells @param {Puzzle} puzzle */
export const solves = (cells, puzzle) =>
  puzzle.clues.every((clues, axis) =>
    clues.every((clue, at) => meets(lineOf(cells, puzzle, axis, at), clue)),
  );

/** @param {Uint8Array} cells @param {number} width @param {Swatch[]} palette @returns {Puzzle} */
export function puzzleOfPicture(cells, width, palette) {
  const size = { width, height: cells.length / width };
  const clues = [size.height, width].map((length, axis) =>
    Array.from({ length }, (_, index) => runsOf(lineOf(cells, size, axis, index))),
  );
  return { ...size, palette, clues };
}

/** @param {Clue} clue @param {Swatch[]} palette */
export function clueText(clue, palette) {
  if (!clue) return "?";
  const suffix = (/** @type {number} */ ink) => {
    const { symbol } = palette[ink];
    return palette.length === 2 ? "" : symbol.replace(/\d/, ":$&");
  };
  return clue.map(({ length, ink }) => length + suffix(ink)).join(" ") || "0";
}

/** The inverse of `clueText`; undefined if it is no clue. @param {string} text @param {Swatch[]} palette */
export function parseClue(text, palette) {
  const words = text
    .trim()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (words.join() === "?") return null;
  if (words.join() === "0") return [];
  const blocks = words.map((word) => {
    const [, digits = "0", symbol = ""] = word.match(/^(\d{1,4}):?(.?)$/) ?? [];
    return {
      length: Number(digits),
      ink: palette.length === 2 && !symbol ? 1 : colourOf(palette, symbol),
    };
  });
  return blocks.every(({ length, ink }) => length && ink !== BLANK && ink !== OPEN)
    ? blocks
    : undefined;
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
    const { clues, palette, width, height } = fromNative(native);
    const blocks = clues.flat().flatMap((clue) => clue ?? []);
    return (
      width * height > 0 &&
      blocks.every(({ length, ink }) => length > 0 && ink in palette) &&
      palette.every(({ rgb }) => /^#[0-9a-f]{6}$/i.test(rgb)) &&
      (!native.given || isGrid(native.given, native))
    );
  } catch {
    return false;
  }
}

/** @param {any} rows @param {Native} native */
export const isGrid = (rows, native) =>
  Array.isArray(rows) &&
  rows.length === native.rows.length &&
  rows.every((row) => typeof row === "string" && row.length === native.columns.length);

/** @param {Native} native */
export const sizeText = ({ rows, columns }) => `${columns.length}×${rows.length}`;
