// The workbench is the frame that every document's screen shares. No part changes size with what it
// says, so nothing moves under the pointer. Only a hint that was asked for makes room for itself.
//
//   wide:  bar    panel       phone:  bar
//          main   more                main
//          tools  more                panel      and `more` is a sheet that opens over these
//                                     tools

import { box, button, make } from "./dom.js";
import { announcingMore } from "./overflow.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Return a screen's element, built from its five parts, and a function that opens or closes `more`.
 * @param {string} screen
 * @param {{bar: Child[], main: Child[], panel: Child[], tools: Child[], more: Child[]}} parts
 */
export function workbench(screen, { bar, main, panel, tools, more }) {
  const showMore = (/** @type {boolean} */ open) => {
    sheet.classList.toggle("open", open);
    opener.setAttribute("aria-expanded", String(open));
  };
  const opener = button("More", () => showMore(!sheet.classList.contains("open")), {
    className: "on-phone",
  });
  const closer = button("Close", () => showMore(false), { className: "on-phone closer" });
  const sheet = make("aside", { className: "more stack" }, closer, ...more);
  const element = box(
    `workbench ${screen}`,
    box("bar", ...bar, opener),
    box("main", ...main),
    box("panel card", ...panel),
    box("tools", ...tools),
    sheet,
  );
  for (const part of element.querySelectorAll(".scrolling, .inks, .current-clues, .more"))
    announcingMore(/** @type {HTMLElement} */ (part));
  return { element, showMore };
}
