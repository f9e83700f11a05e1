// An Importer begins a draft from a file. It traces an image, and opens a puzzle as it is.

import { clueSetOf } from "../model/clue-set.js";
import { draftOf, whyUndrawable } from "../model/draft.js";
import { createDocument, same } from "../storage/documents.js";
import { Asker, inStudioWords } from "../ui/api.js";
import { encodedUnlessBackup } from "../ui/backup-dialog.js";
import { box, checkbox, fill, labelled, make, remark } from "../ui/dom.js";
import { fileButton, receiveFiles } from "../ui/files.js";
import { addressOf, go } from "../ui/navigation.js";
import { notify } from "../ui/notices.js";

/**
 * @typedef {import("../model/draft.js").Draft} Draft
 * @typedef {{size?: number, colors: number, threshold: number, invert: boolean}} Settings
 * @typedef {{data: string, settings: Settings, result: Draft, warning?: string}} Tracing
 */

const KEPT = "This is a new draft. The one that you had edited is kept under Drafts.";

/** These fields of a traced puzzle only report on the tracing. */
const NO_REPORT = { changed: undefined, warning: undefined, lost_colors: undefined };

/**
 * Each traced draft's image and settings stay here, since images are too large to store.
 * @type {Map<string, Tracing>}
 */
const tracings = new Map();

/** @param {Draft} draft */
const withoutCredits = (draft) =>
  Object.entries({ ...draft, title: "", author: "", symmetry: "" })
    .filter(([, value]) => value)
    .sort();

/** @param {Draft} one @param {Draft} other */
const sameDrawing = (one, other) => same(withoutCredits(one), withoutCredits(other));

export class Importer {
  /** @param {import("../storage/documents.js").Work<Draft>} work @param {AbortSignal} signal */
  constructor(work, signal) {
    this.work = work;
    this.asker = new Asker(signal);
    this.warning = box("stack");
    this.tracing = tracings.get(work.key);
    receiveFiles((file) => this.#take(file), signal);
    this.element = box(
      "card stack",
      this.tracing && this.#controls({ ...this.tracing.settings }),
      this.warning,
      fileButton("Open a picture or a puzzle", (file) => this.#take(file)),
      remark("Or drop or paste it. It becomes a new draft."),
    );
    work.onChange(() => this.#showWarning(), signal);
    this.#showWarning();
  }

  #showWarning() {
    const { warning, result } = this.tracing ?? {};
    const isAsTraced = result && sameDrawing(result, this.work.value);
    fill(this.warning, warning && isAsTraced && remark(inStudioWords(warning)));
  }

  /**
   * Return the sliders that trace the image again with other settings.
   * @param {Settings} settings
   */
  #controls(settings) {
    const retrace = () => {
      oneInkOnly.hidden = settings.colors > 1;
      this.#retrace({ ...settings });
    };
    /** @param {string} label @param {"size" | "colors" | "threshold"} name @param {number} min @param {number} max */
    const slider = (label, name, min, max) => {
      const value = settings[name];
      const input = make("input", { type: "range", min, max, value, ariaLabel: label });
      const caption = document.createTextNode("");
      const describe = () => (caption.data = `${label}: ${settings[name] || "automatic"}`);
      // A new draft would take the slider from under the finger, so it waits until the finger
      // lifts.
      input.oninput = () => {
        settings[name] = input.valueAsNumber;
        describe();
        if (!this.#isEdited()) retrace();
      };
      input.onchange = () => this.#isEdited() && retrace();
      describe();
      const element = labelled("", input);
      element.prepend(caption);
      return element;
    };
    const invert = checkbox("Invert", settings.invert, (on) => {
      settings.invert = on;
      retrace();
    });
    const oneInkOnly = box("stack", slider("Threshold", "threshold", 0, 255), invert);
    oneInkOnly.hidden = settings.colors > 1;
    const sliders = [slider("Width", "size", 5, 100), slider("Inks", "colors", 1, 8)];
    return box("stack", ...sliders, oneInkOnly);
  }

  /** Tell whether the drawing differs from what tracing gave. */
  #isEdited() {
    return !this.tracing || !sameDrawing(this.tracing.result, this.work.value);
  }

  /** @param {File} file */
  async #take(file) {
    const data = await encodedUnlessBackup(file);
    if (data === null) return;
    const title = file.name.replace(/\.\w+$/, "");
    const isImage = file.type.startsWith("image/") && !file.name.endsWith(".pbm");
    if (!isImage) return this.#openPuzzle(file.name, data);
    const tracing = await this.#traced(data, { colors: 1, threshold: 0, invert: false });
    if (tracing) begin({ ...tracing.result, title }, tracing);
  }

  /** @param {string} name @param {string} data */
  async #openPuzzle(name, data) {
    const answer = await this.asker.get(`Reading ${name}`, "read", { data, name });
    if (!answer) return;
    const [{ puzzle, error, warning }, ...others] = answer.puzzles;
    if (error) return notify(inStudioWords(error), { topic: this.asker });
    const refusal = puzzle.goal ? whyUndrawable(puzzle) : `${name} has clues but no picture`;
    if (!refusal) begin(draftOf(puzzle));
    else go(addressOf(createDocument("clues", clueSetOf(name, puzzle, warning))));
    if (refusal) notify(`${refusal}, so it was opened in Solve.`, { calm: true });
    else if (warning) notify(`${name}: ${inStudioWords(warning)}`);
    if (others.length)
      notify(`This is the first of ${others.length + 1} puzzles. Solve can open the others.`, {
        calm: true,
      });
  }

  /**
   * Trace the image again with other settings. If the drawing was edited by hand, the result
   * becomes a new draft.
   * @param {Settings} settings
   */
  async #retrace(settings) {
    const tracing = this.tracing && (await this.#traced(this.tracing.data, settings));
    if (!tracing) return;
    const withCredits = (/** @type {Draft} */ { title, author }) => ({
      ...tracing.result,
      title,
      author,
    });
    if (this.#isEdited()) {
      begin(withCredits(this.work.value), tracing);
      return notify(KEPT, { calm: true });
    }
    tracings.set(this.work.key, (this.tracing = tracing));
    this.work.edit(withCredits, "tracing");
  }

  /**
   * Have the server trace an image, and return the tracing, or null if that failed.
   * @param {string} data @param {Settings} settings @returns {Promise<Tracing | null>}
   */
  async #traced(data, settings) {
    const { size, colors, invert, threshold } = settings;
    const oneInk = colors === 1 && { invert, threshold: threshold || null };
    const fields = { data, size, own_size: !size, colors, ...oneInk, seconds: 60 };
    const made = await this.asker.get("Tracing the picture", "trace", fields);
    if (!made) return null;
    const result = draftOf({ ...made, ...NO_REPORT });
    return { data, settings: { ...settings, size: made.width }, result, warning: made.warning };
  }
}

/** Store a new draft, and go to it. @param {Draft} draft @param {Tracing} [tracing] */
function begin(draft, tracing) {
  const key = createDocument("draft", draft);
  if (tracing) tracings.set(key, tracing);
  go(addressOf(key));
}
