// Solve saves a puzzle's goal only while the picture is shown, so that a file spoils nothing.

import { lineName, linesWith } from "../model/clue-set.js";
import { same } from "../storage/documents.js";
import { box, checkbox, make } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { saver } from "../ui/saving.js";

const PICTURE_FORMATS = ["pbm", "grid"]; // These formats hold no clues.
const LEFT_OUT = "The goal is left out while the picture is hidden.";
const REPLACED =
  "The goal that was opened does not fit these clues, so the picture that is shown is saved in its place.";

export class ClueSaver {
  #keepsGoal = false;

  /**
   * Make the controls that save a set of clues. `suffixes` maps each format to its suffix.
   * @param {import("../storage/documents.js").Work<import("../model/clue-set.js").ClueSet>} work
   * @param {Record<string, string>} suffixes
   * @param {() => {solution?: string[], showsPicture: boolean}} shown @param {AbortSignal} signal
   */
  constructor(work, suffixes, shown, signal) {
    this.work = work;
    this.shown = shown;
    const { element, saveAs } = saver(suffixes, (format) => this.#puzzleFor(format), signal);
    this.saveAs = saveAs;
    this.aboutGoal = make("p", { className: "caution", ariaLive: "polite" });
    // A puzzle with no solution has no picture to show, and its goal can be saved only in this way.
    this.goalKeeper = checkbox("Save the goal without showing it", false, (on) => {
      this.#keepsGoal = on;
      this.show();
    });
    this.element = box("stack", element, this.goalKeeper, this.aboutGoal);
  }

  /** Show what saving would do to the puzzle's own goal. */
  show() {
    const { goal } = this.work.value.puzzle;
    const { showsPicture } = this.shown();
    this.goalKeeper.hidden = !goal || showsPicture;
    this.aboutGoal.hidden = !goal || same(goal, this.#goalToSave());
    this.aboutGoal.textContent = showsPicture ? REPLACED : LEFT_OUT;
  }

  #goalToSave() {
    const { solution, showsPicture } = this.shown();
    if (showsPicture) return solution;
    return this.#keepsGoal ? this.work.value.puzzle.goal : undefined;
  }

  /**
   * Return the puzzle to save in a format, or null after saying why nothing can be saved.
   * @param {string} format
   */
  #puzzleFor(format) {
    const { puzzle } = this.work.value;
    const [unfinished] = linesWith(this.work.value, "typed");
    const { solution } = this.shown();
    if (unfinished)
      notify(`${lineName(puzzle, unfinished)} is not a clue yet, so nothing was saved.`);
    else if (!PICTURE_FORMATS.includes(format)) return { ...puzzle, goal: this.#goalToSave() };
    else if (solution) return { ...puzzle, goal: solution };
    else notify(`The ${format} format holds only a picture, and no solution is known.`);
    return null;
  }
}
