// Hints, a little at a time: where to look, why, and only then the cells.

import { box, button, fill, make, plural, remark } from "./dom.js";
import { cellAt, colourOf } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Place} Place
 * @typedef {{axis: string | null, index: number | null, cells: Place[], reason: string}} Link
 * @typedef {object} Hint
 * @property {string} verdict
 * @property {string} [reason]
 * @property {string} [nudge]
 * @property {Place[]} [cells]
 * @property {[string, number][]} [lines]
 * @property {Place[]} [rests_on]
 * @property {Link[]} [chain]
 * @typedef {object} HintSource
 * @property {(marks: Uint8Array) => Promise<Hint | null>} ask null if it was cancelled or failed
 * @property {() => void} forget drops the answer that is on its way
 * @property {HTMLElement} [element] shows that it is at work
 * @typedef {Pick<import("./paint.js").Scene, "flags" | "supposed" | "lines">} Overlay
 * @typedef {object} GameAccess what the panel needs of the game
 * @property {import("./puzzle.js").Puzzle} puzzle
 * @property {() => Uint8Array} marks
 * @property {(overlay: Overlay, cell?: number) => void} show
 * @property {(changes: Map<number, number | null>) => void} mark null takes a mark back
 */

const OUT_OF_TIME = "Out of time. That says nothing about your marks.";

/** @param {[string | null, number | null]} line @returns {[number, number]} */
export const lineNamed = ([axis, index]) => [axis === "row" ? 0 : 1, (index ?? 1) - 1];

export class HintPanel {
  /** @param {HintSource} hintSource @param {GameAccess} game */
  constructor(hintSource, game) {
    this.hintSource = hintSource;
    this.game = game;
    this.words = make("div", { className: "stack", ariaLive: "polite" });
    // One button leads through all the levels, so that the keyboard's focus stays on it.
    this.next = button("Hint", () => this.onNext(), { className: "primary" });
    this.onNext = () => {};
    const buttons = box(
      "row",
      this.next,
      button("Check my marks", () => this.#check()),
    );
    this.element = box("card stack", buttons, hintSource.element, this.words);
    this.reset();
  }

  /** The marks have changed, so whatever was said of them no longer holds. */
  reset() {
    this.hintSource.forget();
    this.#say([], "Hint", () => this.#hint());
  }

  /** @param {import("./dom.js").Child[]} words @param {string} label @param {() => unknown} action */
  #say(words, label, action) {
    fill(
      this.words,
      ...words.map((part) => (typeof part === "string" ? make("p", {}, part) : part)),
    );
    this.words.hidden = !words.length;
    this.next.textContent = label;
    this.onNext = action;
  }

  async #check() {
    const hint = await this.hintSource.ask(this.game.marks());
    if (!hint) return;
    if (["hint", "ambiguous", "finished"].includes(hint.verdict)) {
      this.game.show({});
      this.#say(["✓ No mistakes so far."], "Hint", () => this.#tell(hint));
    } else this.#tell(hint);
  }

  async #hint() {
    const hint = await this.hintSource.ask(this.game.marks());
    if (hint) this.#tell(hint);
  }

  /** @param {Hint} hint */
  #tell(hint) {
    const cells = this.#cells(hint.cells);
    const lines = (hint.lines ?? []).map(lineNamed);
    if (hint.verdict === "mistake" && cells.length) {
      this.game.show({ flags: { wrong: cells } }, cells[0]);
      const takeBack = () => this.game.mark(new Map(cells.map((cell) => [cell, null])));
      this.#say(
        [`${plural(cells.length, "mark")} cannot be right, shown with “!”.`],
        "Take back",
        takeBack,
      );
    } else if (hint.verdict === "hint") {
      const withinOneLine = lines.length === 1 && !hint.chain?.length;
      this.game.show(withinOneLine ? { lines } : { flags: { target: cells } }, cells[0]);
      this.#say([hint.nudge], "Why?", () => this.#explain(hint, hint.chain?.length ? 1 : 0));
    } else {
      this.game.show({ lines });
      this.#say([hint.verdict === "timeout" ? OUT_OF_TIME : hint.reason], "Hint", () =>
        this.#hint(),
      );
    }
  }

  /** @param {Hint} hint @param {number} steps how much of a trial's chain to tell @returns {void} */
  #explain(hint, steps) {
    const chain = hint.chain ?? [];
    const told = chain.slice(0, steps);
    const last = told.at(-1);
    const thisTrial = told.slice(told.findLastIndex((link) => !link.axis));
    const lines = last
      ? last.axis
        ? [lineNamed([last.axis, last.index])]
        : []
      : (hint.lines ?? []).map(lineNamed);
    const basis = this.#cells(hint.rests_on);
    const supposed = this.#colours(thisTrial.flatMap((link) => link.cells));
    this.game.show({ lines, supposed, flags: { basis } });
    const list =
      last &&
      make("ol", { className: "chain" }, ...told.map((link) => make("li", {}, link.reason)));
    if (steps < chain.length)
      return this.#say([list], "Then what?", () => this.#explain(hint, steps + 1));
    const words = [list, hint.reason, basis.length > 0 && remark("It rests on the ringed marks.")];
    this.#say(words, "Show the cells", () => {
      const colours = this.#colours(hint.cells);
      this.game.show({ lines, supposed: colours, flags: { basis, target: [...colours.keys()] } });
      this.#say(words, "Mark them", () => this.game.mark(colours));
    });
  }

  /** @param {Place[]} places */
  #cells(places = []) {
    return places.map((place) => cellAt(this.game.puzzle, place));
  }

  /** @param {Place[]} places */
  #colours(places = []) {
    const { puzzle } = this.game;
    return new Map(
      places.map((place) => [cellAt(puzzle, place), colourOf(puzzle.palette, place[2] ?? "?")]),
    );
  }
}
