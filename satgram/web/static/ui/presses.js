// The second press of a double click or a double tap lands on whatever the first one has uncovered.
// This module tells such a press from one that was meant.

/** @typedef {{clientX: number, clientY: number, timeStamp: number}} Press */

const DOUBLE_PRESS_MS = 450;
const DOUBLE_PRESS_PIXELS = 12;

/**
 * Tell whether a press comes so soon after an earlier one, and so near it, that the two are one.
 * @param {Press | null} earlier @param {Press} press
 */
export const repeats = (earlier, press) =>
  earlier !== null &&
  press.timeStamp - earlier.timeStamp < DOUBLE_PRESS_MS &&
  Math.hypot(press.clientX - earlier.clientX, press.clientY - earlier.clientY) <
    DOUBLE_PRESS_PIXELS;

/** @type {Press | null} */ let latest = null;
/** This press replaced what lay under it. @type {Press | null} */ let replacing = null;
let latestLabel = "";
let isSwallowing = false;

/** Say that the latest press has replaced what lay under it, so that its repetition does nothing. */
export function ignoreARepeatedPress() {
  replacing = latest;
}

/** @param {MouseEvent} event */
function swallow(event) {
  // A click that a key or a script causes has no count of presses.
  if (!isSwallowing || (event.type === "click" && !event.detail)) return;
  event.stopPropagation();
  event.preventDefault();
}

addEventListener(
  "pointerdown",
  (event) => {
    // A button that is still there may well be pressed again.
    const label = event.target instanceof Element && event.target.closest("button")?.textContent;
    isSwallowing = repeats(replacing, event) && !(label && label === latestLabel);
    latestLabel = label || "";
    if (!isSwallowing) replacing = null;
    latest = event;
    swallow(event);
  },
  true,
);
// A slow press counts from its end.
addEventListener("pointerup", (event) => (latest = event), true);
addEventListener("click", swallow, true);
