// This module lets a mouse, a pen or fingers work a 3D board. A drag from a cube is a stroke, and
// any other drag turns the cuboid.

import { LEFT, LONGEST_PRESS, MIDDLE, RIGHT, WHEEL_ZOOM, distance } from "../board/pointers.js";
import { repeats } from "../ui/presses.js";

const RADIANS_PER_PIXEL = 0.009;
const WHEEL_NOTCH_PIXELS = 100;

/**
 * Return a function that gives, for a point of the canvas, the cube which a drag has reached along
 * a line through its first cube. It goes by the cubes as they stood, since the drag chips them from
 * under the pointer.
 * @param {import("./board.js").CubeBoard} board @param {number} first @param {number[]} start
 */
function dragFrom(board, first, start) {
  const { geometry } = board;
  const faces = board.faces();
  const cells = geometry
    .linesThrough(first)
    .flatMap(([axis, index]) => geometry.lines[axis][index]);
  const inSight = faces.inSight(cells);
  return (/** @type {number[]} */ point) => {
    if (distance(point, start) <= LONGEST_PRESS) return first;
    const under = faces.at(point)?.cell;
    if (under !== undefined && cells.includes(under)) return under;
    const gaps = inSight.map(({ middle }) => distance(middle, point));
    return inSight[gaps.indexOf(Math.min(...gaps))]?.cell ?? first;
  };
}

/** @param {import("./board.js").CubeBoard} board */
export function listenToCubePointers(board) {
  const { canvas } = board;
  /**
   * Each pointer that is down was last seen at this point of the canvas.
   * @type {Map<number, number[]>}
   */
  const down = new Map();
  /** @type {((point: number[]) => number) | null} */ let drag = null;
  /** @type {{press: PointerEvent, cell: number} | null} */ let chip = null;
  let pans = false; // When one of two fingers lifts, the other must not turn the cuboid.

  canvas.onpointerdown = (event) => {
    if (![LEFT, MIDDLE, RIGHT].includes(event.button)) return;
    canvas.setPointerCapture(event.pointerId);
    const point = board.pointAt(event);
    down.set(event.pointerId, point);
    board.rest();
    board.followsKeys = false;
    pans = down.size > 1 || event.button === MIDDLE;
    drag = null;
    // A second finger means moving the view, so what the first one began was not meant.
    if (pans) return board.endStroke(false);
    const face = board.faces().at(point);
    if (!face) return board.moveCursor(null);
    // The first of two taps has taken its cube away, and the second was not meant for the next.
    if (chip && repeats(chip.press, event) && face.cell !== chip.cell) return;
    drag = dragFrom(board, face.cell, point);
    chip = { press: event, cell: face.cell };
    board.beginStroke(face.cell, event.button === RIGHT || event.shiftKey);
  };

  canvas.onpointermove = (event) => {
    const [before, now] = [down.get(event.pointerId), board.pointAt(event)];
    if (!before) {
      if (board.stroke) return; // A key is held.
      board.followsKeys = false;
      return board.moveCursor(board.faces().at(now)?.cell ?? null);
    }
    down.set(event.pointerId, now);
    if (board.stroke && drag) return board.moveCursor(drag(now));
    const [right, lower] = now.map((at, side) => (at - before[side]) / down.size);
    if (!pans) return board.turn(right * RADIANS_PER_PIXEL, lower * RADIANS_PER_PIXEL);
    board.camera.pan([right, lower]);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return board.repaint();
    const between = now.map((at, side) => (at + other[side]) / 2);
    board.zoom((distance(now, other) || 1) / (distance(before, other) || 1), between);
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (down.delete(event.pointerId)) board.endStroke(event.type === "pointerup");
  };
  canvas.onpointerleave = () => board.followsKeys || board.moveCursor(null);
  canvas.oncontextmenu = (event) => event.preventDefault();

  canvas.onwheel = (event) => {
    event.preventDefault();
    if (board.stroke) return;
    // A touchpad sends many small steps, and its pinch comes with Ctrl.
    const notches = event.deltaMode ? Math.sign(event.deltaY) : event.deltaY / WHEEL_NOTCH_PIXELS;
    const steps = event.ctrlKey ? Math.sign(notches) / 2 : notches;
    board.zoom(WHEEL_ZOOM ** -steps, board.pointAt(event));
  };
}
