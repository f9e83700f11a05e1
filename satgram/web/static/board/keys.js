// This module lets the keyboard work a board. The keys work wherever the focus is, except in a
// field.

import { BLANK, OPEN, signOf } from "../model/palette.js";
import { clueText } from "../model/puzzle.js";
import { capitalised, isTyping } from "../ui/dom.js";
import { ZOOM_STEP } from "./sizing.js";

/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const FILLING = [" ", "Enter"];
const CROSSING = ["x", "X"];

/** @param {import("./board.js").Board} board @param {AbortSignal} signal */
export function listenToKeys(board, signal) {
  const marking = [...FILLING, ...CROSSING];

  /** @param {KeyboardEvent} event */
  function onKey({ key, repeat, shiftKey }) {
    if (key in ARROWS) {
      board.focus();
      const cell = board.scene?.puzzle.geometry.cellToward(board.lastCell, ARROWS[key]) ?? 0;
      board.moveCursor(cell);
      board.reveal(cell);
    } else if (marking.includes(key)) {
      board.reveal(board.lastCell);
      if (!board.stroke && !repeat) board.beginStroke(board.lastCell, CROSSING.includes(key));
    } else {
      const isFresh = !repeat && !board.stroke;
      return Boolean(
        isFresh && board.handlers.onLetter?.(key.toLowerCase(), shiftKey, board.lastCell),
      );
    }
    return true;
  }

  listenForKeys(board, onKey, marking, signal);
}

/**
 * Listen for the keys that all boards share, which pick inks and zoom. Any other key goes to
 * `onKey`, which returns whether it had a use for it. A stroke lasts while one of the `marking`
 * keys is held.
 * @param {import("./surface.js").Surface} board @param {(event: KeyboardEvent) => boolean} onKey
 * @param {string[]} marking @param {AbortSignal} signal
 */
export function listenForKeys(board, onKey, marking, signal) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { key, target } = event;
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const pressesAButton =
      FILLING.includes(key) && target instanceof Element && target.matches("button, a, summary");
    if (pressesAButton || !board.canvas.offsetParent || !board.scene) return;
    if (/^[1-9]$/.test(key)) board.handlers.onDigit?.(Number(key));
    else if (["+", "=", "-"].includes(key)) board.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (!onKey(event)) return;
    event.preventDefault();
    speak(board);
  }

  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", ({ key }) => marking.includes(key) && board.endStroke(true), {
    signal,
  });
  addEventListener("blur", () => board.endStroke(true), { signal });
  board.canvas.onfocus = () =>
    board.canvas.matches(":focus-visible") && board.moveCursor(board.lastCell);
}

/**
 * Tell a screen reader the current cell's name, its state and its clues.
 * @param {import("./surface.js").Surface} board
 */
function speak(board) {
  if (!board.scene) return;
  const { puzzle, cells, flags } = board.scene;
  const { geometry, palette } = puzzle;
  const clues = geometry.linesThrough(board.lastCell).map(([axis, index]) => {
    return `${geometry.axisNames[axis]} clue ${clueText(puzzle.clues[axis][index], puzzle)}`;
  });
  const colour = cells[board.lastCell];
  const [blank, inked] = geometry.isSolid ? ["chipped", "kept"] : ["blank", "filled"];
  const state =
    { [OPEN]: "open", [BLANK]: blank }[colour] ??
    (palette.length > 2 ? `ink ${signOf(palette, colour)}` : inked);
  const given = flags?.given?.includes(board.lastCell) ? ", given" : "";
  const sentences = [`${geometry.cellName(board.lastCell)}: ${state}${given}`, ...clues];
  board.spoken.textContent = `${sentences.map(capitalised).join(". ")}.`;
}
