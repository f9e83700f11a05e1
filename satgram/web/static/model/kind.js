// A kind of clue. `Kind` is the ordinary one, and each other kind says how it differs.

import { BLANK, OPEN, colourOf } from "./palette.js";

/**
 * @typedef {import("./palette.js").Swatch} Swatch
 * @typedef {{length: number, ink: number, start?: number, end?: number, groups?: number}} Block
 *   with any caps' inks, or with the groups of a count
 * @typedef {number | string | (number | string)[]} NativeBlock
 * @typedef {{colour: number, repeats?: boolean}} Step one cell of a block, or one or more
 */

export const BLOTTED = 0; // as a length
const BLOT_SIGN = "?";

export class Kind {
  name = "plain"; // in JSON
  plural = ""; // in a message
  rules = "";
  hiddenLabel = "?";
  hasTotals = true; // The clues say how many cells are inked.
  hasKnownSlips = true; // Corrections are sought only for these.
  tellsEachBlock = true; // If not, a clue is one count for the whole line.
  hasCaps = false; // A clue with caps cannot hold blots.

  /** The blocks of a line, in which open cells count as blank.
   * @type {(line: Uint8Array, axis: number, palette: Swatch[]) => Block[]} */
  clueOf(line) {
    /** @type {Block[]} */
    const runs = [];
    line.forEach((ink, at) => {
      if (ink === BLANK || ink === OPEN) return;
      if (line[at - 1] === ink) runs[runs.length - 1].length += 1;
      else runs.push({ length: 1, ink });
    });
    return runs;
  }

  /** @param {Block} block @param {Block} found by `clueOf` */
  agrees(block, found) {
    return block.length === found.length && block.ink === found.ink;
  }

  /** @param {Block} block @returns {Step[]} */
  steps({ length, ink }) {
    return Array(length).fill({ colour: ink });
  }

  /** @param {Block} block @param {Block} next */
  needsGap(block, next) {
    return block.ink === next.ink;
  }

  /** Whether a number must say which ink it is in. @param {Swatch[]} palette */
  namesInks(palette) {
    return palette.length > 2;
  }

  /** @param {Block} block */
  numeral({ length }) {
    return String(length);
  }

  /** @param {Block} block @param {Swatch[]} palette */
  label(block, palette) {
    const isNamed = block.ink !== BLANK && this.namesInks(palette);
    return this.numeral(block) + (isNamed ? palette[block.ink].symbol.replace(/\d/, ":$&") : "");
  }

  /** A clue as it may be typed. @param {Swatch[]} palette */
  example(palette) {
    const blocks = [
      { length: 3, ink: 1 },
      { length: this.hasTotals ? 1 : BLOTTED, ink: palette.length - 1 },
    ];
    return blocks.map((block) => this.label(block, palette)).join(" ");
  }

  /** The inverse of `label`. A blot need not be announced.
   * @type {(word: string, axis: number, palette: Swatch[]) => Block | undefined} */
  parse(word, _, palette) {
    const [, numeral, symbol = ""] = word.match(/^(\d{1,4}|\?):?(.?)$/) ?? [];
    const ink = palette.length === 2 && !symbol ? 1 : colourOf(palette, symbol);
    if (!numeral || Number(numeral) === 0 || ink === BLANK || ink === OPEN) return undefined;
    return { length: numeral === BLOT_SIGN ? BLOTTED : Number(numeral), ink };
  }

  /** @param {Block} block @param {Swatch[]} palette @returns {NativeBlock} */
  toNative({ length, ink }, palette) {
    const written = length || BLOT_SIGN;
    return palette.length > 2 ? [written, palette[ink].symbol] : written;
  }

  /** @param {any} block @param {Swatch[]} palette @returns {Block} */
  fromNative(block, palette) {
    const [length, ink] = Array.isArray(block)
      ? [block[0], colourOf(palette, block[1])]
      : [block, 1];
    return { length: length === BLOT_SIGN ? BLOTTED : length, ink };
  }

  /** @param {Block} block */
  hasSoundLength({ length }) {
    return Number.isInteger(length) && length > 0;
  }
}

class Blots extends Kind {
  name = "blots";
  plural = "blots";
  rules = "A ? is a blot: a run whose length is not told. It has at least one cell.";
  hiddenLabel = "any";
  hasTotals = false;
  hasKnownSlips = false;

  /** @param {Block} block @param {Block} found */
  agrees(block, found) {
    return block.ink === found.ink && [BLOTTED, found.length].includes(block.length);
  }

  /** @param {Block} block */
  steps(block) {
    return block.length ? super.steps(block) : [{ colour: block.ink, repeats: true }];
  }

  /** @param {Block} block */
  numeral({ length }) {
    return String(length || BLOT_SIGN);
  }

  /** @param {Block} block */
  hasSoundLength(block) {
    return block.length === BLOTTED || super.hasSoundLength(block);
  }
}

export const [PLAIN, BLOTS] = [new Kind(), new Blots()];

/** @param {(Block[] | null)[][]} clues */
export const holdsBlots = (clues) =>
  clues.flat().some((clue) => clue?.some(({ length }) => length === BLOTTED));
