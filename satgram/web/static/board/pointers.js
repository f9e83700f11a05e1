// A board under a mouse, a pen or fingers.

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const LEAST_PINCH = 0.12; // as a logarithm; less is only a wobble while two fingers scroll
const WHEEL_ZOOM = 1.1;

/** @param {import("./board.js").Board} board */
export function listenToPointers(board) {
  const { canvas, view } = board;
  /** Where each pointer that is down was last seen, on the screen. @type {Map<number, number[]>} */
  const down = new Map();
  /** @type {number | null} */ let heldClues = null; // the axis of the band in which a drag began
  let pinch = 1; // how far two fingers have spread since the last zoom

  /** @param {number[]} onScreen */
  function onCanvas([x, y]) {
    const { left, top } = canvas.getBoundingClientRect();
    return [x - left, y - top];
  }

  /** @param {number[]} distances */
  const scrollBy = (distances) =>
    board.scrollTo(view.scroll.map((at, side) => at + distances[side]));

  canvas.onpointerdown = (event) => {
    if (![LEFT, MIDDLE, RIGHT].includes(event.button)) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, [event.clientX, event.clientY]);
    heldClues = null;
    // A second finger means scrolling, so what the first one began was not meant.
    if (down.size > 1) return board.endStroke(false);
    const point = onCanvas([event.clientX, event.clientY]);
    const [onRowClues, onColumnClues] = point.map((at, side) => at < view.bands[side]);
    const cell = board.cellNear(point);
    if (onRowClues !== onColumnClues) {
      heldClues = Number(onColumnClues);
      board.moveCursor(cell);
      board.handlers.onClue?.(heldClues, board.placeOf(cell)[1 - heldClues]);
    }
    if (!onRowClues && !onColumnClues && event.button !== MIDDLE)
      board.beginStroke(cell, event.button === RIGHT || event.shiftKey);
  };

  canvas.onpointermove = (event) => {
    const [before, now] = [down.get(event.pointerId), [event.clientX, event.clientY]];
    if (before) down.set(event.pointerId, now);
    if (!before || board.stroke) return board.moveCursor(board.cellNear(onCanvas(now)));
    const moved = before.map((at, side) => (at - now[side]) / down.size);
    if (heldClues !== null && view.needed[heldClues] > view.bands[heldClues]) {
      board.pullClues(heldClues, -moved[heldClues]);
      moved[heldClues] = 0;
    }
    scrollBy(moved);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return;
    const apart = (/** @type {number[]} */ place) =>
      Math.hypot(place[0] - other[0], place[1] - other[1]) || 1;
    pinch *= apart(now) / apart(before);
    if (Math.abs(Math.log(pinch)) < LEAST_PINCH) return;
    board.zoom(pinch, onCanvas(now.map((at, side) => (at + other[side]) / 2)));
    pinch = 1;
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (down.delete(event.pointerId)) board.endStroke(event.type === "pointerup");
  };
  // After a touch the cursor stays, and with it the clues of its lines.
  canvas.onpointerleave = ({ pointerType }) =>
    pointerType === "mouse" && !canvas.matches(":focus-visible") && board.moveCursor(null);
  canvas.oncontextmenu = (event) => event.preventDefault();

  canvas.onwheel = (event) => {
    event.preventDefault();
    const unit = event.deltaMode ? view.cell : 1;
    const distances = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey)
      board.zoom(WHEEL_ZOOM ** -Math.sign(event.deltaY), onCanvas([event.clientX, event.clientY]));
    else scrollBy(event.shiftKey && !event.deltaX ? distances.reverse() : distances);
  };
}
