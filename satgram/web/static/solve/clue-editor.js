// A ClueEditor shows the clues as fields to edit, each beside its crop if it was scanned.

import { blocksIn, totalLength } from "../model/clue-kind.js";
import { lineName, withLine, withText } from "../model/clue-set.js";
import { contrasting } from "../model/colours.js";
import { hasTriangles } from "../model/palette.js";
import { clueText, fromNative, geometryOf, parseClue } from "../model/puzzle.js";
import { same } from "../storage/documents.js";
import { box, button, capitalised, fill, make, remark, showIn } from "../ui/dom.js";

/**
 * @typedef {import("../model/clue-set.js").ClueSet} ClueSet
 * @typedef {import("../model/clue-set.js").Line} Line
 * @typedef {{item: HTMLElement, crop: HTMLImageElement, field: HTMLTextAreaElement, note: HTMLElement}} Row
 */

/** @type {Record<string, number>} */
const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

export class ClueEditor {
  /** @type {Row[][]} */ #rows;
  /** @type {Line} */ current = [0, 0];
  wasEntered = false;

  /** @param {import("../storage/documents.js").Work<ClueSet>} work @param {string[][] | undefined} crops */
  constructor(work, crops) {
    this.work = work;
    this.crops = crops;
    const { shortNames, isRectangle, isSolid, name } = geometryOf(work.value.puzzle);
    this.#rows = shortNames.map(() => []);
    this.lists = shortNames.map(() => make("ol"));
    this.totals = shortNames.map(() => make("h2"));
    this.currentName = make("b");
    const families = shortNames.map((_, axis) =>
      box("stack tight", this.totals[axis], this.lists[axis]),
    );
    const changes = [
      button("Insert before", () => this.#change(0, "insert")),
      button("Insert after", () => this.#change(1, "insert")),
      button("Remove", () => this.#change(0, "remove")),
    ];
    const refusal = remark(`${capitalised(name)} cannot gain or lose lines.`);
    this.inks = box("clue-inks");
    const changing = isRectangle ? changes : [refusal];
    const actions = box("line-actions", this.currentName, this.inks, ...changing);
    this.element = box(
      isSolid ? "card clues solid" : "card clues",
      box(crops ? "lists with-crops" : "lists", ...families),
      actions,
    );
  }

  /** @param {{doubts: Line[], conflict: Line[]}} marked */
  show({ doubts, conflict }) {
    const { puzzle, notes } = this.work.value;
    const read = fromNative(puzzle);
    const { clues } = read;
    const [doubted, conflicting] = [doubts, conflict].map((lines) => new Set(lines.map(String)));
    clues.forEach((ofAxis, axis) => {
      this.#resize(axis, ofAxis.length);
      ofAxis.forEach((clue, index) => {
        const { item, crop, field, note } = this.#rows[axis][index];
        const { typed, doubt = "", crop: place } = notes[axis][index];
        // The field in use stays as it was typed, for as long as its text means the same clue.
        const isAsTyped =
          field === document.activeElement && same(parseClue(field.value, axis, read), clue);
        if (typed || !isAsTyped) showIn(field, typed ?? clueText(clue, read));
        field.setAttribute("aria-invalid", String(Boolean(typed)));
        field.parentElement?.setAttribute("data-text", field.value);
        const isDoubted = doubted.has(`${axis},${index}`);
        note.textContent = isDoubted ? `⚠ ${doubt}` : "";
        item.classList.toggle("doubted", isDoubted);
        item.classList.toggle("conflict", conflicting.has(`${axis},${index}`));
        const source = place === undefined ? undefined : this.crops?.[axis][place];
        crop.hidden = !source;
        if (source && crop.src !== source) crop.src = source;
      });
    });
    this.#showTotals(read);
    const [axis, index] = this.current;
    this.#setCurrent([axis, Math.min(index, clues[axis].length - 1)]);
  }

  /** @param {Line} line */
  focus([axis, index]) {
    const row = this.#rows[axis][index];
    row?.field.focus({ preventScroll: true });
    row?.field.select();
    row?.item.scrollIntoView({ block: "center" });
  }

  /** @param {import("../model/puzzle.js").Puzzle} puzzle */
  #showTotals({ clues, kind, geometry }) {
    const sums = clues.map((ofAxis) => totalLength(blocksIn(ofAxis)));
    const differ = kind.hasTotals && new Set(sums).size > 1 && !clues.flat().includes(null);
    this.totals.forEach((total, axis) => {
      const name = geometry.shortNames[axis].replace(/\w+/, "$&s");
      total.textContent = kind.hasTotals ? `${name}: Σ ${sums[axis]}${differ ? " ≠" : ""}` : name;
      total.className = differ ? "bad" : "";
    });
  }

  /** @param {Line} line */
  #setCurrent(line) {
    this.#rows[this.current[0]][this.current[1]]?.item.classList.remove("current");
    this.#rows[line[0]][line[1]].item.classList.add("current");
    this.current = line;
    this.currentName.textContent = lineName(this.work.value.puzzle, line);
    this.#showInks();
  }

  /** Offer each number of the current clue on its ink, as a button that gives it the next ink. */
  #showInks() {
    const puzzle = fromNative(this.work.value.puzzle);
    const [line, { palette }] = [this.current, puzzle];
    const clue = (palette.length > 2 && puzzle.clues[line[0]][line[1]]) || [];
    const focused = [...this.inks.children].findIndex((one) => one === document.activeElement);
    const buttons = clue.map((block, at) => {
      const next = clue.with(at, { ...block, ink: (block.ink % (palette.length - 1)) + 1 });
      const change = () => this.work.edit((set) => withText(set, line, clueText(next, puzzle)));
      const text = clueText([block], puzzle);
      const chip = button(text, change, { title: `Give the ${text} the next ink` });
      const { rgb } = palette[block.ink];
      Object.assign(chip.style, { background: rgb, color: contrasting(rgb) });
      return chip;
    });
    fill(this.inks, ...(hasTriangles(palette) ? [] : buttons));
    buttons[focused]?.focus();
  }

  /**
   * Insert or remove a line at an offset from the current line.
   * @param {number} offset @param {"insert" | "remove"} action
   */
  #change(offset, action) {
    const [axis, index] = this.current;
    this.work.edit((set) => withLine(set, [axis, index + offset], action));
    this.focus([axis, Math.min(index + offset, this.#rows[axis].length - 1)]);
  }

  /** @param {number} axis @param {number} length */
  #resize(axis, length) {
    if (length === this.#rows[axis].length) return;
    this.#rows[axis] = Array.from({ length }, (_, index) => this.#row([axis, index]));
    fill(this.lists[axis], ...this.#rows[axis].map(({ item }) => item));
  }

  /**
   * Return the elements that edit a line's clue. The field is a text area, so that a long clue
   * wraps.
   * @param {Line} line @returns {Row}
   */
  #row(line) {
    const name = lineName(this.work.value.puzzle, line);
    const field = make("textarea", {
      ariaLabel: name,
      rows: 1,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
    });
    field.oninput = () => this.work.edit((set) => withText(set, line, field.value), name);
    field.onfocus = () => {
      this.wasEntered = true;
      this.#setCurrent(line);
    };
    field.onkeydown = (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      this.focus([line[0], line[1] + STEPS[event.key]]);
    };
    const [crop, note] = [make("img", { alt: `${name} in the image` }), make("small")];
    const item = make("li", {}, crop, box("growing", field), note);
    item.dataset.number = geometryOf(this.work.value.puzzle).lineNumber(line);
    return { item, crop, field, note };
  }
}
