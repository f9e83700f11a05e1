// On the Design screen a person draws a puzzle, and gets a verdict after each stroke.

import { Board } from "../board/board.js";
import { puzzleOf, runsAlong, withBlotToggled } from "../model/blotting.js";
import { fromDraft, toDraft, toPuzzle } from "../model/draft.js";
import { areaAround, imagesOf, lineBetween, withClueToggled } from "../model/drawing.js";
import { BLANK } from "../model/palette.js";
import { cellAt, markCount, sizeText } from "../model/puzzle.js";
import { tryOut } from "../play/screen.js";
import { load } from "../storage/store.js";
import { box, button, choice, labelled, make, plural, press, remark } from "../ui/dom.js";
import { keptList } from "../ui/kept-list.js";
import { notify } from "../ui/notices.js";
import { saver } from "../ui/saving.js";
import { historyTools, tool } from "../ui/tools.js";
import { VerdictPanel } from "../ui/verdict.js";
import { workbench } from "../ui/workbench.js";
import { draftFields } from "./fields.js";
import { Importer } from "./importer.js";
import { InkRow } from "./ink-row.js";
import { RepairPanel } from "./repair-panel.js";

/**
 * @typedef {import("../model/drawing.js").Drawing} Drawing
 * @typedef {import("../model/draft.js").Draft} Draft
 */

const TOOLS = {
  Pencil: "pencil",
  Line: "line",
  Fill: "drop",
  Lock: "lock",
  Give: "pin",
  Hide: "hide",
  Move: "move",
};
const SYMMETRIES = {
  none: "No symmetry",
  mirror: "Mirror",
  both: "Two mirrors",
  rotate: "Half turn",
};
/** Each of these tools sets a flag on cells, and every other one paints them. @type {Record<string, "locks" | "givens">} */
const FLAG_LAYERS = { Lock: "locks", Give: "givens" };
const AXIS_KEYS = ["r", "c"];
const LEGEND = "? marks where solutions differ, and a dot where line logic stalls.";
const BLOTTING =
  "Press a number to blot it, and again to show it; or R and C for the cursor's runs.";
/** @type {Record<string, string>} */
const TOOL_HELP = {
  Lock: "Repair spares a locked cell, which has a mark at its lower right.",
  Give: "The player starts with a given cell, which has a mark at its upper left. G gives the cursor's cell.",
  Hide: "Press a clue to hide it, and again to show it; or Shift+R and Shift+C for the cursor's lines.",
};

/** @param {Uint8Array} flags */
const flaggedCells = (flags) => [...flags.keys()].filter((cell) => flags[cell]);

/** @param {Draft} draft */
const describe = (draft) => `${draft.title || "Untitled"}, ${sizeText(draft)}`;

export class DesignScreen {
  #tool = "Pencil";
  /** @type {import("../board/paint.js").Scene["flags"]} */ #flags = {};
  // The verdict and the suggested edits on screen are about these states of the drawing.
  #judged = "";
  #suggestedFor = "";

  /**
   * @param {import("../ui/api.js").Library} library
   * @param {import("../storage/documents.js").Work<Draft>} work @param {AbortSignal} signal
   */
  constructor(library, work, signal) {
    this.work = work;
    this.drawing = fromDraft(work.value);
    const [edit, current] = [this.#edit.bind(this), () => this.drawing];
    this.inkRow = new InkRow(edit, current);
    this.fields = draftFields(edit, current);
    /** @type {import("../board/surface.js").Handlers} */
    const handlers = {
      begin: (cell, erasing) => this.#stroke(cell, erasing),
      onDigit: (digit) => this.inkRow.choose(digit),
      onCluePressed: (line, block) => {
        if (this.#tool === "Hide") this.#toggleClue(line);
        else if (block !== undefined) this.#toggleBlot(line, block);
      },
      onLetter: (letter, shifted, cell) => this.#useLetter(letter, shifted, cell),
    };
    this.board = new Board(handlers, "draw", signal);
    this.heading = make("h1");
    this.toolHelp = remark("");
    this.marksKept = remark("");
    this.symmetry = choice("Symmetry", SYMMETRIES);
    this.symmetry.onchange = () =>
      edit((drawing) => ({ ...drawing, symmetry: this.symmetry.value }));
    this.verdict = new VerdictPanel((findings) => this.#showFindings(findings), signal);
    /** @type {import("./repair-panel.js").Editor} */
    const editor = {
      drawing: current,
      symmetry: () => this.symmetry.value,
      apply: (cells) => {
        this.#edit((drawing) => ({ ...drawing, cells }));
        this.board.focus();
      },
      point: (cells) => this.#draw(this.drawing, { ...this.#flags, target: cells }),
    };
    this.repairPanel = new RepairPanel(editor, signal);
    this.element = this.#page(library, signal);
    work.onChange(() => this.#refresh(), signal);
    this.#refresh();
  }

  /** @param {import("../ui/api.js").Library} library @param {AbortSignal} signal */
  #page(library, signal) {
    const { work } = this;
    const tools = Object.entries(TOOLS).map(([name, icon], index) =>
      tool(name, icon, () => {
        this.#tool = name;
        press(tools, index);
        this.#showToolHelp();
      }),
    );
    press(tools, 0);
    const testPlay = () =>
      tryOut(`Test of ${work.value.title || "a draft"}`, toPuzzle(this.drawing), work.key);
    const saving = saver(library.formats, () => toPuzzle(this.drawing), signal);
    const importer = new Importer(work, signal);
    const fields = [this.fields.element, labelled("Symmetry", this.symmetry)];
    const cards = [box("card stack", ...fields, saving.element, this.marksKept), importer.element];
    const findings = [this.verdict.element, this.repairPanel.element];
    const { element, showMore } = workbench("design", {
      bar: [box("name", this.heading), button("Test play", testPlay), this.board.zoomButtons],
      main: [this.board.element],
      panel: [box("stack scrolling", ...findings, this.toolHelp, remark(LEGEND))],
      tools: [
        box("inks", ...this.inkRow.parts),
        box("tool-row", ...tools, ...historyTools(work, signal)),
      ],
      more: [
        ...(importer.tracing ? cards.reverse() : cards),
        keptList(work, { list: "Drafts", begin: "New draft" }, describe, signal),
      ],
    });
    showMore(Boolean(importer.tracing));
    this.board.returnFocusFrom(element);
    return element;
  }

  /** @param {(drawing: Drawing) => Drawing} change @param {string} [field] */
  #edit(change, field) {
    this.work.edit((draft) => toDraft(change(fromDraft(draft))), field);
  }

  #showToolHelp() {
    this.toolHelp.textContent =
      TOOL_HELP[this.#tool] ?? (this.drawing.kind.hasCaps ? "" : BLOTTING);
    this.toolHelp.hidden = !this.toolHelp.textContent;
  }

  /**
   * Give a cell, hide a clue or blot a number as a letter key asks, and return whether the key has
   * a use.
   * @param {string} letter @param {boolean} shifted @param {number} cell
   */
  #useLetter(letter, shifted, cell) {
    const line = this.drawing.geometry.linesThrough(cell)[AXIS_KEYS.indexOf(letter)];
    if (letter === "g") {
      const stroke = this.#stroke(cell, false, "Give");
      stroke?.reach(cell);
      stroke?.finish();
    } else if (!line) return false;
    else if (shifted || this.#tool === "Hide") this.#toggleClue(line);
    else {
      const block = runsAlong(this.drawing, line).findIndex((run) => run.includes(cell));
      this.#toggleBlot(line, block);
    }
    return true;
  }

  /** @param {import("../model/geometry.js").Line} line */
  #toggleClue(line) {
    this.#edit((drawing) => withClueToggled(drawing, line));
  }

  /** @param {import("../model/geometry.js").Line} line @param {number} block */
  #toggleBlot(line, block) {
    const { hasCaps, plural } = this.drawing.kind;
    if (hasCaps) notify(`Clues with ${plural} cannot take blots.`);
    else if (!this.drawing.hidden[line[0]][line[1]])
      this.#edit((drawing) => withBlotToggled(drawing, line, block));
  }

  /**
   * Begin a stroke of a tool at a cell, or return null if that tool does not mark cells.
   * @param {number} first @param {boolean} erasing
   * @returns {import("../board/surface.js").Stroke | null}
   */
  #stroke(first, erasing, name = this.#tool) {
    if (name === "Move" || name === "Hide") return null;
    const layer = name in FLAG_LAYERS ? FLAG_LAYERS[name] : "cells";
    const wanted = layer === "cells" ? this.inkRow.ink : 1;
    const value = erasing || this.drawing[layer][first] === wanted ? BLANK : wanted;
    /** @type {Map<number, number>} */
    const touched = new Map();
    const painted = (/** @type {Drawing} */ drawing) => ({
      ...drawing,
      [layer]: drawing[layer].map((old, cell) => touched.get(cell) ?? old),
    });
    let previous = first;
    return {
      reach: (cell) => {
        const { drawing } = this;
        if (name === "Line") touched.clear();
        const from = name === "Line" ? first : previous;
        const cells =
          name === "Fill"
            ? areaAround(drawing, first)
            : lineBetween(drawing.geometry.width, from, cell);
        for (const one of cells)
          for (const [image, ink] of imagesOf(drawing, this.symmetry.value, one, value))
            touched.set(image, layer === "cells" ? ink : value);
        previous = cell;
        if (layer !== "locks") this.#withdrawFindings();
        this.#draw(painted(drawing), this.#flags);
        return name === "Line" ? String(cells.length) : "";
      },
      finish: () => {
        this.#edit(painted);
        // The stroke changed nothing, so no edit has asked for a verdict.
        if (!this.#judged) this.#refresh();
      },
      abandon: () => this.#refresh(),
    };
  }

  #withdrawFindings() {
    this.#judged = this.#suggestedFor = "";
    this.#flags = {};
    this.verdict.withdraw();
    this.repairPanel.reset();
    this.repairPanel.buttons.hidden = true;
  }

  /** Show the draft as it is now, and ask for a new verdict if its puzzle has changed. */
  #refresh() {
    const draft = this.work.value;
    this.drawing = fromDraft(draft);
    const { goal, given, palette, rows, columns, symmetry = "none" } = draft;
    this.symmetry.value = Object.hasOwn(SYMMETRIES, symmetry) ? symmetry : "none";
    const picture = JSON.stringify([goal, given, palette, rows, columns]);
    const rules = JSON.stringify([picture, draft.lock, this.symmetry.value]);
    if (picture !== this.#judged) {
      this.#withdrawFindings();
      if (this.drawing.cells.some(Boolean)) this.verdict.judge(toPuzzle(this.drawing));
      else
        this.verdict.withdraw(
          "Draw something",
          "Click or drag to draw, and again to erase. Each stroke is checked.",
        );
    } else if (rules !== this.#suggestedFor) {
      this.repairPanel.reset();
      this.#flags = { ...this.#flags, target: [] };
    }
    [this.#judged, this.#suggestedFor] = [picture, rules];
    this.heading.textContent = describe(draft);
    const marks = markCount(draft);
    this.marksKept.textContent = `The puzzle also keeps a player's ${plural(marks, "mark")}, from which Test play goes on.`;
    this.marksKept.hidden = !marks;
    this.#showToolHelp();
    this.fields.show();
    this.inkRow.choose();
    this.#draw(this.drawing, this.#flags);
  }

  /** @param {import("../ui/verdict.js").Findings} findings */
  #showFindings({ stalled = [], varying = [] }) {
    const differing = new Set(varying.map((place) => cellAt(this.drawing, place)));
    const open = stalled.map((place) => cellAt(this.drawing, place));
    const onlyStalled = open.filter((cell) => !differing.has(cell));
    const target = this.#flags?.target ?? [];
    if (stalled.length) this.repairPanel.offer();
    this.#draw(this.drawing, { stalled: onlyStalled, varying: [...differing], target });
  }

  /** @param {Drawing} drawing @param {import("../board/paint.js").Scene["flags"]} flags */
  #draw(drawing, flags) {
    const { cells, locks, givens } = drawing;
    this.#flags = flags;
    const puzzle = puzzleOf(drawing);
    this.board.show({
      puzzle,
      cells,
      letters: load("letters") ?? true,
      flags: { ...flags, locked: flaggedCells(locks), given: flaggedCells(givens) },
    });
  }
}
