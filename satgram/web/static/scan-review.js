// What the studio says about clues that came from an image.

import { box, button, capitalised, fill, make, remark } from "./dom.js";

/**
 * @typedef {{axis: string, index: number, read: number[], clue: number[]}} Doubt
 * @typedef {{reading: string, message: string, doubts: Doubt[], crops: string[][]}} Scan
 * @typedef {import("./puzzle.js").Native} Native
 */

/** @type {Record<string, string>} */
const HEADLINES = {
  sure: "✓ Read from the image",
  corrected: "Read, with corrections to check",
  doubtful: "Read, but in doubt",
};

/** Crops are too large to store, so they last until the page is reloaded. @type {Map<string, Scan>} */
const scans = new Map();

/** The puzzle, tied to its scan through every edit and undo. @param {Native} puzzle @param {Scan} scan */
export function withScan(puzzle, scan) {
  const key = crypto.randomUUID();
  scans.set(key, scan);
  return { ...puzzle, scan: key };
}

/** @param {Native} puzzle */
export const scanOf = (puzzle) => scans.get(puzzle.scan ?? "");

export class ScanReview {
  /** @param {() => unknown} onConfirm the person has found that the clues match the image */
  constructor(onConfirm) {
    this.confirm = box("row", button("The clues now match the image", onConfirm));
    this.element = box("card stack");
  }

  /** @param {Native} puzzle */
  show(puzzle) {
    const { reading = "" } = puzzle;
    const message = scanOf(puzzle)?.message.replaceAll("`", "");
    const isSure = reading === "sure";
    this.element.hidden = !(reading in HEADLINES);
    fill(
      this.element,
      make("h2", { className: isSure ? "good" : "bad" }, HEADLINES[reading]),
      message && remark(`${capitalised(message)}.`),
      !isSure && this.confirm,
    );
  }
}
