// This module counts the time spent on a game. The time is stored beside the game, so that undo
// leaves it alone.

import { isBegun } from "../model/game.js";
import { load, save, saveRoutinely } from "../storage/store.js";
import { button } from "../ui/dom.js";

const LAST_TICK = "last tick";
const SHORTEST_TICK_MS = 900;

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
    this.work = work;
    this.key = `timer/${work.key}`;
    this.element = button("", () => this.#toggle(), { className: "timer" });
    const ticking = setInterval(() => {
      const isRunning =
        !document.hidden && !work.value.won && isBegun(work.value) && load(work.key);
      if (isRunning) this.#tick();
      this.#show();
    }, 1000);
    work.onChange(() => this.#show(), signal);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.#show();
  }

  /** Return the seconds spent on the game, counting those before any new start. @returns {number} */
  get allSeconds() {
    return load(this.key) ?? 0;
  }

  get seconds() {
    return Math.max(0, this.allSeconds - (this.work.value.startedAt ?? 0));
  }

  get isHidden() {
    return Boolean(load("hides timer"));
  }

  /** Count one second, unless another tab that shows this game has just done so. */
  #tick() {
    const { key, time = 0 } = load(LAST_TICK) ?? {};
    if (key === this.key && Math.abs(Date.now() - time) < SHORTEST_TICK_MS) return;
    saveRoutinely(LAST_TICK, { key: this.key, time: Date.now() });
    saveRoutinely(this.key, this.allSeconds + 1);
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
