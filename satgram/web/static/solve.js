// The Solve screen. The picture stays hidden until it is asked for.

import { Asker } from "./api.js";
import { Board } from "./board.js";
import { ClueEditor } from "./clue-editor.js";
import { lineNamed } from "./hint-panel.js";
import { design } from "./design.js";
import { box, button, capitalised, choice, fill, folded, labelled, make, remark } from "./dom.js";
import { download, encoded, fileField } from "./files.js";
import { History } from "./history.js";
import { play } from "./play.js";
import { OPEN, cellAt, cellsOf, clueText, fromNative, toNative } from "./puzzle.js";
import { ScanReview, scanOf, withScan } from "./scan-review.js";
import { load, save, watch } from "./store.js";
import { Verdict } from "./verdict.js";

/**
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {import("./play.js").Listed} Listed
 * @typedef {{slip: string, unique: boolean, puzzle: Native, axis?: string, index?: number, other_index?: number}} Correction
 */

const EXAMPLE = "Rows:\n1 1\n5\n5\n3\n1\nColumns:\n2\n4\n4\n4\n2";
/** @type {Native} */
const EMPTY = { rows: Array(5).fill([]), columns: Array(5).fill([]) };

export class Solver {
  /** @type {import("./verdict.js").Findings} */ #findings = { verdict: "" };
  /** @type {[number, number][]} */ #conflict = [];
  #showsPicture = false;

  /** @param {import("./play.js").Library} library @param {AbortSignal} signal */
  constructor(library, signal) {
    /** @type {History<Native>} */
    this.history = new History(load("solving") ?? EMPTY, () => this.#changed(), signal);
    this.editor = new ClueEditor((puzzle) => this.#edited(puzzle));
    this.board = new Board({ onClue: (axis, index) => this.editor.focus(axis, index) }, signal);
    this.verdict = new Verdict((findings) => this.#found(findings), signal);
    this.review = new ScanReview(() =>
      this.history.push({ ...this.history.state, reading: undefined }),
    );
    // With its crops the editor needs the wide column.
    this.editorPlaces = { side: box("stack"), wide: box("stack") };
    this.diagnosisAsker = new Asker(signal);
    this.corrections = box("stack choices");
    this.readNotes = box("stack");
    this.reader = new Asker(signal, (message) =>
      fill(this.readNotes, make("p", { className: "bad" }, message)),
    );
    this.reveal = button("Show the picture", () => this.#togglePicture(), { className: "primary" });
    this.whenSolvable = box(
      "row",
      this.reveal,
      button("Play, with hints", () =>
        play({ name: "Your puzzle", puzzle: this.history.state }, "solve"),
      ),
      button("Edit the picture", () =>
        design({ ...this.history.state, goal: this.#findings.solution }),
      ),
    );
    this.element = this.#page(library, signal);
    watch("solving", (other) => this.history.push(other), signal);
    this.#refresh();
  }

  /** @param {import("./play.js").Library} library @param {AbortSignal} signal */
  #page(library, signal) {
    const text = make("textarea", {
      rows: 5,
      placeholder: EXAMPLE,
      spellcheck: false,
      value: load("pasted") ?? "",
    });
    text.oninput = () => save("pasted", text.value);
    const readText = () => this.#read(new File([text.value || EXAMPLE], "the text"));
    const opener = folded(
      "Open clues",
      labelled("Paste or type clues, a game ID or a puzz.link address", text),
      box("row", button("Read them", readText)),
      fileField(
        "Or choose, drop or paste a file, a photograph or a screenshot",
        (file) => this.#read(file),
        signal,
      ),
      library.opened.length > 0 && this.#chooser("Your files", library.opened),
      this.reader.element,
      this.readNotes,
    );
    opener.open = this.history.state === EMPTY;
    const exporter = new Asker(signal);
    const evidence = box(
      "row",
      button("Download CNF", () => download(exporter, this.history.state, "cnf", ".cnf")),
      button("Download proof", () => download(exporter, this.history.state, "proof", "-proof.zip")),
    );
    const bar = box(
      "row tools",
      box("row", ...this.history.buttons),
      box("row", ...this.board.zoomButtons),
    );
    const judged = box(
      "card stack",
      this.verdict.element,
      this.whenSolvable,
      this.diagnosisAsker.element,
      this.corrections,
    );
    const side = box("stack", judged, this.editorPlaces.side, evidence, exporter.element);
    const main = box(
      "stack",
      opener,
      this.review.element,
      this.editorPlaces.wide,
      bar,
      this.board.element,
    );
    return box("workbench", main, side);
  }

  /** @param {string} label @param {Listed[]} listed */
  #chooser(label, listed) {
    const names = Object.fromEntries(listed.map(({ name }, index) => [`#${index}`, name]));
    const select = choice(label, { "": "Choose one…", ...names });
    select.onchange = () =>
      select.value && this.#open(listed[Number(select.value.slice(1))], select);
    return labelled(label, select);
  }

  /** @param {File} file */
  async #read(file) {
    const data = await encoded(file);
    const answer = data !== null && (await this.reader.get("read", { data, name: file.name }));
    if (!answer) return;
    const { puzzles } = answer;
    this.#open(puzzles[0]);
    if (puzzles.length === 1) return;
    this.readNotes.append(this.#chooser(`It holds ${puzzles.length} puzzles`, puzzles));
    this.readNotes.closest("details")?.setAttribute("open", "");
  }

  /** @param {Listed} listed @param {HTMLElement} [chooser] stays, if it is among the notes */
  #open({ puzzle, error, warning, layout, scan }, chooser) {
    const kept = chooser && this.readNotes.contains(chooser) && chooser.parentElement;
    const trouble = error ?? warning;
    const note = trouble
      ? make("p", { className: "bad" }, trouble.replaceAll("`", ""))
      : layout && remark(`Read ${layout}.`);
    fill(this.readNotes, note, kept);
    const opener = this.readNotes.closest("details");
    if (opener) opener.open = Boolean(trouble || kept);
    this.#showsPicture = false;
    if (puzzle) this.history.push(scan ? withScan(puzzle, scan) : puzzle);
  }

  /** @param {import("./puzzle.js").Puzzle | null} puzzle */
  #edited(puzzle) {
    if (!puzzle) {
      this.#clear();
      return this.verdict.withdraw(
        "Not checked",
        "The dashed field is not a clue. Write numbers such as 3 1, or 0 for none.",
      );
    }
    const { title, author, copyright, given, reading, scan, rows, columns } = this.history.state;
    const sameSize = rows.length === puzzle.height && columns.length === puzzle.width;
    this.history.push({
      ...toNative(puzzle),
      title,
      author,
      copyright,
      reading: reading === "sure" ? undefined : reading,
      scan,
      given: sameSize ? given : undefined,
    });
  }

  #changed() {
    // Storing what is already there raises no event, so two tabs cannot echo each other for ever.
    save("solving", this.history.state);
    this.#refresh();
  }

  #clear() {
    this.diagnosisAsker.forget();
    fill(this.corrections);
    this.#found({ verdict: "" });
  }

  #refresh() {
    const { state } = this.history;
    const scan = scanOf(state);
    const { side, wide } = this.editorPlaces;
    const [place, other] = scan ? [wide, side] : [side, wide];
    // Moving it takes the focus from a field, so it moves only when it must.
    if (this.editor.element.parentElement !== place) place.append(this.editor.element);
    [place.hidden, other.hidden] = [false, true];
    this.editor.show(fromNative(state));
    this.editor.showCrops(scan?.crops, (state.reading && scan?.doubts) || []);
    this.review.show(state);
    this.#clear();
    if ([...state.rows, ...state.columns].some((clue) => clue?.length)) this.verdict.judge(state);
    else this.verdict.withdraw("No clues yet", "Open some, or type them into the fields.");
  }

  /** @param {import("./verdict.js").Findings} findings */
  #found(findings) {
    this.#findings = findings;
    this.whenSolvable.hidden = !findings.solution;
    this.#showConflict([]);
    if (findings.verdict === "none") this.#diagnose();
  }

  async #diagnose() {
    const found = await this.diagnosisAsker.ask("diagnose", { puzzle: this.history.state });
    if (!found) return;
    const { conflict = [], reversals = [], fixes = [], complete } = found;
    this.#showConflict(conflict.map(lineNamed));
    const names = conflict.map((/** @type {[string, number]} */ line) => line.join(" "));
    const { scan } = this.history.state;
    const choices = [...reversals, ...fixes].map((fix) =>
      button(this.#describe(fix), () => this.history.push({ ...fix.puzzle, scan })),
    );
    const ending = complete
      ? "No single slip explains it."
      : "Time ran out before a correction was found.";
    fill(
      this.corrections,
      names.length > 0 &&
        remark(`These cannot all be met: ${names.slice(0, 12).join(", ")}${names[12] ? "…" : "."}`),
      choices.length ? make("h2", {}, "Apply a correction") : remark(ending),
      ...choices,
    );
  }

  /** @param {Correction} fix */
  #describe({ slip, unique, puzzle, axis, index, other_index: other }) {
    const outcome = unique ? "unique" : "several solutions";
    if (!axis || !index) return `Undo this: ${slip} (${outcome})`;
    if (other) return `Exchange ${axis}s ${index} and ${other} (${outcome})`;
    const { clues, palette } = fromNative(puzzle);
    const clue = clues[axis === "row" ? 0 : 1][index - 1];
    return `${capitalised(axis)} ${index} should read ${clueText(clue, palette)} (${outcome})`;
  }

  /** @param {[number, number][]} lines */
  #showConflict(lines) {
    this.#conflict = lines;
    this.editor.markConflict(lines);
    this.#draw();
  }

  #togglePicture() {
    this.#showsPicture = !this.#showsPicture;
    this.#draw();
    this.board.element.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const puzzle = fromNative(this.history.state);
    const { solution, varying = [] } = this.#findings;
    const rows = (this.#showsPicture && solution) || this.history.state.given;
    const cells = rows
      ? cellsOf(rows, puzzle.palette)
      : new Uint8Array(puzzle.width * puzzle.height).fill(OPEN);
    const flags = {
      varying: this.#showsPicture ? varying.map((place) => cellAt(puzzle, place)) : [],
    };
    this.reveal.textContent = this.#showsPicture ? "Hide the picture" : "Show the picture";
    this.board.show({
      puzzle,
      cells,
      flags,
      lines: this.#conflict,
      letters: load("letters") ?? true,
    });
  }
}
