// The verdict on a puzzle that is being edited. It is withdrawn the moment the puzzle changes.

import { Asker } from "./api.js";
import { box, button, capitalised, fill, make, plural, remark } from "./dom.js";

/**
 * @typedef {import("./puzzle.js").Place} Place
 * @typedef {{verdict: string, stalled?: Place[], varying?: Place[], solution?: string[]}} Findings
 */

const [QUICK, LONG] = [3, 90]; // seconds

export class Verdict {
  /** @param {(findings: Findings) => void} onFindings @param {AbortSignal} signal */
  constructor(onFindings, signal) {
    this.onFindings = onFindings;
    this.asker = new Asker(signal, (message) => this.#failed(message));
    this.headline = make("p", { className: "verdict", role: "status" });
    this.details = box("stack");
    this.element = box("stack", this.headline, this.details, this.asker.element);
    this.again = () => {};
  }

  /** @param {string} headline @param {string} [detail] */
  withdraw(headline, detail) {
    this.asker.forget();
    this.#say(headline, "", detail && remark(detail));
  }

  /** @param {import("./puzzle.js").Native} puzzle */
  async judge(puzzle, seconds = QUICK) {
    this.again = () => this.judge(puzzle, LONG);
    this.withdraw("Checking…");
    const found = await this.asker.ask("assess", { puzzle, seconds });
    if (!found) return;
    const stalls =
      found.stalled?.length > 0 &&
      remark(`Line logic stalls with ${plural(found.stalled.length, "cell")} open.`);
    if (found.verdict === "unique") {
      this.#say(
        `✓ Unique · ${found.difficulty}`,
        "good",
        stalls || remark(`No guessing needed. Effort ${found.effort}.`),
      );
    } else if (found.verdict === "multiple") this.#say("Several solutions", "bad", stalls);
    else if (found.verdict === "none" && puzzle.reading === "doubtful")
      this.#say("Probably misread", "bad", remark("Mend the clues that differ from the image."));
    else if (found.verdict === "none")
      this.#say("✕ No solution", "bad", remark(`${capitalised(found.message)}.`));
    else
      this.#say(
        "Not known yet",
        "",
        remark("Time ran out, which says nothing about the puzzle."),
        this.#longer(),
      );
    this.onFindings(found);
    if (found.verdict === "multiple") await this.#findWhere(puzzle, found, seconds);
  }

  /** @param {import("./puzzle.js").Native} puzzle @param {Findings} found @param {number} seconds */
  async #findWhere(puzzle, found, seconds) {
    const where = await this.asker.ask("where", { puzzle, seconds });
    if (!where) return;
    const { varying = [], verdict } = where;
    const complete = verdict !== "timeout";
    this.details.prepend(
      remark(`They differ in ${complete ? "" : "at least "}${plural(varying.length, "cell")}.`),
    );
    if (!complete) this.details.append(this.#longer());
    this.onFindings({ ...found, varying });
  }

  /** @param {string} message */
  #failed(message) {
    const known = this.headline.textContent !== "Checking…";
    if (known) this.details.append(remark(message), this.#longer());
    else this.#say("Not checked", "", remark(message), this.#longer());
  }

  #longer() {
    return box(
      "row",
      button("Keep looking", () => this.again()),
    );
  }

  /** @param {string} headline @param {string} tone @param {...import("./dom.js").Child} details */
  #say(headline, tone, ...details) {
    this.headline.textContent = headline;
    this.headline.className = `verdict ${tone}`;
    fill(this.details, ...details);
  }
}
