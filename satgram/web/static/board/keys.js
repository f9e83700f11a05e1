// A board under the keyboard. Its keys work wherever the focus is, except in a field.

import { BLANK, OPEN, signOf } from "../model/palette.js";
import { clueText } from "../model/puzzle.js";
import { capitalised, isTyping } from "../ui/dom.js";
import { ZOOM_STEP } from "./layout.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [FILLING, CROSSING] = [
  [" ", "Enter"],
  ["x", "X"],
];
const NUMBER_KEYS = ["r", "c"]; // by axis

/** @param {import("./board.js").Board} board @param {AbortSignal} signal */
export function listenToKeys(board, signal) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { key, target } = event;
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const pressesAButton =
      FILLING.includes(key) && target instanceof Element && target.matches("button, a, summary");
    if (pressesAButton || !board.canvas.offsetParent || !board.scene) return;
    if (key in ARROWS) {
      board.focus();
      const cell = board.scene.puzzle.geometry.neighbour(board.lastCell, ARROWS[key]);
      board.moveCursor(cell);
      board.reveal(cell);
    } else if ([...FILLING, ...CROSSING].includes(key)) {
      board.reveal(board.lastCell);
      if (!board.stroke && !event.repeat) board.beginStroke(board.lastCell, CROSSING.includes(key));
    } else if (/^[1-9]$/.test(key)) board.handlers.onDigit?.(Number(key));
    else if (NUMBER_KEYS.includes(key) && board.handlers.onNumberKey)
      board.handlers.onNumberKey(NUMBER_KEYS.indexOf(key), board.lastCell);
    else if (["+", "=", "-"].includes(key)) board.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else return;
    event.preventDefault();
    speak(board);
  }

  addEventListener("keydown", onKeyDown, { signal });
  addEventListener(
    "keyup",
    ({ key }) => [...FILLING, ...CROSSING].includes(key) && board.endStroke(true),
    { signal },
  );
  addEventListener("blur", () => board.endStroke(true), { signal });
  board.canvas.onfocus = () =>
    board.canvas.matches(":focus-visible") && board.moveCursor(board.lastCell);
}

/** @param {import("./board.js").Board} board */
function speak(board) {
  if (!board.scene) return;
  const { puzzle, cells } = board.scene;
  const { geometry, palette } = puzzle;
  const clues = geometry
    .linesThrough(board.lastCell)
    .map(
      ([axis, index]) =>
        `${geometry.axisNames[axis]} clue ${clueText(puzzle.clues[axis][index], puzzle)}`,
    );
  const colour = cells[board.lastCell];
  const state =
    { [OPEN]: "open", [BLANK]: "blank" }[colour] ??
    (palette.length > 2 ? `ink ${signOf(palette, colour)}` : "filled");
  const sentences = [`${geometry.cellName(board.lastCell)}: ${state}`, ...clues];
  board.spoken.textContent = `${sentences.map(capitalised).join(". ")}.`;
}
