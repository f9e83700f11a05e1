// This module counts the time spent on a game. The time is stored beside the game, so that undo
// leaves it alone.

import { isBegun } from "../model/game.js";
import { forget, load, save, saveRoutinely } from "../storage/store.js";
import { button } from "../ui/dom.js";

/** @param {number} seconds */
export function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

/** A Timer runs from a game's first mark until it is won, while the page is in view. */
export class Timer {
  /** @param {import("../storage/documents.js").Work<import("../model/game.js").GameValue>} work @param {AbortSignal} signal */
  constructor(work, signal) {
    this.key = `timer/${work.key}`;
    this.element = button("", () => this.#toggle(), { className: "timer" });
    const ticking = setInterval(() => {
      const isRunning =
        !document.hidden && !work.value.won && isBegun(work.value) && load(work.key);
      if (isRunning) saveRoutinely(this.key, this.seconds + 1);
      this.#show();
    }, 1000);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.#show();
  }

  /** @returns {number} */
  get seconds() {
    return load(this.key) ?? 0;
  }

  get isHidden() {
    return Boolean(load("hides timer"));
  }

  reset() {
    forget(this.key);
    this.#show();
  }

  #toggle() {
    save("hides timer", !this.isHidden);
    this.#show();
  }

  #show() {
    this.element.textContent = this.isHidden ? "Timer" : clockText(this.seconds);
    this.element.title = this.isHidden ? "Show the timer" : "Hide the timer";
  }
}
