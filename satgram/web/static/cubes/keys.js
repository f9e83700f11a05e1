// This module lets the keyboard work a 3D board. The arrows move within one slice, and two more
// keys go in and out.

import { ARROWS, FILLING, listenForKeys } from "../board/keys.js";
import { AXES } from "../model/cuboid.js";

/** @typedef {import("./board.js").CubeBoard} CubeBoard */

/** @type {Record<string, number>} */
const DEEPER = { PageDown: 1, PageUp: -1, "]": 1, "[": -1 };
/** @type {Record<string, string>} */
const MODES = { x: "cross", X: "cross", k: "fill", K: "fill" };
const SLICING = ["c", "r", "l"]; // These keys slice across the three axes.
const TURN = Math.PI / 12;

/** @param {CubeBoard} board @param {AbortSignal} signal */
export function listenToCubeKeys(board, signal) {
  const { geometry } = board;
  const marking = [...FILLING, ...Object.keys(MODES)];
  /**
   * This axis was sliced last, and it stays chosen while the cursor is at the surface.
   * @type {number | null}
   */
  let chosenAxis = null;
  const depthAxis = () => board.slice?.axis ?? chosenAxis ?? board.camera.deepestAxis;
  const positionOn = (/** @type {number} */ axis) => geometry.placeInBox(board.lastCell)[axis];

  /** @param {number} cell */
  function goTo(cell) {
    board.focus();
    board.followsKeys = true;
    board.moveCursor(cell);
    board.reveal(cell);
  }

  /** @param {number} axis @param {number} position */
  function sliceAt(axis, position) {
    chosenAxis = axis;
    const cell = geometry.movedTo(board.lastCell, axis, position);
    board.sliceAt(axis, geometry.placeInBox(cell)[axis]);
    goTo(cell);
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, shiftKey, repeat }) {
    const depth = depthAxis();
    if (key in ARROWS && shiftKey) {
      chosenAxis = null;
      board.turn(ARROWS[key][0] * TURN, ARROWS[key][1] * TURN);
    } else if (key in ARROWS) {
      const [axis, step] = moveFor(board, depth, ARROWS[key]);
      goTo(geometry.movedTo(board.lastCell, axis, positionOn(axis) + step));
    } else if (key in DEEPER)
      sliceAt(depth, positionOn(depth) + DEEPER[key] * board.camera.inward(depth));
    else if (SLICING.includes(key)) sliceAt(SLICING.indexOf(key), positionOn(SLICING.indexOf(key)));
    else if (key === "Escape") {
      board.sliceAt(depth, board.isReversed(depth) ? geometry.shape[depth] - 1 : 0);
      chosenAxis = null;
    } else if (!marking.includes(key)) return false;
    else if (!board.stroke && !repeat) {
      goTo(board.lastCell);
      board.beginStroke(board.lastCell, shiftKey, MODES[key]);
    }
    return true;
  }

  listenForKeys(board, onKey, marking, signal);
}

/**
 * Return the axis, and the step along it, that look most like an arrow key's direction on the
 * canvas.
 * @param {CubeBoard} board @param {number} depthAxis @param {number[]} arrow
 */
function moveFor({ camera: { directions } }, depthAxis, [across, down]) {
  const [level, steep] = AXES.filter((axis) => axis !== depthAxis).sort(
    (one, other) => Math.abs(directions[other][0]) - Math.abs(directions[one][0]),
  );
  if (across) return [level, directions[level][0] < 0 ? -across : across];
  return [steep, directions[steep][1] < 0 ? -down : down];
}
