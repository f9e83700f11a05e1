// Playing one puzzle.

import { Board } from "../board/board.js";
import {
  givenCells,
  isBegun,
  layersOf,
  newGame,
  pencilMarksOf,
  startOf,
  wasScanned,
  withMarks,
} from "../model/game.js";
import { finishedBlocks } from "../model/lines.js";
import { BLANK, OPEN } from "../model/palette.js";
import { cellsOf, fromNative, hasTrianglesAsColours, lineOf, sizeText } from "../model/puzzle.js";
import { load, save } from "../storage/store.js";
import { box, button, checkbox, fill, folded, make, plural, press, remark } from "../ui/dom.js";
import { inkButtons } from "../ui/inks.js";
import { historyTools, tool } from "../ui/tools.js";
import { workbench } from "../ui/workbench.js";
import { HintPanel } from "./hint-panel.js";
import { Readout } from "./readout.js";
import { Timer, clockText } from "./timer.js";

/**
 * @typedef {import("../model/game.js").GameValue} GameValue
 * @typedef {{label: string, leave: () => void}} WayBack
 */

const MODES = /** @type {const} */ (["fill", "cross", "move"]);
const MOST_REMEMBERED_LINES = 5000;
const RULES =
  "The numbers are the runs of filled cells in each line, in order. Runs of one colour have a gap between them.";
const TRIANGLE_RULES = "Each triangle is an ink of its own, with its own numbers.";
const HELP = [
  "Click or drag to fill. Use the right button, or Cross, to cross out. Do it again to take a mark back. Cells with a blue corner are given.",
  "With Pencil on, marks only try an idea. Keep them, or rub them all out.",
  "Two fingers, Move or the wheel scroll. Drag a long clue to see its other end.",
  "Keys: arrows move; Space fills and X crosses, and holding either drags; digits pick an ink; + and − zoom.",
];

export class Game {
  /** @type {typeof MODES[number]} */ #mode = "fill";
  #ink = 1;
  /** @type {"marks" | "pencil"} */ #layer = "marks";
  /** @type {import("./hint-panel.js").Overlay} */ #overlay = {};
  /** @type {number | undefined} */ #lastMarked;
  /** @type {Map<string, boolean[]>} */ #ticks = new Map();

  /**
   * @param {import("../storage/documents.js").Work<GameValue>} work
   * @param {{name: string, puzzle: import("../model/puzzle.js").Native}} entry as it is listed now
   * @param {import("./hint-panel.js").HintSource} hintSource
   * @param {WayBack | null} back
   * @param {AbortSignal} signal
   */
  constructor(work, entry, hintSource, back, signal) {
    this.work = work;
    this.entry = entry;
    const puzzle = (this.puzzle = fromNative(entry.puzzle));
    this.start = cellsOf(startOf(entry.puzzle), puzzle.palette);
    this.readout = new Readout(puzzle.geometry);
    this.given = givenCells(entry.puzzle);
    this.timer = new Timer(work, signal);
    /** @type {import("../board/board.js").Handlers} */
    const handlers = {
      begin: (cell, crossing) => this.#stroke(cell, crossing),
      onDigit: (digit) => digit < puzzle.palette.length && this.#chooseInk(digit),
      onPaint: (scene, cell, counter) => this.readout.show(scene, cell, counter),
    };
    this.board = new Board(handlers, "play", signal);
    this.hints = new HintPanel(hintSource, {
      puzzle,
      marks: () => layersOf(work.value).marks,
      lastMarked: () => this.#lastMarked,
      wasScanned: (place) => wasScanned(work.value, place),
      show: (overlay, cell) => this.#showHint(overlay, cell),
      mark: (changes) => this.#mark("marks", changes),
    });
    this.heading = make("h1");
    this.status = make("div", { className: "message", role: "status" });
    this.inks =
      puzzle.palette.length > 2 ? inkButtons(puzzle, 1, (ink) => this.#chooseInk(ink)) : [];
    this.modes = [
      tool("Fill", "square", () => this.#chooseMode("fill")),
      tool("Cross", "cross", () => this.#chooseMode("cross"), "X, or the right button"),
      tool("Move", "move", () => this.#chooseMode("move")),
    ];
    this.pencil = tool("Pencil", "pencil", () => this.#togglePencil());
    this.hint = tool("Hint", "bulb", () => this.hints.advance());
    this.back = back;
    this.element = this.#page(signal);
    work.onChange(() => this.#refresh(), signal);
    press([this.pencil], -1);
    press(this.modes, 0);
    this.#refresh();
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
    const { kind, geometry, palette } = this.puzzle;
    const ownRules = [
      kind.rules,
      hasTrianglesAsColours(this.puzzle) ? TRIANGLE_RULES : "",
      geometry.rules,
    ].filter(Boolean);
    const help = folded(
      "How to play",
      ...[RULES, ...ownRules, ...HELP].map((text) => make("p", {}, text)),
    );
    help.open = ownRules.length > 0;
    const [fillTool, crossTool, moveTool] = this.modes;
    const { element, showMore } = workbench("play", {
      bar: [
        back &&
          button("‹", back.leave, {
            ariaLabel: `Back to ${back.label}`,
            title: back.label,
            className: "back",
          }),
        box(
          "name",
          this.heading,
          remark([sizeText(puzzle), puzzle.difficulty].filter(Boolean).join(" · ")),
        ),
        this.timer.element,
        this.board.zoomButtons,
      ],
      main: [this.readout.element, this.board.element],
      panel: [this.status, this.hints.element],
      tools: [
        this.inks.length > 0 && box("inks", ...this.inks),
        box(
          "tool-row",
          fillTool,
          crossTool,
          this.pencil,
          moveTool,
          ...historyTools(this.work, signal),
          this.hint,
        ),
      ],
      more: [
        box("row", button("Start again", startAgain), kind.namesInks(palette) && letters),
        help,
        credit && remark(`Credit: ${credit}`),
      ],
    });
    this.board.returnFocusFrom(element);
    return element;
  }

  /** @param {typeof MODES[number]} mode */
  #chooseMode(mode) {
    this.#mode = mode;
    press(this.modes, MODES.indexOf(mode));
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
    if (this.#mode === "move") this.#chooseMode("fill");
  }

  #startAgain() {
    if (!isBegun(this.work.value) || !confirm("Clear all your marks, and start again?")) return;
    this.work.edit((game) => ({
      ...game,
      ...newGame(game.name, game.puzzle),
      pencil: undefined,
      scanned: undefined,
    }));
    this.timer.reset();
  }

  /** @param {"marks" | "pencil"} layer @param {Map<number, number>} changes */
  #mark(layer, changes) {
    this.#lastMarked = [...changes.keys()].at(-1) ?? this.#lastMarked;
    this.work.edit((game) => withMarks(game, layer, changes));
  }

  /**
   * A drag keeps to one line, and changes only cells that are open or like its first.
   * @param {number} first @param {boolean} crossing
   * @returns {import("../board/board.js").Stroke | null}
   */
  #stroke(first, crossing) {
    if (this.#mode === "move" || this.work.value.won) return null;
    const layer = this.#layer;
    const layers = layersOf(this.work.value);
    const before = layers[layer];
    const fixed = layer === "pencil" ? layers.marks : this.start;
    const wanted = crossing || this.#mode === "cross" ? BLANK : this.#ink;
    const colour = before[first] === wanted ? OPEN : wanted;
    const mayChange = (/** @type {number} */ cell) =>
      fixed[cell] === OPEN && [OPEN, before[first]].includes(before[cell]);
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
    this.#overlay = {};
    this.hints.reset();
    this.heading.textContent = (game.won && puzzle.title) || name;
    this.hint.disabled = this.hints.element.hidden = game.won;
    fill(this.status, ...(game.won ? this.#congratulation() : this.#pencilChoices()));
    this.status.hidden = !this.status.firstChild;
    this.#draw();
  }

  #congratulation() {
    const { title, author } = this.entry.puzzle;
    const { back, timer } = this;
    const facts = [author && `by ${author}`, !timer.isHidden && `in ${clockText(timer.seconds)}`];
    const verdict = make(
      "p",
      { className: "verdict good" },
      title ? `Solved: ${title}` : "Solved!",
    );
    return [
      box("words", verdict, remark(facts.filter(Boolean).join(" · "))),
      back && button(back.label, back.leave, { className: "primary" }),
    ];
  }

  #pencilChoices() {
    const { size } = pencilMarksOf(this.work.value);
    if (!size) return [];
    const keep = () => this.work.edit((game) => withMarks(game, "marks", pencilMarksOf(game)));
    const rubOut = () => this.work.edit((game) => ({ ...game, pencil: undefined }));
    return [
      box("words", make("p", {}, plural(size, "pencil mark"))),
      button("Keep", keep),
      button("Rub out", rubOut),
    ];
  }

  /** @param {import("./hint-panel.js").Overlay} overlay @param {number} [cell] */
  #showHint(overlay, cell) {
    this.#overlay = overlay;
    this.status.hidden = true;
    this.#draw();
    if (cell === undefined) return;
    this.board.lastCell = cell;
    this.board.reveal(cell);
  }

  #draw(game = this.work.value) {
    const { puzzle, given } = this;
    const cells = layersOf(game).marks;
    const { flags, lines, supposed = pencilMarksOf(game) } = this.#overlay;
    this.board.show({
      ...{ puzzle, cells, lines, supposed, flags: { given, ...flags } },
      ...{ crosses: true, revealed: game.won, letters: load("letters") ?? true },
      ticks: (line) => this.#ticksOf(cells, line, game.won),
    });
  }

  /** @param {Uint8Array} cells @param {import("../model/geometry.js").Line} line @param {boolean} won */
  #ticksOf(cells, line, won) {
    const { kind, geometry, clues } = this.puzzle;
    const clue = clues[line[0]][line[1]] ?? [];
    if (won) return clue.map(() => true);
    const marks = lineOf(cells, geometry, line);
    const key = `${line} ${marks.join()}`;
    if (this.#ticks.size > MOST_REMEMBERED_LINES) this.#ticks.clear();
    if (!this.#ticks.has(key)) this.#ticks.set(key, finishedBlocks(kind, clue, marks));
    return this.#ticks.get(key) ?? [];
  }
}
