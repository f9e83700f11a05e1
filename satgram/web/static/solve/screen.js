// On the Solve screen a person opens, edits and checks clues. The picture stays hidden until it is
// asked for.

import { boardFor } from "../board/boards.js";
import { lineName, linesWith, withClues } from "../model/clue-set.js";
import { draftOf, whyUndrawable } from "../model/draft.js";
import { givenCells, startOf } from "../model/game.js";
import { OPEN, inksOf } from "../model/palette.js";
import {
  axesOf,
  cellAt,
  cellsOf,
  fromNative,
  geometryOf,
  markCount,
  revealOf,
  sizeText,
} from "../model/puzzle.js";
import { tryOut } from "../play/screen.js";
import { createDocument } from "../storage/documents.js";
import { load } from "../storage/store.js";
import { box, button, folded, make, press } from "../ui/dom.js";
import { keptList } from "../ui/kept-list.js";
import { addressOf, go } from "../ui/navigation.js";
import { notify } from "../ui/notices.js";
import { historyTools, tool } from "../ui/tools.js";
import { VerdictPanel } from "../ui/verdict.js";
import { workbench } from "../ui/workbench.js";
import { ClueEditor } from "./clue-editor.js";
import { Corrections } from "./corrections.js";
import { cropsOf, opener } from "./opener.js";
import { ClueSaver } from "./saving.js";
import { ScanReview } from "./scan-review.js";

/**
 * @typedef {import("../model/clue-set.js").ClueSet} ClueSet
 * @typedef {import("../model/puzzle.js").Native} Native
 */

/** @param {ClueSet} set */
const describe = ({ name, puzzle }) => `${name}, ${sizeText(puzzle)}`;

export class SolveScreen {
  // The findings and the shown picture belong to the clues in `#judged`, and go when those change.
  #judged = "";
  /** @type {import("../ui/verdict.js").Findings} */ #findings = { verdict: "" };
  #showsPicture = false;

  /**
   * @param {import("../ui/api.js").Library} library
   * @param {import("../storage/documents.js").Work<ClueSet>} work @param {AbortSignal} signal
   */
  constructor(library, work, signal) {
    this.work = work;
    this.editor = new ClueEditor(work, cropsOf(work.key));
    // The field gets the focus only after the click on the board, which would take it back.
    const onClue = (/** @type {import("../model/geometry.js").Line} */ line) =>
      this.editor.element.offsetParent && setTimeout(() => this.editor.focus(line));
    this.board = boardFor(geometryOf(work.value.puzzle), { onClue }, "view", signal);
    this.verdict = new VerdictPanel((findings) => this.#found(findings), signal);
    this.review = new ScanReview(work, {
      current: () => (this.editor.wasEntered ? this.editor.current : [0, -1]),
      focus: (line) => {
        this.#showPart("clues");
        this.editor.focus(line);
      },
    });
    const correct = (/** @type {Native} */ corrected) => {
      work.edit((set) => withClues(set, corrected));
      this.verdict.headline.focus();
    };
    this.corrections = new Corrections(correct, () => this.#found(this.#findings), signal);
    this.heading = make("h1");
    this.reveal = button("", () => this.#togglePicture());
    this.whenSolvable = box(
      "row",
      button("Play, with hints", () => tryOut(work.value.name, work.value.puzzle, work.key), {
        className: "primary",
      }),
      this.reveal,
      button("Edit the picture", () => this.#editPicture()),
    );
    this.parts = [
      tool("Clues", "list", () => this.#showPart("clues")),
      tool("Grid", "grid", () => this.#showPart("grid")),
    ];
    const shown = () => ({ solution: this.#findings.solution, showsPicture: this.#showsPicture });
    this.saving = new ClueSaver(work, library.formats, shown, signal);
    this.element = this.#page(library, signal);
    work.onChange(() => this.#refresh(), signal);
    this.#showPart("clues");
    this.#refresh();
  }

  /** @param {import("../ui/api.js").Library} library @param {AbortSignal} signal */
  #page(library, signal) {
    const { work, review, saving } = this;
    const evidence = box(
      "row",
      button("Download CNF", () => saving.saveAs("cnf")),
      button("Download proof", () => saving.saveAs("proof", "-proof.zip")),
    );
    const phoneTools = [...this.parts, tool("Open", "folder", () => showMore(true))];
    for (const one of phoneTools) one.classList.add("on-phone");
    const isNew = !load(work.key);
    const cards = [opener(library.opened, signal), box("card", saving.element)];
    const { element, showMore } = workbench("solve", {
      bar: [box("name", this.heading), this.board.zoomButtons],
      main: [this.editor.element, this.board.element],
      panel: [
        box("stack tight", this.verdict.headline, review.buttons),
        box(
          "stack scrolling",
          review.words,
          this.verdict.details,
          this.whenSolvable,
          this.corrections.element,
        ),
      ],
      tools: [box("tool-row", ...phoneTools, ...historyTools(work, signal))],
      more: [
        ...(isNew ? cards : cards.reverse()),
        keptList(work, { list: "Your puzzles", begin: "New clues" }, describe, signal),
        folded("For SAT solvers", evidence),
      ],
    });
    showMore(isNew);
    return element;
  }

  /**
   * Choose whether a phone, which has room for only one, shows the clues or the grid.
   * @param {"clues" | "grid"} part
   */
  #showPart(part) {
    this.element.dataset.part = part;
    press(this.parts, part === "clues" ? 0 : 1);
  }

  #editPicture() {
    const solved = { ...this.work.value.puzzle, goal: this.#findings.solution };
    const refusal = whyUndrawable(solved);
    if (refusal) notify(`${refusal}.`);
    else go(addressOf(createDocument("draft", draftOf(solved))));
  }

  #refresh() {
    const set = this.work.value;
    const unfinished = linesWith(set, "typed");
    const clues = JSON.stringify([set.puzzle, unfinished]);
    this.heading.textContent = describe(set);
    if (clues !== this.#judged) {
      [this.#judged, this.#findings, this.#showsPicture] = [clues, { verdict: "" }, false];
      this.corrections.reset();
      const hasClues = axesOf(set.puzzle).some((ofAxis) => ofAxis.some((clue) => clue?.length));
      if (unfinished.length)
        this.verdict.withdraw("Not checked", howToWrite(unfinished[0], set.puzzle));
      else if (hasClues) this.verdict.judge(set.puzzle);
      else this.verdict.withdraw("No clues yet", "Open some, or type them into the fields.");
    }
    this.#show();
  }

  /** @param {import("../ui/verdict.js").Findings} findings */
  async #found(findings) {
    this.#findings = findings;
    this.#show();
    if (findings.verdict !== "none") return;
    await this.corrections.find(this.work.value.puzzle);
    this.#show();
  }

  #togglePicture() {
    this.#showsPicture = !this.#showsPicture;
    if (this.#showsPicture) this.#showPart("grid");
    this.#show();
  }

  #show() {
    const native = this.work.value.puzzle;
    const puzzle = fromNative(native);
    const { verdict, solution, varying = [] } = this.#findings;
    const { conflict } = this.corrections;
    const isUnique = verdict === "unique";
    this.review.show(isUnique, isUnique && solution ? wrongMarkCount(native, solution) : 0);
    this.editor.show({ doubts: this.review.doubts, conflict });
    this.saving.show();
    this.whenSolvable.hidden = !solution;
    this.reveal.textContent = this.#showsPicture ? "Hide the picture" : "Show the picture";
    const start = cellsOf(startOf(native), puzzle.palette);
    const marks = markCount(native) > 0 && cellsOf(native.marks ?? [], puzzle.palette);
    const marked = marks && start.map((colour, cell) => (colour === OPEN ? marks[cell] : colour));
    const picture = this.#showsPicture && solution && cellsOf(solution, puzzle.palette);
    const flags = picture
      ? { varying: varying.map((place) => cellAt(puzzle, place)) }
      : { given: givenCells(native) };
    this.board.show({
      puzzle,
      cells: picture || marked || start,
      colours: picture ? revealOf(native) : undefined,
      crosses: !picture && Boolean(marks),
      flags,
      lines: conflict,
      letters: load("letters") ?? true,
    });
  }
}

/**
 * Return how many of the marks that came with a puzzle differ from its only solution.
 * @param {Native} native @param {import("../model/puzzle.js").Grid} solution
 */
function wrongMarkCount(native, solution) {
  const { palette } = fromNative(native);
  const right = cellsOf(solution, palette);
  const marks = cellsOf(native.marks ?? [], palette);
  return marks.filter((mark, cell) => mark !== OPEN && mark !== right[cell]).length;
}

/**
 * Return the message which says that a line's text is no clue, and how to write one.
 * @param {import("../model/clue-set.js").Line} line @param {Native} native
 */
function howToWrite(line, native) {
  const { palette, kind } = fromNative(native);
  const symbols = inksOf(palette).map((ink) => palette[ink].symbol);
  const inks = kind.namesInks(palette)
    ? `, each with its ink's letter (${symbols.join(" ")}),`
    : "";
  return `${lineName(native, line)} is not a clue. Write numbers${inks} such as ${kind.example(palette)}, or 0 for none.`;
}
