// This module shows, for clues with no solution, the lines that conflict and the corrections to
// apply.

import { lineName } from "../model/clue-set.js";
import { clueText, fromNative } from "../model/puzzle.js";
import { Asker } from "../ui/api.js";
import { box, button, fill, make, remark } from "../ui/dom.js";

/**
 * @typedef {import("../model/puzzle.js").Native} Native
 * @typedef {{slip: string, unique: boolean, puzzle: Native, axis?: string, index?: number, other_index?: number}} Correction
 */

const NAMED_LINES = 12;

export class Corrections {
  /** @type {import("../model/clue-set.js").Line[]} */ conflict = [];
  element = box("stack choices");

  /**
   * @param {(corrected: Native) => void} apply @param {() => unknown} lookAgain
   * @param {AbortSignal} signal
   */
  constructor(apply, lookAgain, signal) {
    this.apply = apply;
    this.lookAgain = lookAgain;
    this.asker = new Asker(signal, (message) => this.#offerAnotherTry(message));
  }

  reset() {
    this.asker.forget();
    this.conflict = [];
    fill(this.element);
  }

  /** @param {string} message */
  #offerAnotherTry(message) {
    const again = button("Look for corrections", this.lookAgain);
    fill(this.element, message && remark(message), again);
  }

  /** @param {Native} puzzle */
  async find(puzzle) {
    fill(this.element);
    const found = await this.asker.ask("Looking for corrections", "diagnose", { puzzle });
    if (!found) return;
    const { conflict = [], reversals = [], fixes = [], complete } = found;
    const { geometry, kind } = fromNative(puzzle);
    this.conflict = conflict.map((/** @type {[string, number]} */ name) =>
      geometry.lineNamed(name),
    );
    const named = this.conflict.slice(0, NAMED_LINES);
    const names = named.map((line) => geometry.lineName(line)).join(", ");
    const choices = [...reversals, ...fixes].map((fix) =>
      button(describe(fix), () => this.apply(fix.puzzle)),
    );
    const outcome = complete
      ? "No single slip explains it."
      : "Time ran out before a correction was found.";
    const ending = kind.hasKnownSlips ? outcome : `Corrections cannot take ${kind.plural}.`;
    fill(
      this.element,
      choices.length ? make("h2", {}, "Apply a correction") : remark(ending),
      ...choices,
      names &&
        remark(`These cannot all be met: ${names}${conflict.length > NAMED_LINES ? "…" : "."}`),
    );
  }
}

/** Return the label of the button that applies a correction. @param {Correction} fix */
function describe({ slip, unique, puzzle, axis, index, other_index: other }) {
  const outcome = unique ? "unique" : "several solutions";
  if (!axis || !index) return `Put this right: ${slip} (${outcome})`;
  const corrected = fromNative(puzzle);
  const { geometry } = corrected;
  const line = geometry.lineNamed([axis, index]);
  if (other) {
    const numbers = [index, other].map((at) => geometry.lineNumber(geometry.lineNamed([axis, at])));
    return `Exchange ${axis}s ${numbers.join(" and ")} (${outcome})`;
  }
  return `${lineName(puzzle, line)} should read ${clueText(corrected.clues[line[0]][line[1]], corrected)} (${outcome})`;
}
