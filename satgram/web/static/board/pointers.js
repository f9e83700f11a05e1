// This module lets a mouse, a pen or fingers work a flat board.

import { repeats } from "../ui/presses.js";

export const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
// A pinch whose scale has a smaller logarithm is only a wobble while two fingers scroll.
const LEAST_PINCH = 0.12;
export const WHEEL_ZOOM = 1.1;
export const LONGEST_PRESS = 6; // A pointer that has moved more pixels than this was dragging.

/** @param {number[]} one @param {number[]} other */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {import("./board.js").Board} board */
export function listenToPointers(board) {
  const { canvas, view } = board;
  /**
   * Each pointer that is down was last seen at this point of the screen.
   * @type {Map<number, number[]>}
   */
  const down = new Map();
  // The drag began in the band of clues of this axis.
  /** @type {number | null} */ let heldClues = null;
  /** @type {{at: number[], act: () => void} | null} */ let pressedClue = null;
  /** @type {PointerEvent | null} */ let arrowPress = null;
  let pinch = 1; // Two fingers have spread by this factor since the last zoom.

  /** @param {number[]} distances */
  const scrollBy = (distances) =>
    board.scrollTo(view.scroll.map((at, side) => at + distances[side]));

  /** @param {import("./paint.js").Target} clue @param {number[]} point @param {PointerEvent} event */
  function pressClue({ line, block }, point, { button, clientX, clientY }) {
    const [axis, index] = line;
    const cells = board.scene?.puzzle.geometry.lines[axis][index] ?? [];
    const near = board.cellNear(point);
    if (view.bands[axis]) heldClues = axis;
    board.moveCursor(cells.includes(near) ? near : cells[0]);
    board.handlers.onClue?.(line);
    const act = () => board.handlers.onCluePressed?.(line, block);
    if (button === LEFT) pressedClue = { at: [clientX, clientY], act };
  }

  canvas.onpointerdown = (event) => {
    if (![LEFT, MIDDLE, RIGHT].includes(event.button)) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, [event.clientX, event.clientY]);
    heldClues = pressedClue = null;
    // A second finger means scrolling, so what the first one began was not meant.
    if (down.size > 1) return board.endStroke(false);
    const point = board.pointAt(event);
    // The last arrow goes once it has been pressed, and a second tap would find a cell there.
    if (board.pressArrow(point) || repeats(arrowPress, event)) {
      arrowPress = event;
      return;
    }
    if (board.isOnCells(point) && event.button !== MIDDLE)
      board.beginStroke(board.cellNear(point), event.button === RIGHT || event.shiftKey);
    const clue = board.clueAt(point);
    if (clue) pressClue(clue, point, event);
  };

  canvas.onpointermove = (event) => {
    const [before, now] = [down.get(event.pointerId), [event.clientX, event.clientY]];
    if (before) down.set(event.pointerId, now);
    if (distance(now, pressedClue?.at ?? now) > LONGEST_PRESS) pressedClue = null;
    if (!before || board.stroke) return board.moveCursor(board.cellNear(board.onCanvas(now)));
    const moved = before.map((at, side) => (at - now[side]) / down.size);
    if (heldClues !== null && view.needed[heldClues] > view.bands[heldClues]) {
      board.pullClues(heldClues, -moved[heldClues]);
      moved[heldClues] = 0;
    }
    scrollBy(moved);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return;
    pinch *= (distance(now, other) || 1) / (distance(before, other) || 1);
    if (Math.abs(Math.log(pinch)) < LEAST_PINCH) return;
    board.zoom(pinch, board.onCanvas(now.map((at, side) => (at + other[side]) / 2)));
    pinch = 1;
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (down.delete(event.pointerId)) board.endStroke(event.type === "pointerup");
    if (event.type === "pointerup") pressedClue?.act();
    pressedClue = null;
  };
  // After a touch the cursor stays, and with it the clues of its lines.
  canvas.onpointerleave = ({ pointerType }) =>
    pointerType === "mouse" && !canvas.matches(":focus-visible") && board.moveCursor(null);
  canvas.oncontextmenu = (event) => event.preventDefault();

  canvas.onwheel = (event) => {
    event.preventDefault();
    const unit = event.deltaMode ? view.cell : 1;
    const distances = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey) board.zoom(WHEEL_ZOOM ** -Math.sign(event.deltaY), board.pointAt(event));
    else scrollBy(event.shiftKey && !event.deltaX ? distances.reverse() : distances);
  };
}
