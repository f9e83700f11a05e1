// A HintPanel tells a hint a little at a time: where to look, why, and only then the cells.

import { OPEN, colourOf } from "../model/palette.js";
import { cellAt } from "../model/puzzle.js";
import { box, button, fill, make, plural, remark } from "../ui/dom.js";
import { announcingMore } from "../ui/overflow.js";

/**
 * @typedef {import("../model/puzzle.js").Place} Place
 * @typedef {object} Link
 * @property {string | null} axis
 * @property {number | null} index
 * @property {Place[]} cells
 * @property {string} reason
 * @property {Place[]} [cannot]
 * @property {boolean} [breaks]
 * @typedef {object} Hint
 * @property {string} verdict
 * @property {string} [reason]
 * @property {string} [nudge]
 * @property {Place[]} [cells]
 * @property {[string, number][]} [lines]
 * @property {Place[]} [rests_on]
 * @property {Link[]} [chain]
 * @property {string} [technique]
 * @property {boolean} [unchecked] The marks were checked only against single lines.
 * @typedef {object} HintSource
 * @property {(marks: Uint8Array, near?: number) => Promise<Hint | null>} ask
 *   It returns a hint, or null if the request was cancelled or failed.
 * @property {() => void} forget It drops the answer that is on its way.
 * @typedef {Pick<import("../board/paint.js").Scene, "flags" | "supposed" | "steps" | "lines">} Overlay
 * @typedef {object} GameAccess A GameAccess gives the panel what it needs of the game.
 * @property {import("../model/puzzle.js").Puzzle} puzzle
 * @property {() => Uint8Array} marks
 * @property {() => number | undefined} lastMarked
 * @property {(cell: number) => boolean} wasScanned
 * @property {(overlay: Overlay, cell?: number) => void} show
 * @property {(changes: Map<number, number>) => void} mark
 */

const OUT_OF_TIME = "Out of time. That says nothing about your marks.";
const UNCHECKED =
  "No single line is broken, but this page cannot tell whether your marks lead to a solution.";
const SLIP_OR_MISREADING = "Either a slip of yours, or a misreading of the image.";
const NAMED_CELLS = 3;

/**
 * Divide a chain into its cases, each of which begins with a supposition.
 * @param {Link[]} links
 */
function casesOf(links) {
  const starts = [...links.keys()].filter((at) => at === 0 || !links[at].axis);
  return starts.map((start, at) => links.slice(start, starts[at + 1]));
}

export class HintPanel {
  #isTelling = false;
  /**
   * The hint on show was given for these marks, and decides these cells.
   * @type {{marks: Uint8Array, colours: Map<number, number>} | null}
   */
  #shown = null;
  /** @type {() => void} */ #onNext = () => {};

  /** @param {HintSource} hintSource @param {GameAccess} game */
  constructor(hintSource, game) {
    this.hintSource = hintSource;
    this.game = game;
    this.words = announcingMore(make("div", { className: "words", ariaLive: "polite" }));
    // One button leads through all the levels, so that the keyboard's focus stays on it.
    this.next = button("", () => this.#onNext());
    const closer = button("✕", () => this.#close(), {
      className: "hint-closer",
      ariaLabel: "Dismiss",
    });
    this.element = box("message hint", this.words, box("hint-buttons", closer, this.next));
    this.#rest();
  }

  /**
   * Take note of the marks after a change. A hint stays for as long as the player only adds marks
   * that agree with it, and some of its cells are still open.
   * @param {Uint8Array} marks
   */
  follow(marks) {
    const { marks: before, colours } = this.#shown ?? { colours: new Map() };
    const isKept = before?.every((mark, cell) => mark === OPEN || mark === marks[cell]);
    const agrees = [...colours].every(([cell, colour]) => [OPEN, colour].includes(marks[cell]));
    const isUnfinished = [...colours.keys()].some((cell) => marks[cell] === OPEN);
    if (!(isKept && agrees && isUnfinished)) this.#close();
  }

  /** Drop the hint that is shown or on its way. */
  #close() {
    this.hintSource.forget();
    this.#rest();
    this.game.show({});
  }

  #rest() {
    this.#shown = null;
    this.#say([remark("Stuck? Hint says where to look, and then why.")]);
    this.element.classList.remove("open", "long");
  }

  /** Begin a hint, or tell more of the one that is shown. */
  advance() {
    if (this.#isTelling) this.#onNext();
    else this.#hint();
  }

  /**
   * Show some words, and a button for the action that follows. By default the button checks the
   * marks.
   * @param {import("../ui/dom.js").Child[]} words @param {string} [label]
   * @param {() => unknown} [action]
   */
  #say(words, label = "Check my marks", action) {
    fill(
      this.words,
      ...words.map((part) => (part && typeof part === "string" ? make("p", {}, part) : part)),
    );
    this.element.classList.add("open");
    this.#isTelling = Boolean(action);
    this.#onNext = action ?? (() => this.check());
    Object.assign(this.next, { textContent: label, className: action ? "primary" : "" });
    // A chain is told from its start, so what is newest comes last: a step, or the conclusion.
    const newest = this.words.querySelector("ol + p") ?? this.words.querySelector("li:last-child");
    const topOf = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
    this.words.scrollTop = 0;
    if (newest) this.words.scrollTop = topOf(newest) - topOf(this.words);
  }

  /** Say whether the marks so far hold a mistake. */
  async check() {
    const hint = await this.hintSource.ask(this.game.marks());
    if (!hint) return;
    if (hint.unchecked || ["hint", "ambiguous", "finished"].includes(hint.verdict)) {
      this.#rest();
      this.game.show({});
      this.#say([hint.unchecked ? UNCHECKED : "✓ No mistakes so far."]);
    } else this.#tell(hint);
  }

  async #hint() {
    const hint = await this.hintSource.ask(this.game.marks(), this.game.lastMarked());
    if (hint) this.#tell(hint);
  }

  /**
   * Show the first level of a hint: the mistakes, the line to look at, or why there is no hint.
   * @param {Hint} hint
   */
  #tell(hint) {
    const cells = this.#cells(hint.cells);
    const lines = this.#lines(hint.lines);
    this.#rest();
    if (hint.verdict === "mistake" && cells.length) {
      this.game.show({ flags: { wrong: cells } }, cells[0]);
      const takeBack = () => this.game.mark(new Map(cells.map((cell) => [cell, OPEN])));
      const named = cells
        .slice(0, NAMED_CELLS)
        .map((cell) => this.game.puzzle.geometry.cellName(cell));
      const rest = cells.length > NAMED_CELLS ? "; and the others with “!”" : "";
      this.#say(
        [
          `${plural(cells.length, "mark")} cannot be right: ${named.join("; ")}${rest}.`,
          cells.some(this.game.wasScanned) && remark(SLIP_OR_MISREADING),
        ],
        "Take back",
        takeBack,
      );
    } else if (hint.verdict === "hint") {
      this.#shown = { marks: this.game.marks(), colours: this.#colours(hint.cells) };
      // A nudge shows only the line that it names, and gives away no cell.
      this.game.show({ lines: lines.slice(0, 1) }, this.#middleOf(lines[0]));
      this.#say([hint.nudge, hint.unchecked && remark("If your marks are right.")], "Why?", () =>
        this.#explain(hint, 1),
      );
    } else {
      this.game.show({ lines });
      this.#say([hint.verdict === "timeout" ? OUT_OF_TIME : hint.reason]);
    }
  }

  /**
   * Show the given number of a hint's steps. One more than it has also shows the conclusion, so the
   * last step, in which a line breaks, is seen on its own first.
   * @param {Hint} hint @param {number} steps @returns {void}
   */
  #explain(hint, steps) {
    const chain = hint.chain ?? [];
    // Edge logic may have many short cases, so each of them is told at once.
    while (hint.technique === "edge" && chain[steps]?.axis) steps++;
    const cases = casesOf(chain.slice(0, steps));
    const thisTrial = cases.at(-1) ?? [];
    const last = thisTrial.at(-1);
    const lineOfLast = last?.axis ? this.#lines([[last.axis, last.index]]) : [];
    const lines = last ? lineOfLast : this.#lines(hint.lines);
    const basis = this.#cells(hint.rests_on);
    const supposed = this.#colours(thisTrial.flatMap((link) => link.cells));
    const focus =
      this.#cells(thisTrial.flatMap((link) => link.cells)).at(-1) ?? this.#middleOf(lineOfLast[0]);
    this.element.classList.add("long");
    const numbers = new Map(
      thisTrial.flatMap(({ cells, cannot = [] }, at) =>
        this.#cells([...cannot, ...cells]).map((cell) => [cell, at + 1]),
      ),
    );
    this.game.show({ lines, supposed, steps: numbers, flags: { basis } }, focus);
    const items = cases.flatMap((links) =>
      links.map(({ reason, breaks }, at) =>
        make("li", { value: at + 1, className: breaks ? "bad" : "" }, reason),
      ),
    );
    const list = last && make("ol", { className: "chain" }, ...items);
    if (steps <= chain.length) {
      const label = steps < chain.length ? "Then what?" : "And so?";
      return this.#say([list], label, () => this.#explain(hint, steps + 1));
    }
    const words = [list, hint.reason, basis.length > 0 && remark("It rests on the ringed marks.")];
    this.#say(words, "Show the cells", () => {
      const colours = this.#colours(hint.cells);
      const flags = { basis, target: [...colours.keys()] };
      const all = this.#lines(hint.lines);
      this.game.show({ lines: all, supposed: colours, flags }, flags.target[0]);
      this.#say(words, "Mark them", () => this.game.mark(colours));
    });
  }

  /** @param {[number, number]} [line] */
  #middleOf(line) {
    if (!line) return undefined;
    const cells = this.game.puzzle.geometry.lines[line[0]][line[1]];
    return cells[Math.floor(cells.length / 2)];
  }

  /** @param {[string | null, number | null][]} names */
  #lines(names = []) {
    return names.map((name) => this.game.puzzle.geometry.lineNamed(name));
  }

  /** @param {Place[]} places */
  #cells(places = []) {
    return places.map((place) => cellAt(this.game.puzzle, place));
  }

  /** @param {Place[]} places */
  #colours(places = []) {
    const { puzzle } = this.game;
    const colours = places.map((place) => colourOf(puzzle.palette, String(place.at(-1))));
    return new Map(this.#cells(places).map((cell, at) => [cell, colours[at]]));
  }
}
