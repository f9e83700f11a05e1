// This module goes from screen to screen. The address says all that a screen shows.

import { inThisTab } from "../storage/store.js";
import { fill } from "./dom.js";
import { dismissThoseOfTheScreen } from "./notices.js";
import { ignoreARepeatedPress } from "./presses.js";

/** Each type of document is shown on this screen. @type {Record<string, string>} */
const SCREENS = { draft: "design", clues: "solve", play: "play" };

/** Return the address of the screen that shows the document with a key. @param {string} key */
export const addressOf = (key) => key.replace(/^\w+/, (type) => SCREENS[type]);

/**
 * Show the screen at an address. It is there on return, so a notice that follows belongs to it.
 * @param {string} address
 */
export function go(address) {
  if (address !== location.hash.slice(1)) history.pushState(null, "", `#${address}`);
  redraw();
}

export const redraw = () => dispatchEvent(new Event("hashchange"));

/**
 * Show the screen that `build` makes for the address, now and whenever the address changes. The
 * signal that `build` gets aborts when its screen is left.
 * @param {(address: string, signal: AbortSignal) => HTMLElement} build
 */
export function showScreens(build) {
  const place = /** @type {HTMLElement} */ (document.getElementById("screen"));
  let life = new AbortController();
  // Screens of one sort, such as the shelf at any of its addresses, share a scroll position.
  const scrollKey = () => `scroll/${place.firstElementChild?.classList[0]}`;
  function show() {
    fill(place, build(location.hash.slice(1), life.signal));
    place.scrollTop = inThisTab.load(scrollKey()) ?? 0;
  }
  const rememberScroll = () => inThisTab.save(scrollKey(), place.scrollTop);
  addEventListener("pagehide", rememberScroll);
  addEventListener("hashchange", () => {
    rememberScroll();
    ignoreARepeatedPress();
    life.abort();
    life = new AbortController();
    dismissThoseOfTheScreen();
    show();
  });
  show();
}
