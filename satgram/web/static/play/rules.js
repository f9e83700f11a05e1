// This module explains each kind of puzzle in a dialog, with a small solved example. A kind's rules
// show by themselves the first time that it is played.

import { boardFor } from "../board/boards.js";
import { cellsOf, fromNative, hasTrianglesAsColours, puzzleOfPicture } from "../model/puzzle.js";
import { load, tryToSave } from "../storage/store.js";
import { box, button, make, remark } from "../ui/dom.js";
import { ignoreARepeatedPress } from "../ui/presses.js";

/**
 * @typedef {import("../model/puzzle.js").Puzzle} Puzzle
 * @typedef {object} Lesson
 * @property {string} name
 * @property {(puzzle: Puzzle) => boolean} applies
 * @property {string} rules
 * @property {string} caption The caption says what to notice in the example.
 * @property {Record<string, any> & {goal: any[]}} example
 *   The example is in native JSON. If it has no clues, they are those of its goal.
 */

const KNOWN = "known rules";
const CAPS = { "#": "#000000", d: "#ffffff/#000000", b: "#000000\\#ffffff" };
const TWO_INKS = { r: "#d9453d", g: "#2e8b57" };

/** @type {Lesson[]} */
const LESSONS = [
  {
    name: "Nonograms",
    applies: ({ geometry }) => !geometry.isSolid,
    rules:
      "The numbers are the runs of filled cells in each line, in order, with a gap between any two. " +
      "Fill what must be filled, cross out what cannot be, and a picture appears.",
    caption: "“2 2” is two filled cells, a gap, and two more.",
    example: { goal: ["..#..", "#####", "##.##"] },
  },
  {
    name: "In colour",
    applies: ({ kind, palette }) => kind.namesInks(palette),
    rules:
      "Each number has the ink of its run. Runs of one ink need a gap between them, but runs of " +
      "different inks may touch. Pick an ink below the board.",
    caption: "In the middle row, red touches green. In the last, a gap parts two greens.",
    example: { palette: TWO_INKS, goal: [".rrr.", "grrrg", "gg.gg"] },
  },
  {
    name: "Blots",
    applies: ({ kind }) => kind.name === "blots",
    rules: "A ? is a blot: a run whose length is not told. It has at least one cell.",
    caption: "The ? of the middle row is five cells long, and that of the top row is one.",
    example: {
      kind: "blots",
      rows: [["?"], ["?"], [2, "?"]],
      columns: [[2], [2], [2], ["?"], [2]],
      goal: ["..#..", "#####", "##.##"],
    },
  },
  {
    name: "Triangles",
    applies: ({ kind }) => kind.hasCaps,
    rules:
      "A triangle beside a number caps that end of its run, and counts in its length. Two runs " +
      "need no gap where either has a cap between them. Pick a triangle as you would an ink.",
    caption: "The top row has a run of 2 and a run of 3, with two caps each and no gap.",
    example: { kind: "glued", palette: CAPS, goal: ["dbd#b", "#####", "##.##"] },
  },
  {
    name: "Triangles as inks",
    applies: hasTrianglesAsColours,
    rules:
      "Each triangle is an ink of its own, with its own numbers. Pick it as you would any ink.",
    caption: "The top row has one triangle, three red cells, and one other triangle.",
    example: {
      palette: { ...TWO_INKS, d: "#ffffff/#d9453d", b: "#d9453d\\#ffffff" },
      goal: ["drrrb", ".ggg.", ".g.g."],
    },
  },
  {
    name: "Triddlers",
    applies: ({ geometry }) => !geometry.isRectangle && !geometry.isSolid,
    rules:
      "Lines run in three directions, and each cell lies in three. Read a clue toward the " +
      "hexagon, and go on as its arrow points.",
    caption: "The outlined clue reads “3 1”, and its line is shaded where it is blank.",
    example: { sides: [2, 2, 2, 2, 2, 2], goal: ["..###..", "##...##", ".#####.", "...#..."] },
  },
  {
    name: "In 3D",
    applies: ({ geometry, kind }) => geometry.isSolid && kind.tellsEachBlock,
    rules:
      "Chip away the cubes that do not belong. The numbers on a face are the runs of cubes in the " +
      "line behind it, from that face inward. With several inks, also give each cube its ink.",
    caption: "Behind “2 1” stand two cubes, a gap, and one more.",
    example: {
      rows: [[[2, 1]]],
      columns: [Array(4).fill(null)],
      pillars: [Array(4).fill(null)],
      goal: [["##.#"]],
    },
  },
  {
    name: "Counting cubes",
    applies: ({ kind }) => !kind.tellsEachBlock,
    rules:
      "Chip away the cubes that do not belong. A number says how many stay in the line behind " +
      "it. If it is plain, they touch. In a circle, they are in exactly two groups; in a square, " +
      "in three or more. A face with no number tells nothing.",
    caption: "Each of these lines keeps 3 cubes: in one group, in two, and in three.",
    example: {
      kind: "counts",
      rows: [[[[3, 1]], null, [[3, 2]], null, [[3, 3]]]],
      columns: [Array(5).fill(null)],
      pillars: Array(5).fill(Array(5).fill(null)),
      goal: [["..###", ".....", ".#.##", ".....", "#.#.#"]],
    },
  },
];

/** Show the rules of a puzzle that this player has not seen yet. @param {Puzzle} puzzle @param {AbortSignal} signal */
export function showNewRules(puzzle, signal) {
  const known = [load(KNOWN) ?? []].flat();
  const lessons = LESSONS.filter(({ name, applies }) => applies(puzzle) && !known.includes(name));
  showLessons(lessons, signal);
}

/** Show all the rules of a puzzle. @param {Puzzle} puzzle @param {AbortSignal} signal */
export function showRules(puzzle, signal) {
  const lessons = LESSONS.filter(({ applies }) => applies(puzzle));
  showLessons(lessons, signal);
}

/**
 * Show the first of some lessons in a dialog, whose button leads on to the rest.
 * @param {Lesson[]} lessons @param {AbortSignal} signal
 */
function showLessons([lesson, ...rest], signal) {
  if (!lesson || signal.aborted) return;
  const life = new AbortController();
  const dialog = make("dialog", { className: "card lesson", ariaLabel: lesson.name });
  const remove = () => {
    life.abort();
    dialog.remove();
  };
  dialog.onclose = () => {
    remove();
    tryToSave(KNOWN, [...new Set([load(KNOWN) ?? [], lesson.name].flat())]);
    showLessons(rest, signal);
  };
  signal.addEventListener("abort", remove);
  const close = () => {
    ignoreARepeatedPress();
    dialog.close();
  };
  const next = button(rest.length ? "Next" : "Got it", close, {
    className: "primary",
    autofocus: true,
  });
  const words = [make("h1", {}, lesson.name), make("p", {}, lesson.rules), remark(lesson.caption)];
  dialog.append(exampleOf(lesson, life.signal), box("stack", ...words, next));
  document.body.append(dialog);
  dialog.showModal();
}

/** Return a lesson's example, solved, on a board that takes no input. @param {Lesson} lesson @param {AbortSignal} signal */
function exampleOf({ example }, signal) {
  const { goal, sides } = example;
  const noClues = { rows: goal.map(() => []), columns: [...goal[0]].map(() => []) };
  const stated = fromNative({
    ...noClues,
    ...(sides && { backslash_lines: [], slash_lines: [] }),
    ...example,
  });
  const cells = cellsOf(goal, stated.palette);
  const puzzle = example.rows ? stated : puzzleOfPicture(cells, stated);
  const board = boardFor(puzzle.geometry, {}, "view", signal);
  board.show({ puzzle, cells, letters: true, lines: sides ? [[1, 1]] : [] });
  board.element.inert = true;
  return box("example", board.element);
}
