// ClueKind describes plain clues, and each subclass says how its own kind of clue differs.

import { BLANK, OPEN, colourOf } from "./palette.js";

/**
 * @typedef {import("./palette.js").Swatch} Swatch
 * @typedef {{length: number, ink: number, start?: number, end?: number, groups?: number}} Block
 *   A glued block also has the inks of its caps, and a count has its number of groups.
 * @typedef {number | string | (number | string)[]} NativeBlock
 * @typedef {{colour: number, repeats?: boolean}} Step
 *   A Step stands for one cell of a block, or for one or more cells if it repeats.
 */

export const BLOTTED = 0; // A blot has this length.
const BLOT_SIGN = "?";

export class ClueKind {
  name = "plain"; // Native JSON calls the clues by this name.
  plural = ""; // A message calls the clues by this name.
  hiddenLabel = "?";
  hasTotals = true; // The clues say how many cells are inked.
  hasKnownSlips = true; // Corrections are sought only for clues whose typos are known.
  tellsEachBlock = true; // Otherwise a clue is one count for the whole line.
  hasCaps = false; // A clue with caps cannot hold blots.

  /**
   * Return the clue that a line of cells shows. Open cells count as blank.
   * @type {(line: Uint8Array, axis: number, palette: Swatch[]) => Block[]}
   */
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

  /**
   * Tell whether a block of a clue matches one that was found in a line of cells.
   * @param {Block} block @param {Block} found
   */
  agrees(block, found) {
    return block.length === found.length && block.ink === found.ink;
  }

  /**
   * Return the steps that a block's cells take, in order, for line logic.
   * @param {Block} block @returns {Step[]}
   */
  steps({ length, ink }) {
    return Array(length).fill({ colour: ink });
  }

  /**
   * Tell whether two successive blocks need a blank cell between them.
   * @param {Block} block @param {Block} next
   */
  needsGap(block, next) {
    return block.ink === next.ink;
  }

  /** Tell whether a number of a clue must say which ink it is in. @param {Swatch[]} palette */
  namesInks(palette) {
    return palette.length > 2;
  }

  /** @param {Block} block */
  numeral({ length }) {
    return String(length);
  }

  /**
   * Return a block as people read it, such as "3", or "3a" in colour.
   * @param {Block} block @param {Swatch[]} palette
   */
  label(block, palette) {
    const isNamed = block.ink !== BLANK && this.namesInks(palette);
    return this.numeral(block) + (isNamed ? palette[block.ink].symbol.replace(/\d/, ":$&") : "");
  }

  /** Return an example of a clue as it may be typed. @param {Swatch[]} palette */
  example(palette) {
    const blocks = [
      { length: 3, ink: 1 },
      { length: this.hasTotals ? 1 : BLOTTED, ink: palette.length - 1 },
    ];
    return blocks.map((block) => this.label(block, palette)).join(" ");
  }

  /**
   * Return the block that a typed word stands for, or undefined if it stands for none. A "?" is
   * read as a blot even among plain clues.
   * @type {(word: string, axis: number, palette: Swatch[]) => Block | undefined}
   */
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

class Blots extends ClueKind {
  name = "blots";
  plural = "blots";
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

export const [PLAIN, BLOTS] = [new ClueKind(), new Blots()];

/** Tell whether any of a puzzle's clues has a blot. @param {(Block[] | null)[][]} clues */
export const holdsBlots = (clues) =>
  blocksIn(clues.flat()).some(({ length }) => length === BLOTTED);

/** Return the blocks of some clues as one list. @param {(Block[] | null)[]} clues */
export const blocksIn = (clues) => clues.flatMap((clue) => clue ?? []);

/** Return the number of cells that some blocks take, not counting blots. @param {Block[]} blocks */
export const totalLength = (blocks) => blocks.reduce((sum, { length }) => sum + length, 0);

/** Return the ink of every block and cap in a puzzle's clues. @param {(Block[] | null)[][]} clues */
export const inksIn = (clues) =>
  blocksIn(clues.flat()).flatMap(({ ink, start = ink, end = ink }) => [ink, start, end]);
