// A ScanReview says how clues were read from an image, and steps through the scan's doubts.

import { confirmed, linesWith, withoutDoubt } from "../model/clue-set.js";
import { isUnconfirmed, markCount } from "../model/puzzle.js";
import { inStudioWords } from "../ui/api.js";
import { box, button, capitalised, fill, make, plural, remark } from "../ui/dom.js";

/** @typedef {import("../model/clue-set.js").Line} Line */

/** @type {Record<string, string>} */
const HEADLINES = {
  sure: "✓ Read from the image",
  corrected: "Read, with corrections to check",
  doubtful: "Read, but in doubt",
};

const SLIP = "That is a slip, or a misreading of the image. In Play, “Check my marks” shows where.";

/** @param {number} count */
const marksRead = (count) =>
  `The grid shows ${plural(count, "mark")} from the image. Go on, or correct any, in Play.`;

export class ScanReview {
  /** @type {Line[]} */ doubts = [];

  /**
   * @param {import("../storage/documents.js").Work<import("../model/clue-set.js").ClueSet>} work
   * @param {{current: () => Line, focus: (line: Line) => void}} editor
   */
  constructor(work, editor) {
    this.work = work;
    this.editor = editor;
    this.words = box("stack tight");
    this.next = button("Next doubt", () => this.#goToNext(), { className: "primary" });
    this.accept = button("It is right", () => this.#acceptCurrent());
    this.confirm = button("I have checked these clues", () => work.edit(confirmed));
    this.buttons = box("row", this.next, this.accept, this.confirm);
  }

  /** @param {boolean} isUnique @param {number} wrongMarks */
  show(isUnique, wrongMarks) {
    const set = this.work.value;
    const { reading = "" } = set.puzzle;
    // The doubts were about clues that had no solution, or that the solver had changed.
    const isMended = Boolean(set.edited) && isUnique;
    this.doubts = isMended ? [] : linesWith(set, "doubt");
    const isOpen = isUnconfirmed(set.puzzle);
    const marks = markCount(set.puzzle);
    const headline = isMended && isOpen ? "Mended. Compare it with the image." : HEADLINES[reading];
    const count = this.doubts.length ? ` · ${plural(this.doubts.length, "doubt")}` : "";
    const isWell = !wrongMarks && (!isOpen || isMended);
    const heading = wrongMarks ? `⚠ ${plural(wrongMarks, "mark")} cannot be right` : headline;
    fill(
      this.words,
      heading && make("h2", { className: isWell ? "good" : "bad" }, heading + count),
      wrongMarks > 0 && remark(SLIP),
      set.remark && remark(`${capitalised(inStudioWords(set.remark))}.`),
      marks > 0 && remark(marksRead(marks)),
    );
    this.next.hidden = this.accept.hidden = !this.doubts.length;
    this.confirm.hidden = !isOpen || this.doubts.length > 0;
    this.buttons.hidden = !isOpen && !this.doubts.length;
    this.words.hidden = !this.words.firstChild;
  }

  #goToNext() {
    const [axis, index] = this.editor.current();
    const isLater = (/** @type {Line} */ line) =>
      line[0] > axis || (line[0] === axis && line[1] > index);
    const line = this.doubts.find(isLater) ?? this.doubts[0];
    if (line) this.editor.focus(line);
  }

  /**
   * Accept the current line if it is in doubt, and go to the next doubt. A line must be current to
   * be accepted, so that none is accepted unseen.
   */
  #acceptCurrent() {
    const line = this.editor.current();
    if (this.doubts.map(String).includes(String(line)))
      this.work.edit((set) => withoutDoubt(set, line));
    this.#goToNext();
    if (!this.doubts.length) this.confirm.focus();
  }
}
