// A board under the keyboard. Its keys work wherever the focus is, except in a field.

import { BLANK, OPEN, clueText } from "../model/puzzle.js";
import { isTyping } from "../ui/dom.js";
import { ZOOM_STEP } from "./geometry.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [FILLING, CROSSING] = [
  [" ", "Enter"],
  ["x", "X"],
];

/** @param {import("./board.js").Board} board @param {AbortSignal} signal */
export function listenToKeys(board, signal) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { key, target } = event;
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const pressesAButton =
      FILLING.includes(key) && target instanceof Element && target.matches("button, a, summary");
    if (pressesAButton || !board.canvas.offsetParent) return;
    if (key in ARROWS) {
      board.focus();
      const cell = board.cellAt(
        board.placeOf(board.lastCell).map((index, side) => index + ARROWS[key][side]),
      );
      board.moveCursor(cell);
      board.reveal(cell);
    } else if ([...FILLING, ...CROSSING].includes(key)) {
      board.reveal(board.lastCell);
      if (!board.stroke && !event.repeat) board.beginStroke(board.lastCell, CROSSING.includes(key));
    } else if (/^[1-9]$/.test(key)) board.handlers.onDigit?.(Number(key));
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
  const [x, y] = board.placeOf(board.lastCell);
  const [row, column] = [puzzle.clues[0][y], puzzle.clues[1][x]].map((clue) =>
    clueText(clue, puzzle.palette),
  );
  const colour = cells[board.lastCell];
  const ink = puzzle.palette.length > 2 ? `ink ${puzzle.palette[colour]?.symbol}` : "filled";
  const state = { [OPEN]: "open", [BLANK]: "blank" }[colour] ?? ink;
  board.spoken.textContent = `Row ${y + 1}, column ${x + 1}: ${state}. Row clue ${row}. Column clue ${column}.`;
}
