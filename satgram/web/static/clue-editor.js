// The clues as fields to edit, with the totals that must agree.

import { box, button, fill, make } from "./dom.js";
import { clueText, parseClue } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

const NOUNS = ["Row", "Column"];

/** @param {import("./scan-review.js").Doubt} doubt */
const noteOn = ({ read, clue }) =>
  String(read) === String(clue) ? "⚠ Check this one" : `⚠ First read as ${read.join(" ") || 0}`;

export class ClueEditor {
  /** @type {HTMLInputElement[][]} */ #inputs = [[], []];
  /** @type {Puzzle["palette"]} */ #palette = [];

  /** @param {(puzzle: Puzzle | null) => void} onEdit null while some field holds no clue */
  constructor(onEdit) {
    this.onEdit = onEdit;
    this.lists = NOUNS.map(() => make("ol"));
    this.totals = NOUNS.map(() => make("h2"));
    const halves = NOUNS.map((noun, axis) => {
      const add = button("+", () => this.#resize(axis, 1), {
        ariaLabel: `Add a ${noun.toLowerCase()}`,
      });
      const remove = button("−", () => this.#resize(axis, -1), {
        ariaLabel: `Remove the last ${noun.toLowerCase()}`,
      });
      return box("stack", this.totals[axis], this.lists[axis], box("row", add, remove));
    });
    this.element = box("card clues", ...halves);
  }

  /** Fields that already mean the same are left as they were typed. @param {Puzzle} puzzle */
  show({ clues, palette }) {
    this.#palette = palette;
    clues.forEach((axisClues, axis) => {
      if (axisClues.length !== this.#inputs[axis].length) {
        this.#inputs[axis] = axisClues.map((_, index) => this.#input(axis, index));
        fill(this.lists[axis], ...this.#inputs[axis].map((input) => make("li", {}, input)));
      }
      axisClues.forEach((clue, index) => {
        const input = this.#inputs[axis][index];
        const same = JSON.stringify(parseClue(input.value, palette)) === JSON.stringify(clue);
        if (!same || input !== document.activeElement) input.value = clueText(clue, palette);
        input.ariaInvalid = "false";
      });
    });
    const sums = clues.map((axis) =>
      axis.flatMap((clue) => clue ?? []).reduce((sum, { length }) => sum + length, 0),
    );
    const differ = sums[0] !== sums[1] && !clues.flat().includes(null);
    this.totals.forEach((total, axis) => {
      total.textContent = `${NOUNS[axis]}s: Σ ${sums[axis]}${differ ? " ≠" : ""}`;
      total.className = differ ? "bad" : "";
    });
  }

  /**
   * Puts each clue's crop before its field, and marks the doubts.
   * @param {string[][] | undefined} crops @param {import("./scan-review.js").Doubt[]} doubts
   */
  showCrops(crops, doubts) {
    this.element.classList.toggle("with-crops", Boolean(crops));
    this.#inputs.forEach((inputs, axis) =>
      inputs.forEach((input, index) => {
        const item = /** @type {HTMLElement} */ (input.parentElement);
        const name = `${NOUNS[axis]} ${index + 1}`;
        const src = crops?.[axis][index];
        const doubt = doubts.find((one) => `${one.axis} ${one.index}` === name.toLowerCase());
        for (const added of item.querySelectorAll("img, small")) added.remove();
        if (src) input.before(make("img", { src, alt: `${name} in the image` }));
        if (doubt) input.after(make("small", {}, noteOn(doubt)));
        item.classList.toggle("doubted", Boolean(doubt));
      }),
    );
  }

  /** @param {[number, number][]} lines (axis, index) */
  markConflict(lines) {
    for (const input of this.#inputs.flat()) input.className = "";
    for (const [axis, index] of lines) this.#inputs[axis][index].className = "conflict";
  }

  /** @param {number} axis @param {number} index */
  focus(axis, index) {
    // After the click that asked for it, which would take the focus back.
    setTimeout(() => {
      this.#inputs[axis][index]?.focus();
      this.#inputs[axis][index]?.select();
    });
  }

  /** @param {number} axis @param {number} index */
  #input(axis, index) {
    const input = make("input", {
      ariaLabel: `${NOUNS[axis]} ${index + 1}`,
      autocomplete: "off",
      spellcheck: false,
    });
    input.oninput = () => this.onEdit(this.#read());
    input.onkeydown = ({ key }) => {
      const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[key];
      if (step) this.focus(axis, index + step);
    };
    return input;
  }

  /** @returns {Puzzle | null} */
  #read() {
    let readable = true;
    const clues = this.#inputs.map((inputs) =>
      inputs.map((input) => {
        const clue = parseClue(input.value, this.#palette);
        input.ariaInvalid = String(clue === undefined);
        readable &&= clue !== undefined;
        return clue ?? null;
      }),
    );
    return readable
      ? { width: clues[1].length, height: clues[0].length, palette: this.#palette, clues }
      : null;
  }

  /** @param {number} axis @param {number} change */
  #resize(axis, change) {
    const puzzle = this.#read();
    if (!puzzle || puzzle.clues[axis].length + change < 1) return;
    if (change > 0) puzzle.clues[axis].push([]);
    else puzzle.clues[axis].pop();
    this.onEdit({ ...puzzle, width: puzzle.clues[1].length, height: puzzle.clues[0].length });
  }
}
