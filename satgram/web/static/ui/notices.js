// This module shows errors, warnings and progress. They float above every screen, so that they are
// always in view.

import { box, button, make } from "./dom.js";

/** @type {Map<unknown, {element: HTMLElement, lasting: boolean}>} */
const shown = new Map();

/**
 * Show a notice, which stays until it is dismissed or replaced, or the screen changes. It replaces
 * an earlier notice on the same `topic`. A `lasting` notice outlasts a change of screen, and a
 * `calm` one says that nothing went wrong. An `offer` is a button's label and its action. If the
 * notice `asks`, nothing happens until the offer is taken, so that button gets the focus.
 * @param {string} text @param {object} [options] @param {unknown} [options.topic]
 * @param {boolean} [options.lasting] @param {boolean} [options.calm]
 * @param {[string, () => unknown]} [options.offer] @param {boolean} [options.asks]
 */
export function notify(text, { topic = text, lasting = false, calm = false, offer, asks } = {}) {
  const offered = offer && button(offer[0], () => (dismiss(topic), offer[1]()));
  const close = button(asks ? "Cancel" : "OK", () => dismiss(topic));
  const classes = ["notice", calm && "calm", offer && "with-offer"].filter(Boolean).join(" ");
  show(topic, box(classes, make("p", {}, text), offered, close), lasting);
  if (asks) offered?.focus();
}

/** @param {unknown} topic @param {string} text @param {() => void} cancel */
export function showProgress(topic, text, cancel) {
  const bar = make("progress", { ariaLabel: text });
  show(topic, box("notice calm busy", make("p", {}, text), bar, button("Cancel", cancel)), false);
}

/** @param {unknown} topic */
export function dismiss(topic) {
  shown.get(topic)?.element.remove();
  shown.delete(topic);
}

export function dismissThoseOfTheScreen() {
  for (const [topic, { lasting }] of shown) if (!lasting) dismiss(topic);
}

/** @param {unknown} topic @param {HTMLElement} element @param {boolean} lasting */
function show(topic, element, lasting) {
  dismiss(topic);
  shown.set(topic, { element, lasting });
  document.getElementById("notices")?.append(element);
}
