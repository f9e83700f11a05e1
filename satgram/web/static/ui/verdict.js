// This module shows the verdict on a puzzle that is being edited. A verdict belongs to one state of
// the puzzle, and is withdrawn when that changes.

import { lookalikes } from "../model/colours.js";
import { fromNative, isUnconfirmed } from "../model/puzzle.js";
import { Asker } from "./api.js";
import { box, button, capitalised, fill, make, plural, remark } from "./dom.js";

/**
 * @typedef {import("../model/puzzle.js").Place} Place
 * @typedef {import("../model/puzzle.js").Native} Native
 * @typedef {{verdict: string, stalled?: Place[], varying?: Place[], solution?: string[]}} Findings
 */

const [QUICK_SECONDS, LONG_SECONDS] = [3, 90];
const CHECKING = "Checking…";
const OUT_OF_TIME = "Time ran out, which says nothing about the puzzle.";
const ONLY_IF_TOLD_APART = "It has one solution only for someone who can tell them apart.";
/** A verdict on an unconfirmed reading is no verdict on the puzzle in the image. @type {Record<string, string>} */
const IF_UNCONFIRMED = {
  unique: "One solution, unconfirmed",
  multiple: "Several solutions, unconfirmed",
  none: "Misread, or misprinted",
};

export class VerdictPanel {
  /** @type {Native | null} */ #unanswered = null;

  /** @param {(findings: Findings) => void} onFindings @param {AbortSignal} signal */
  constructor(onFindings, signal) {
    this.onFindings = onFindings;
    this.asker = new Asker(signal, (message) => this.#failed(message));
    this.headline = make("p", { className: "verdict", role: "status", tabIndex: -1 });
    this.details = box("stack tight");
    this.element = box("stack tight", this.headline, this.details);
    addEventListener("serverback", () => this.#askAgain(QUICK_SECONDS), { signal });
  }

  /**
   * Drop the verdict and any check that is under way, and show a headline in their place.
   * @param {string} headline @param {string} [detail]
   */
  withdraw(headline = CHECKING, detail) {
    this.asker.forget();
    this.#unanswered = null;
    this.#say(headline, "", detail && remark(detail));
  }

  /**
   * Have the server check a puzzle, and show its verdict and where any solutions differ.
   * @param {Native} puzzle
   */
  async judge(puzzle, seconds = QUICK_SECONDS) {
    this.withdraw();
    this.#unanswered = puzzle;
    const found = await this.asker.ask("Checking", "assess", { puzzle, seconds });
    if (!found) return;
    this.#tell(puzzle, found);
    this.onFindings(found);
    if (found.verdict === "multiple") await this.#findWhere(puzzle, found, seconds);
    else if (found.verdict !== "timeout") this.#unanswered = null;
  }

  /** @param {Native} puzzle @param {any} found */
  #tell(puzzle, { verdict, difficulty, effort, stalled = [], message }) {
    const stalls =
      stalled.length > 0 &&
      remark(`Line logic stalls with ${plural(stalled.length, "cell")} open.`);
    const alike = lookalikes(fromNative(puzzle));
    if (isUnconfirmed(puzzle) && verdict in IF_UNCONFIRMED)
      this.#say(IF_UNCONFIRMED[verdict], "bad");
    else if (verdict === "unique" && alike) this.#say(alike, "bad", remark(ONLY_IF_TOLD_APART));
    else if (verdict === "unique") {
      const detail = stalls || remark(`No guessing needed. Effort ${effort}.`);
      this.#say(`✓ Unique · ${difficulty}`, "good", detail);
    } else if (verdict === "multiple") this.#say("Several solutions", "bad", stalls);
    else if (verdict === "none")
      this.#say("✕ No solution", "bad", remark(`${capitalised(message)}.`));
    else this.#say("Not known yet", "", remark(OUT_OF_TIME), this.#longer());
  }

  /**
   * Ask the server in which cells a puzzle's solutions differ, and add that to the findings.
   * @param {Native} puzzle @param {Findings} found @param {number} seconds
   */
  async #findWhere(puzzle, found, seconds) {
    const fields = { puzzle, seconds };
    const where = await this.asker.ask("Finding where solutions differ", "where", fields);
    if (!where) return;
    const { varying = [], verdict } = where;
    const isComplete = verdict !== "timeout";
    this.details.prepend(
      remark(`They differ in ${isComplete ? "" : "at least "}${plural(varying.length, "cell")}.`),
    );
    if (isComplete) this.#unanswered = null;
    else this.details.append(this.#longer());
    this.onFindings({ ...found, varying });
  }

  /** @param {string} message */
  #failed(message) {
    if (this.headline.textContent !== CHECKING)
      this.details.append(remark(message), this.#longer());
    else this.#say("Not checked", "", message && remark(message), this.#longer());
  }

  /** @param {number} seconds */
  #askAgain(seconds) {
    if (this.#unanswered) this.judge(this.#unanswered, seconds);
  }

  #longer() {
    const keepLooking = () => {
      this.headline.focus();
      this.#askAgain(LONG_SECONDS);
    };
    return box("row", button("Keep looking", keepLooking));
  }

  /** @param {string} headline @param {string} tone @param {...import("./dom.js").Child} details */
  #say(headline, tone, ...details) {
    this.headline.textContent = headline;
    this.headline.className = `verdict ${tone}`;
    fill(this.details, ...details);
  }
}
