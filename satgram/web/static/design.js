// The Design screen.

import { Asker } from "./api.js";
import { Board } from "./board.js";
import { box, button, choice, fill, folded, labelled, make, press, remark } from "./dom.js";
import {
  areaAround,
  blankDrawing,
  fromDraft,
  imagesOf,
  lineBetween,
  lockOf,
  resized,
  toPuzzle,
  withAnotherInk,
  withoutInk,
} from "./drawing.js";
import { download } from "./files.js";
import { History } from "./history.js";
import { importer } from "./importer.js";
import { inkButtons } from "./inks.js";
import { RepairPanel } from "./repair-panel.js";
import { play } from "./play.js";
import { BLANK, cellAt, puzzleOfPicture } from "./puzzle.js";
import { forget, keysFrom, load, save, watch } from "./store.js";
import { Verdict } from "./verdict.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

const TOOLS = ["Pencil", "Line", "Fill", "Lock", "Move"];
const SYMMETRIES = {
  none: "No symmetry",
  mirror: "Mirror",
  both: "Two mirrors",
  rotate: "Half turn",
};
const PAGES = { pdf: "PDF", png: "PNG", svg: "SVG", html: "Playable page" };
const [NEW_SIDE, LARGEST_SIDE] = [15, 200];
const LEGEND =
  "? marks where solutions differ, a dot where line logic stalls, and a corner a locked cell.";

/** Begins a new draft, and shows it. @param {import("./drawing.js").Draft} [draft] */
export function design(draft) {
  const key = `draft/${Date.now()}`;
  save(key, draft ?? toPuzzle(blankDrawing(NEW_SIDE)));
  location.hash = `design/${key.slice("draft/".length)}`;
}

export class Designer {
  #tool = "Pencil";
  #ink = 1;
  /** @type {import("./paint.js").Scene["flags"]} */ #flags = {};

  /** @param {import("./play.js").Library} library @param {string} id a draft's, or empty @param {AbortSignal} signal */
  constructor(library, id, signal) {
    this.key = id ? `draft/${id}` : (load("designing") ?? "draft/0");
    save("designing", this.key);
    const draft = load(this.key);
    this.history = new History(
      draft ? fromDraft(draft) : blankDrawing(NEW_SIDE),
      () => this.#changed(),
      signal,
    );
    const onDigit = (/** @type {number} */ digit) =>
      digit < this.drawing.palette.length && this.#chooseInk(digit);
    this.board = new Board(
      { begin: (cell, erasing) => this.#stroke(cell, erasing), onDigit },
      signal,
    );
    this.board.leastBlocks = 4;
    this.symmetry = choice("Symmetry", SYMMETRIES);
    this.symmetry.onchange = () => this.repairPanel.reset();
    this.verdict = new Verdict((findings) => this.#showFindings(findings), signal);
    this.repairPanel = new RepairPanel(
      {
        drawing: () => this.drawing,
        symmetry: () => this.symmetry.value,
        apply: (cells) => this.history.push({ ...this.drawing, cells }),
        point: (cells) => this.#draw(this.drawing, { ...this.#flags, target: cells }),
      },
      signal,
    );
    this.importer = importer((puzzle) => this.history.push(fromDraft(puzzle)), signal);
    this.inks = box("row");
    this.fields = this.#fields();
    this.drafts = choice("Drafts", {});
    this.drafts.onchange = () => (location.hash = this.drafts.value.replace("draft/", "design/"));
    this.element = this.#page(library, signal);
    watch(this.key, (other) => this.#adopt(other), signal);
    this.#refresh();
  }

  get drawing() {
    return this.history.state;
  }

  /** @param {import("./play.js").Library} library @param {AbortSignal} signal */
  #page(library, signal) {
    const tools = TOOLS.map((name, index) =>
      button(name, () => {
        this.#tool = name;
        press(tools, index);
      }),
    );
    press(tools, 0);
    const bar = box(
      "row tools",
      box("row", ...tools),
      this.inks,
      this.symmetry,
      box("row", ...this.history.buttons),
      box("row", ...this.board.zoomButtons),
    );
    const { title, author, width, height } = this.fields;
    const asker = new Asker(signal);
    const formats = Object.entries(library.formats).map(([name, suffix]) => [
      name,
      `${name} (${suffix})`,
    ]);
    const format = choice("Format", { ...PAGES, ...Object.fromEntries(formats) }, "json");
    const saveFile = () =>
      download(
        asker,
        toPuzzle(this.drawing),
        format.value,
        library.formats[format.value] ?? `.${format.value}`,
      );
    const testPlay = () => play({ name: "Test play", puzzle: toPuzzle(this.drawing) }, "design");
    const side = box(
      "stack",
      box("card stack", this.verdict.element, this.repairPanel.element, remark(LEGEND)),
      box(
        "card stack",
        box("row", labelled("Title", title), labelled("Author", author)),
        box("row", labelled("Width", width), labelled("Height", height)),
        box(
          "row ends",
          labelled("Format", format),
          button("Save", saveFile),
          button("Test play", testPlay),
        ),
        asker.element,
      ),
      this.importer.element,
      folded(
        "Drafts",
        this.drafts,
        box(
          "row",
          button("New draft", () => design()),
          button("Delete this one", () => this.#delete()),
        ),
      ),
    );
    return box("workbench", box("stack", bar, this.board.element), side);
  }

  #fields() {
    const credit = (/** @type {"title" | "author"} */ name) => {
      const input = make("input", { maxLength: 200 });
      // Stored at each key, but one step to undo.
      input.oninput = () =>
        this.#store({ ...this.drawing, credits: { ...this.drawing.credits, [name]: input.value } });
      input.onchange = () =>
        this.history.push({
          ...this.drawing,
          credits: { ...this.drawing.credits, [name]: input.value },
        });
      return input;
    };
    const resize = () => {
      if (!width.reportValidity() || !height.reportValidity()) return;
      this.history.push(resized(this.drawing, width.valueAsNumber, height.valueAsNumber));
    };
    const [width, height] = [0, 1].map(() =>
      make("input", {
        type: "number",
        min: "1",
        max: String(LARGEST_SIDE),
        required: true,
        onchange: resize,
      }),
    );
    return { title: credit("title"), author: credit("author"), width, height };
  }

  /** @param {number} first @param {boolean} erasing @returns {import("./board.js").Stroke | null} */
  #stroke(first, erasing) {
    if (this.#tool === "Move") return null;
    const before = this.drawing;
    const layer = this.#tool === "Lock" ? "locks" : "cells";
    const wanted = layer === "locks" ? 1 : this.#ink;
    const value = erasing || before[layer][first] === wanted ? BLANK : wanted;
    let [drawing, previous] = [before, first];
    return {
      reach: (cell) => {
        const isLine = this.#tool === "Line";
        const cells =
          this.#tool === "Fill"
            ? areaAround(before, first)
            : lineBetween(before.width, isLine ? first : previous, cell);
        const values = (isLine ? before : drawing)[layer].slice();
        for (const image of cells.flatMap((one) => imagesOf(before, this.symmetry.value, one)))
          values[image] = value;
        [drawing, previous] = [{ ...before, [layer]: values }, cell];
        this.#withdrawFindings();
        this.#draw(drawing, {});
        return isLine ? String(cells.length) : "";
      },
      finish: () => this.history.push(drawing),
      abandon: () => this.#refresh(),
    };
  }

  /** @param {import("./drawing.js").Draft} other */
  #adopt(other) {
    this.adopting = true;
    this.history.push(fromDraft(other));
    this.adopting = false;
  }

  #changed() {
    if (!this.adopting) this.#store(this.drawing);
    this.#refresh();
  }

  /** @param {Drawing} drawing */
  #store(drawing) {
    save(this.key, { ...toPuzzle(drawing), lock: lockOf(drawing) });
  }

  #delete() {
    if (!confirm("Delete this draft for good?")) return;
    forget(this.key);
    const [other] = keysFrom("draft/").reverse();
    if (other) location.hash = other.replace("draft/", "design/");
    else design();
  }

  #withdrawFindings() {
    this.verdict.withdraw("Checking…");
    this.repairPanel.reset();
    this.importer.forget();
  }

  #refresh() {
    const { drawing, fields } = this;
    this.#withdrawFindings();
    fields.title.value = drawing.credits.title;
    fields.author.value = drawing.credits.author;
    fields.width.valueAsNumber = drawing.width;
    fields.height.valueAsNumber = drawing.cells.length / drawing.width;
    this.#listDrafts();
    this.#chooseInk(Math.min(this.#ink, drawing.palette.length - 1));
    this.#draw(drawing, {});
    this.repairPanel.buttons.hidden = true;
    if (drawing.cells.some(Boolean)) this.verdict.judge(toPuzzle(drawing));
    else
      this.verdict.withdraw(
        "Draw something",
        "Click or drag to draw, and again to erase. Each stroke is checked.",
      );
  }

  #listDrafts() {
    const options = keysFrom("draft/").map((key) => {
      const { title, rows, columns } = load(key);
      return make(
        "option",
        { value: key },
        `${title || "Untitled"}, ${columns.length}×${rows.length}`,
      );
    });
    fill(this.drafts, ...options);
    this.drafts.value = this.key;
  }

  /** @param {number} ink */
  #chooseInk(ink) {
    const { drawing } = this;
    const hadFocus = this.inks.contains(document.activeElement);
    this.#ink = ink;
    const picker = make("input", {
      type: "color",
      value: drawing.palette[ink].rgb,
      ariaLabel: "Colour of this ink",
    });
    picker.onchange = () => {
      const palette = this.drawing.palette.map((swatch, colour) =>
        colour === ink ? { ...swatch, rgb: picker.value } : swatch,
      );
      this.history.push({ ...this.drawing, palette });
    };
    const add = () => {
      this.#ink = this.drawing.palette.length;
      this.history.push(withAnotherInk(this.drawing));
    };
    const several = drawing.palette.length > 2;
    const swatches = several
      ? inkButtons(drawing.palette, ink, (other) => this.#chooseInk(other))
      : [];
    const remove =
      several && button("Remove ink", () => this.history.push(withoutInk(this.drawing, ink)));
    fill(this.inks, ...swatches, picker, button("Add ink", add), remove);
    if (hadFocus) (swatches[ink - 1] ?? picker).focus();
  }

  /** @param {import("./verdict.js").Findings} findings */
  #showFindings({ stalled = [], varying = [] }) {
    const differing = new Set(varying.map((place) => cellAt(this.drawing, place)));
    const open = stalled
      .map((place) => cellAt(this.drawing, place))
      .filter((cell) => !differing.has(cell));
    this.repairPanel.buttons.hidden = !stalled.length;
    this.#draw(this.drawing, {
      stalled: open,
      varying: [...differing],
      target: this.#flags?.target ?? [],
    });
  }

  /** @param {Drawing} drawing @param {import("./paint.js").Scene["flags"]} flags */
  #draw({ cells, locks, width, palette }, flags) {
    this.#flags = flags;
    const locked = [...locks.keys()].filter((cell) => locks[cell]);
    this.board.show({
      puzzle: puzzleOfPicture(cells, width, palette),
      cells,
      letters: load("letters") ?? true,
      flags: { ...flags, locked },
    });
  }
}
