// This module defines clues with glued triangles. A block may begin and end with a cap, which
// counts in its length. A block of caps alone has the ink BLANK.

import { ClueKind } from "./clue-kind.js";
import { BLANK, OPEN, colourOf, inksOf, shapeOf, signOf } from "./palette.js";

/**
 * @typedef {import("./clue-kind.js").Block} Block
 * @typedef {import("./palette.js").Swatch} Swatch
 */

// Each axis has a pair of caps. The first of a pair may be typed as / and the second as \.
const BEGINNING_CAPS = ["◢◥", "◢◣"];
const ENDING_CAPS = ["◤◣", "◤◥"];

/** @param {Swatch[]} palette */
const bodyInks = (palette) => inksOf(palette).filter((ink) => !shapeOf(palette, ink));

/**
 * Return the inks of the caps that can begin a block along an axis, and of those that can end one.
 * @param {number} axis @param {Swatch[]} palette
 */
const capsAlong = (axis, palette) =>
  [BEGINNING_CAPS, ENDING_CAPS].map((caps) =>
    inksOf(palette).filter((ink) => [...caps[axis]].includes(shapeOf(palette, ink))),
  );

/** Return the number of a block's cells that are not caps. @param {Block} block */
const bodyOf = ({ length, start, end }) => length - (start ? 1 : 0) - (end ? 1 : 0);

class Glued extends ClueKind {
  name = "glued";
  plural = "glued triangles";
  hasKnownSlips = false;
  hasCaps = true;

  /** @param {Uint8Array} line @param {number} axis @param {Swatch[]} palette */
  clueOf(line, axis, palette) {
    const [starts, ends] = capsAlong(axis, palette);
    const bodies = bodyInks(palette);
    const blocks = [];
    for (let at = 0; at < line.length; ) {
      const first = at;
      const start = starts.includes(line[at]) ? line[at++] : BLANK;
      const ink = bodies.includes(line[at]) ? line[at] : BLANK;
      while (ink !== BLANK && line[at] === ink) at += 1;
      const end = ends.includes(line[at]) ? line[at++] : BLANK;
      if (at > first) blocks.push({ length: at - first, ink, start, end });
      else at += 1;
    }
    return blocks;
  }

  /** @param {Block} block @param {Block} found */
  agrees(block, found) {
    return super.agrees(block, found) && block.start === found.start && block.end === found.end;
  }

  /** @param {Block} block */
  steps(block) {
    const colours = [block.start, ...Array(bodyOf(block)).fill(block.ink), block.end];
    return colours.filter(Boolean).map((colour) => ({ colour }));
  }

  /**
   * Tell whether two blocks need a blank between them. A cap at either facing end spares it. A
   * block without a body needs one beside any body, which it would otherwise take on.
   * @param {Block} block @param {Block} next
   */
  needsGap(block, next) {
    return !block.end && !next.start && (block.ink === next.ink || !block.ink || !next.ink);
  }

  /** @param {Swatch[]} palette */
  namesInks(palette) {
    return bodyInks(palette).length > 1;
  }

  /**
   * Return a block's label with its caps, such as "◢4◣".
   * @param {Block} block @param {Swatch[]} palette
   */
  label(block, palette) {
    const [start, end] = [block.start, block.end].map((cap) => (cap ? signOf(palette, cap) : ""));
    return start + super.label(block, palette) + end;
  }

  /** @param {Swatch[]} palette */
  example(palette) {
    const body = super.label({ length: 3, ink: bodyInks(palette)[0] ?? BLANK }, palette);
    return `${body} or, with caps, /${body}\\`;
  }

  /** @param {string} word @param {number} axis @param {Swatch[]} palette */
  parse(word, axis, palette) {
    const label = word
      .replace(/^[/\\]/, (slash) => BEGINNING_CAPS[axis]["/\\".indexOf(slash)])
      .replace(/[/\\]$/, (slash) => ENDING_CAPS[axis]["/\\".indexOf(slash)]);
    const length = Number(label.match(/\d{1,4}/)?.[0]);
    const [starts, ends] = capsAlong(axis, palette);
    for (const start of [BLANK, ...starts])
      for (const end of [BLANK, ...ends]) {
        const caps = { length, ink: BLANK, start, end };
        const blocks = bodyOf(caps) ? bodyInks(palette).map((ink) => ({ ...caps, ink })) : [caps];
        const block = blocks.find((one) => this.label(one, palette) === label);
        if (block && this.hasSoundLength(block)) return block;
      }
    return undefined;
  }

  /** @param {Block} block @param {Swatch[]} palette */
  toNative({ length, ink, start, end }, palette) {
    return [length, ...[ink, start, end].map((colour) => (colour ? palette[colour].symbol : ""))];
  }

  /** @param {any} block @param {Swatch[]} palette */
  fromNative([length, ...symbols], palette) {
    const [ink = OPEN, start, end] = symbols.map((/** @type {string} */ symbol) =>
      symbol ? colourOf(palette, symbol) : BLANK,
    );
    return { length, ink, start, end };
  }

  /** @param {Block} block */
  hasSoundLength(block) {
    return super.hasSoundLength(block) && bodyOf(block) >= 0;
  }
}

export const GLUED = new Glued();
