// A Game is the screen on which one puzzle is played, in the studio or on the offline page.

import { boardFor } from "../board/boards.js";
import {
  givenCells,
  isBegun,
  isDone,
  layersOf,
  linesMissedWhenFull,
  newGame,
  openInEmptyLines,
  pencilMarksOf,
  pictureOf,
  startOf,
  wasScanned,
  withMarks,
} from "../model/game.js";
import { finishedBlocks } from "../model/lines.js";
import { BLANK, OPEN } from "../model/palette.js";
import { cellsOf, fromNative, isUnconfirmed, lineOf, revealOf, sizeText } from "../model/puzzle.js";
import { load, save } from "../storage/store.js";
import { box, button, checkbox, fill, folded, make, plural, press, remark } from "../ui/dom.js";
import { inkButtons } from "../ui/inks.js";
import { historyTools, tool } from "../ui/tools.js";
import { workbench } from "../ui/workbench.js";
import { HintPanel } from "./hint-panel.js";
import { controlsFor } from "./controls.js";
import { Readout } from "./readout.js";
import { showNewRules, showRules } from "./rules.js";
import { Timer, clockText } from "./timer.js";

/**
 * @typedef {import("../model/game.js").GameValue} GameValue
 * @typedef {import("./controls.js").Mode} Mode
 * @typedef {{label: string, leave: () => void}} WayBack
 */

const MOST_REMEMBERED_LINES = 5000;

export class Game {
  /** @type {Mode} */ #mode;
  #ink = 1;
  /** @type {"marks" | "pencil"} */ #layer = "marks";
  /** @type {import("./hint-panel.js").Overlay} */ #overlay = {};
  /** @type {number | undefined} */ #lastMarked;
  /** @type {Map<string, boolean[]>} */ #ticks = new Map();

  /**
   * Build the screen for a stored game. `entry` has the puzzle's name and fields as they are listed
   * now.
   * @param {import("../storage/documents.js").Work<GameValue>} work
   * @param {{name: string, puzzle: import("../model/puzzle.js").Native}} entry
   * @param {import("./hint-panel.js").HintSource} hintSource @param {WayBack | null} back
   * @param {AbortSignal} signal
   */
  constructor(work, entry, hintSource, back, signal) {
    this.work = work;
    this.entry = entry;
    const puzzle = (this.puzzle = fromNative(entry.puzzle));
    this.start = cellsOf(startOf(entry.puzzle), puzzle.palette);
    this.controls = controlsFor(puzzle.geometry);
    this.#mode = this.controls.tools[0].mode;
    this.reveal = revealOf(entry.puzzle);
    this.readout = new Readout(puzzle.geometry);
    this.given = givenCells(entry.puzzle);
    this.timer = new Timer(work, signal);
    /** @type {import("../board/surface.js").Handlers} */
    const handlers = {
      begin: (cell, secondary, mode) => this.#stroke(cell, secondary, /** @type {Mode} */ (mode)),
      onDigit: (digit) => digit < puzzle.palette.length && this.#chooseInk(digit),
      onPaint: (scene, cell, counter) =>
        this.readout.show(scene, cell, counter, (axis) => this.board.isReversed(axis)),
    };
    this.board = boardFor(puzzle.geometry, handlers, "play", signal);
    this.hints = new HintPanel(hintSource, {
      puzzle,
      marks: () => layersOf(work.value).marks,
      lastMarked: () => this.#lastMarked,
      wasScanned: (cell) => wasScanned(work.value, cell),
      show: (overlay, cell) => this.#showHint(overlay, cell),
      mark: (changes) => this.#mark("marks", changes),
    });
    this.heading = make("h1");
    this.status = make("div", { className: "message", role: "status" });
    this.inks =
      puzzle.palette.length > 2 ? inkButtons(puzzle, 1, (ink) => this.#chooseInk(ink)) : [];
    this.modes = this.controls.tools.map(({ mode, label, icon, title }) =>
      tool(label, icon, () => this.#chooseMode(mode), title),
    );
    this.zeros = button("Chip 0s", () => this.#chipZeros(), {
      title: "Chip away each line with a 0",
    });
    this.zeros.hidden = !puzzle.geometry.isSolid;
    this.pencil = tool("Pencil", "pencil", () => this.#togglePencil());
    this.hint = tool("Hint", "bulb", () => this.hints.advance());
    this.back = back;
    this.element = this.#page(signal);
    work.onChange(() => this.#refresh(), signal);
    press([this.pencil], -1);
    press(this.modes, 0);
    this.#refresh();
    showNewRules(puzzle, signal);
  }

  /** @param {AbortSignal} signal */
  #page(signal) {
    const { puzzle } = this.entry;
    const { back } = this;
    const letters = checkbox("Show each ink's letter", load("letters") ?? true, (on) => {
      save("letters", on);
      this.#draw();
    });
    const startAgain = () => {
      showMore(false);
      this.#startAgain();
    };
    const credit = [puzzle.author, puzzle.copyright].filter(Boolean).join("; ");
    const { kind, palette } = this.puzzle;
    const help = folded("How to play", ...this.controls.help.map((text) => make("p", {}, text)));
    const rules = button("Rules", () => showRules(this.puzzle, signal));
    this.readout.element.append(this.zeros);
    const backButton = back && button("‹", back.leave, { className: "back", title: back.label });
    backButton?.setAttribute("aria-label", `Back to ${backButton.title}`);
    const grade = isUnconfirmed(puzzle) ? "unconfirmed reading" : puzzle.difficulty;
    const name = box(
      "name",
      this.heading,
      remark([sizeText(puzzle), grade].filter(Boolean).join(" · ")),
    );
    const { element, showMore } = workbench("play", {
      bar: [backButton, name, this.timer.element, this.board.zoomButtons],
      main: [this.readout.element, this.board.element],
      panel: [this.status, this.hints.element],
      tools: [
        this.inks.length > 0 && box("inks", ...this.inks),
        box(
          "tool-row",
          ...this.modes.slice(0, -1),
          this.pencil,
          this.modes.at(-1),
          ...historyTools(this.work, signal),
          this.hint,
        ),
      ],
      more: [
        box("row", rules, button("Start again", startAgain), kind.namesInks(palette) && letters),
        help,
        credit && remark(`Credit: ${credit}`),
      ],
    });
    this.board.returnFocusFrom(element);
    return element;
  }

  /** @param {Mode} mode */
  #chooseMode(mode) {
    this.#mode = mode;
    const index = this.controls.tools.findIndex((one) => one.mode === mode);
    press(this.modes, index);
    this.#draw();
  }

  /** @param {number} ink */
  #chooseInk(ink) {
    this.#ink = ink;
    press(this.inks, ink - 1);
    this.#chooseMode("fill");
  }

  #togglePencil() {
    this.#layer = this.#layer === "pencil" ? "marks" : "pencil";
    press([this.pencil], this.#layer === "pencil" ? 0 : -1);
    if (["move", "restore"].includes(this.#mode)) this.#chooseMode(this.controls.tools[0].mode);
  }

  #chipZeros() {
    const cells = openInEmptyLines(layersOf(this.work.value).marks, this.puzzle);
    this.#mark("marks", new Map(cells.map((cell) => [cell, BLANK])));
  }

  #startAgain() {
    if (!isBegun(this.work.value) || !confirm("Clear all your marks, and start again?")) return;
    this.work.edit((game) => ({
      ...game,
      ...newGame(game.name, game.puzzle),
      pencil: undefined,
      scanned: undefined,
      startedAt: this.timer.allSeconds,
    }));
  }

  /** @param {"marks" | "pencil"} layer @param {Map<number, number>} changes */
  #mark(layer, changes) {
    this.#lastMarked = [...changes.keys()].at(-1) ?? this.#lastMarked;
    this.work.edit((game) => withMarks(game, layer, changes));
  }

  /**
   * Begin a stroke that keeps to one line through its first cell, or return null if nothing can be
   * marked. A key may name the mode, which otherwise comes from the tool and the button.
   * @param {number} first @param {boolean} secondary @param {Mode} [named]
   * @returns {import("../board/surface.js").Stroke | null}
   */
  #stroke(first, secondary, named) {
    const chosen = named ?? this.#mode;
    if (chosen === "move" || this.work.value.won) return null;
    const mode = secondary && !named ? this.controls.secondary(chosen) : chosen;
    const layer = mode === "restore" ? "marks" : this.#layer;
    const layers = layersOf(this.work.value);
    const before = layers[layer];
    const fixed = layer === "pencil" ? layers.marks : this.start;
    const { colour, replaces } = this.controls.stroke(mode, before[first], this.#ink);
    const mayChange = (/** @type {number} */ cell) =>
      fixed[cell] === OPEN && replaces.includes(before[cell]);
    let changes = new Map();
    return {
      reach: (last) => {
        const cells = this.puzzle.geometry.runToward(first, last);
        changes = new Map(cells.filter(mayChange).map((cell) => [cell, colour]));
        this.#draw({ ...withMarks(this.work.value, layer, changes), won: false });
        return String(cells.length);
      },
      finish: () => {
        this.#mark(layer, changes);
        this.#draw();
      },
      abandon: () => this.#draw(),
    };
  }

  #refresh() {
    const game = this.work.value;
    const { name, puzzle } = this.entry;
    this.hints.follow(layersOf(game).marks);
    this.heading.textContent = (game.won && puzzle.title) || name;
    this.hint.disabled = this.hints.element.hidden = game.won;
    this.zeros.disabled = game.won || !openInEmptyLines(layersOf(game).marks, this.puzzle).length;
    fill(
      this.status,
      ...(game.won ? this.#congratulation() : (this.#pencilChoices() ?? this.#whyNotWon())),
    );
    this.status.hidden = !this.status.firstChild;
    this.#draw();
  }

  #congratulation() {
    const { title, author } = this.entry.puzzle;
    const { back, timer } = this;
    const facts = [author && `by ${author}`, !timer.isHidden && `in ${clockText(timer.seconds)}`];
    const headline = title ? `Solved: ${title}` : "Solved!";
    const verdict = make("p", { className: "verdict good" }, headline);
    return [
      box("words", verdict, remark(facts.filter(Boolean).join(" · "))),
      back && button(back.label, back.leave, { className: "primary" }),
    ];
  }

  /** Return a message if the grid is full but wrong, which would otherwise pass in silence. */
  #whyNotWon() {
    const missed = linesMissedWhenFull(layersOf(this.work.value).marks, this.puzzle);
    if (!missed.length) return [];
    const others = missed.length > 1 ? ` and ${plural(missed.length - 1, "other line")}` : "";
    const text = `Not solved yet: see the clue of ${this.puzzle.geometry.lineName(missed[0])}${others}.`;
    const show = button("Show me", () => this.hints.check());
    return [box("words", make("p", { className: "bad" }, text)), show];
  }

  #pencilChoices() {
    const { size } = pencilMarksOf(this.work.value);
    if (!size) return null;
    const keep = () => this.work.edit((game) => withMarks(game, "marks", pencilMarksOf(game)));
    const rubOut = () => this.work.edit((game) => ({ ...game, pencil: undefined }));
    return [
      box("words", make("p", {}, plural(size, "pencil mark"))),
      button(this.controls.acceptLabel, keep),
      button("Rub out", rubOut),
    ];
  }

  /** @param {import("./hint-panel.js").Overlay} overlay @param {number} [cell] */
  #showHint(overlay, cell) {
    this.#overlay = overlay;
    this.#draw();
    this.board.pointOut(cell);
  }

  #draw(game = this.work.value) {
    const { puzzle, given } = this;
    const { marks } = layersOf(game);
    const cells = game.won ? pictureOf(marks, puzzle) : marks;
    const { flags, lines, steps, supposed: hinted = [] } = this.#overlay;
    const tried = [...pencilMarksOf(game), ...hinted];
    const supposed = new Map(tried.filter(([cell]) => marks[cell] === OPEN));
    this.board.show({
      ...{ puzzle, cells, lines, supposed, steps, flags: { given, ...flags } },
      ...{ crosses: true, revealed: game.won, letters: load("letters") ?? true },
      colours: game.won ? this.reveal : undefined,
      showsChipped: this.#mode === "restore" && !game.won,
      ticks: (line) => this.#ticksOf(cells, line, game.won),
    });
  }

  /**
   * Tell for each number of a line's clue whether it is ticked off.
   * @param {Uint8Array} cells @param {import("../model/geometry.js").Line} line
   * @param {boolean} won
   */
  #ticksOf(cells, line, won) {
    const { kind, geometry, clues } = this.puzzle;
    const clue = clues[line[0]][line[1]] ?? [];
    if (won) return clue.map(() => true);
    if (geometry.isSolid) return Array(clue.length).fill(isDone(cells, this.puzzle, line));
    const marks = lineOf(cells, geometry, line);
    const key = `${line} ${marks.join()}`;
    if (this.#ticks.size > MOST_REMEMBERED_LINES) this.#ticks.clear();
    if (!this.#ticks.has(key)) this.#ticks.set(key, finishedBlocks(kind, clue, marks));
    return this.#ticks.get(key) ?? [];
  }
}
