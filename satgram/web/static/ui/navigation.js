// Going from screen to screen. The address says all that a screen shows.

import { fill } from "./dom.js";
import { dismissThoseOfTheScreen } from "./notices.js";

/** The screen for each kind of document. @type {Record<string, string>} */
const SCREENS = { draft: "design", clues: "solve", play: "play" };

/** @param {string} key a document's */
export const addressOf = (key) => key.replace(/^\w+/, (kind) => SCREENS[kind]);

/** The new screen is there on return, so a notice that follows belongs to it. @param {string} address */
export function go(address) {
  if (address !== location.hash.slice(1)) history.pushState(null, "", `#${address}`);
  redraw();
}

export const redraw = () => dispatchEvent(new Event("hashchange"));

/** @param {(address: string, signal: AbortSignal) => HTMLElement} build the signal ends a screen's life */
export function showScreens(build) {
  const place = /** @type {HTMLElement} */ (document.getElementById("screen"));
  let life = new AbortController();
  const show = () => fill(place, build(location.hash.slice(1), life.signal));
  addEventListener("hashchange", () => {
    life.abort();
    life = new AbortController();
    dismissThoseOfTheScreen();
    show();
  });
  show();
}
