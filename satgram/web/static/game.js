// Playing one puzzle.

import { Board } from "./board.js";
import { HintPanel } from "./hint-panel.js";
import { box, button, checkbox, fill, folded, make, press, remark } from "./dom.js";
import { History } from "./history.js";
import { inkButtons } from "./inks.js";
import { finishedBlocks } from "./lines.js";
import { BLANK, OPEN, cellsOf, fromNative, keyOf, lineOf, rowsOf, solves } from "./puzzle.js";
import { load, save, watch } from "./store.js";

/**
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {{name: string, puzzle: Native}} Entry
 * @typedef {Entry & {marks: string[], won: boolean, time: number}} Progress
 */

const READABLE_CELL = 15;
const MOVE = -1; // in place of an ink: dragging scrolls
const HELP = [
  "The numbers are the runs of filled cells in each line, in order. Runs of one colour have a gap between them.",
  "Click or drag to fill. Use the right button, or Cross, to cross out. Do it again to take a mark back.",
  "On a touch screen, two fingers scroll and zoom.",
  "Keys: arrows move; Space fills and X crosses, and holding either drags; digits pick an ink; + and − zoom.",
];

/** @param {Native} native @returns {Progress | undefined} */
export const progressOf = (native) => load(`play/${keyOf(native)}`);

export class Game {
  #ink = 1;
  /** @type {import("./hint-panel.js").Overlay} */ #overlay = {};
  /** @type {Map<string, boolean[]>} */ #ticks = new Map();

  /**
   * @param {Entry} entry
   * @param {import("./hint-panel.js").HintSource} hintSource
   * @param {HTMLElement | null} back a way to leave
   * @param {AbortSignal} signal
   */
  constructor(entry, hintSource, back, signal) {
    this.entry = entry;
    this.key = `play/${keyOf(entry.puzzle)}`;
    const puzzle = (this.puzzle = fromNative(entry.puzzle));
    const { given } = entry.puzzle;
    this.start = given
      ? cellsOf(given, puzzle.palette)
      : new Uint8Array(puzzle.width * puzzle.height).fill(OPEN);
    const stored = progressOf(entry.puzzle);
    this.history = new History(
      stored ? cellsOf(stored.marks, puzzle.palette) : this.start,
      () => this.#changed(),
      signal,
    );
    const onDigit = (/** @type {number} */ digit) =>
      digit < puzzle.palette.length && this.#choose(digit);
    this.board = new Board(
      { begin: (cell, crossing) => this.#stroke(cell, crossing), onDigit },
      signal,
      READABLE_CELL,
    );
    this.hintPanel = new HintPanel(hintSource, {
      puzzle,
      marks: () => this.history.state,
      show: (overlay, cell) => this.#showHint(overlay, cell),
      mark: (changes) =>
        this.history.push(
          this.history.state.map((old, cell) =>
            changes.has(cell) ? (changes.get(cell) ?? OPEN) : old,
          ),
        ),
    });
    this.letters = load("letters") ?? true;
    this.heading = make("h1");
    this.prize = make("div", { className: "card stack won", role: "status" });
    this.tools =
      puzzle.palette.length > 2
        ? inkButtons(puzzle.palette, 1, (ink) => this.#choose(ink))
        : [button("■ Fill", () => this.#choose(1))];
    this.tools.push(
      button("✕ Cross", () => this.#choose(BLANK)),
      button("Move", () => this.#choose(MOVE)),
    );
    this.element = this.#page(back);
    watch(this.key, (/** @type {Progress} */ other) => this.#adopt(other), signal);
    this.#choose(1);
    this.#refresh();
  }

  /** @param {HTMLElement | null} back */
  #page(back) {
    const { puzzle, entry } = this;
    const facts = [`${puzzle.width}×${puzzle.height}`, entry.puzzle.difficulty]
      .filter(Boolean)
      .join(" · ");
    const letters = checkbox("Show each ink's letter", this.letters, (on) => {
      save("letters", (this.letters = on));
      this.#draw(this.history.state);
    });
    const tools = box(
      "row tools",
      box("row", ...this.tools),
      box("row", ...this.history.buttons),
      box("row", ...this.board.zoomButtons),
    );
    const side = box(
      "stack",
      this.prize,
      this.hintPanel.element,
      box(
        "row",
        button("Start again", () => this.history.push(this.start)),
        puzzle.palette.length > 2 && letters,
      ),
      folded("How to play", ...HELP.map((text) => make("p", {}, text))),
      entry.puzzle.copyright &&
        remark(
          `Credit: ${[entry.puzzle.author, entry.puzzle.copyright].filter(Boolean).join("; ")}`,
        ),
    );
    const top = box("row tools", back, this.heading, remark(facts));
    return box("workbench", box("stack", top, tools, this.board.element), side);
  }

  /** @param {number} ink */
  #choose(ink) {
    this.#ink = ink;
    const last = this.tools.length - 1;
    press(this.tools, { [BLANK]: last - 1, [MOVE]: last }[ink] ?? ink - 1);
  }

  /**
   * A drag keeps to one line, and changes only cells that were like its first.
   * @param {number} first @param {boolean} crossing
   * @returns {import("./board.js").Stroke | null}
   */
  #stroke(first, crossing) {
    if (this.#ink === MOVE || solves(this.history.state, this.puzzle)) return null;
    const before = this.history.state;
    const { width } = this.puzzle;
    const wanted = crossing ? BLANK : this.#ink;
    const colour = before[first] === wanted ? OPEN : wanted;
    let marks = before;
    return {
      reach: (cell) => {
        const [across, down] = [
          (cell % width) - (first % width),
          Math.floor(cell / width) - Math.floor(first / width),
        ];
        const inRow = Math.abs(across) >= Math.abs(down);
        const length = Math.abs(inRow ? across : down) + 1;
        const step = inRow ? Math.sign(across) : Math.sign(down) * width;
        marks = before.slice();
        for (let at = first, count = 0; count < length; at += step, count++) {
          const mayChange = before[at] === before[first] || before[at] === OPEN;
          if (mayChange && this.start[at] === OPEN) marks[at] = colour;
        }
        this.#draw(marks);
        return String(length);
      },
      finish: () => marks.some((mark, cell) => mark !== before[cell]) && this.history.push(marks),
      abandon: () => this.#draw(before),
    };
  }

  /** @param {Progress} other */
  #adopt(other) {
    this.adopting = true;
    this.history.push(cellsOf(other.marks, this.puzzle.palette));
    this.adopting = false;
  }

  #changed() {
    const { state } = this.history;
    const progress = {
      ...this.entry,
      marks: rowsOf(state, this.puzzle),
      won: solves(state, this.puzzle),
      time: Date.now(),
    };
    if (!this.adopting) save(this.key, progress);
    this.#overlay = {};
    this.hintPanel.reset();
    this.#refresh();
  }

  #refresh() {
    const won = solves(this.history.state, this.puzzle);
    const { title, author } = this.entry.puzzle;
    this.heading.textContent = (won && title) || this.entry.name;
    this.prize.hidden = !won;
    this.hintPanel.element.hidden = won;
    const verdict = make(
      "p",
      { className: "verdict good" },
      title ? `Solved: ${title}` : "Solved!",
    );
    fill(this.prize, won && verdict, won && author && remark(`by ${author}`));
    this.#draw(this.history.state, won);
  }

  /** @param {import("./hint-panel.js").Overlay} overlay @param {number} [cell] */
  #showHint(overlay, cell) {
    this.#overlay = overlay;
    this.#draw(this.history.state);
    if (cell !== undefined) this.board.reveal(cell);
  }

  /** @param {Uint8Array} cells */
  #draw(cells, revealed = false) {
    const { puzzle, letters } = this;
    const ticks = (/** @type {number} */ axis, /** @type {number} */ index) => {
      const line = lineOf(cells, puzzle, axis, index);
      const key = `${axis} ${index} ${line.join()}`;
      if (this.#ticks.size > 5000) this.#ticks.clear();
      if (!this.#ticks.has(key))
        this.#ticks.set(key, finishedBlocks(puzzle.clues[axis][index] ?? [], line));
      return this.#ticks.get(key) ?? [];
    };
    this.board.show({ puzzle, cells, crosses: true, revealed, letters, ticks, ...this.#overlay });
  }
}
