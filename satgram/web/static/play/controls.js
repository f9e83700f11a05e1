// This module holds the tools, the help and the strokes of the two ways to play: filling in a flat
// grid, and chipping cubes off a cuboid.

import { BLANK, OPEN } from "../model/palette.js";

/**
 * @typedef {"fill" | "cross" | "restore" | "move"} Mode
 * @typedef {{mode: Mode, label: string, icon: string, title?: string}} Tool
 * @typedef {object} Controls
 * @property {Tool[]} tools The first tool is chosen at the start, and the last moves the view.
 * @property {string[]} help
 * @property {string} acceptLabel The button that makes pencil marks real has this label.
 * @property {(mode: Mode) => Mode} secondary It returns what the right button does in a mode.
 * @property {(mode: Mode, first: number, ink: number) => {colour: number, replaces: number[]}} stroke
 *   It returns the colour that a drag gives and those that it replaces, if its first cell has the
 *   colour `first`.
 */

/** @type {Controls} */
const FILLING = {
  tools: [
    { mode: "fill", label: "Fill", icon: "square" },
    { mode: "cross", label: "Cross", icon: "cross", title: "X, or the right button" },
    { mode: "move", label: "Move", icon: "move" },
  ],
  help: [
    "Click or drag to fill. Use the right button, or Cross, to cross out. Do it again to take a mark back. Cells with a blue corner are given.",
    "With Pencil on, marks only try an idea. Keep them, or rub them all out.",
    "Two fingers, Move or the wheel scroll. Drag a long clue to see its other end.",
    "Keys: arrows move; Space fills and X crosses, and holding either drags; digits pick an ink; + and − zoom.",
  ],
  acceptLabel: "Keep",
  secondary: () => "cross",
  stroke(mode, first, ink) {
    const wanted = mode === "cross" ? BLANK : ink;
    return { colour: first === wanted ? OPEN : wanted, replaces: [OPEN, first] };
  },
};

/** @type {Controls} */
const CHIPPING = {
  tools: [
    { mode: "cross", label: "Chip", icon: "hammer", title: "X" },
    { mode: "fill", label: "Keep", icon: "square", title: "K, or the right button" },
    { mode: "restore", label: "Mend", icon: "cube", title: "Put chipped cubes back" },
    { mode: "move", label: "Turn", icon: "turn", title: "Or drag beside the block" },
  ],
  help: [
    "Click or drag to chip. Use the right button, or Keep, to guard a cube from the chisel. A number dims once its line is all chipped or kept. Mend shows the chipped cubes beside the block, or all those of a slice, to put them back.",
    "Drag beside the block to turn it, and use the sliders to look inside. The wheel or two fingers zoom. Cubes with a blue corner are given.",
    "With Pencil on, marks only try an idea. Apply them, or rub them all out.",
    "Keys: arrows move, and with Shift turn; Page Down and Page Up go in and out; C, R and L slice at the cursor's column, row or layer, and Esc closes; X chips and K keeps, and holding either drags; Space uses the tool.",
  ],
  acceptLabel: "Apply", // Keep is a tool here.
  secondary: (mode) => (mode === "fill" ? "cross" : "fill"),
  stroke(mode, first, ink) {
    const putsBack = mode === "restore" || (mode === "cross" && first === BLANK);
    if (putsBack) return { colour: OPEN, replaces: [BLANK] };
    return mode === "cross"
      ? { colour: BLANK, replaces: [OPEN] }
      : FILLING.stroke(mode, first, ink);
  },
};

/** @param {import("../model/geometry.js").Geometry} geometry */
export const controlsFor = (geometry) => (geometry.isSolid ? CHIPPING : FILLING);
