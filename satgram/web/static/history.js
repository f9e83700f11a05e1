// Undo and redo, over whole states.

import { button } from "./dom.js";

const MOST_STEPS = 500;

/** @template T */
export class History {
  /** @type {T[]} */ #past = [];
  /** @type {T[]} */ #future = [];

  /**
   * @param {T} state
   * @param {(state: T) => void} onChange
   * @param {AbortSignal} signal ends the keyboard shortcuts
   */
  constructor(state, onChange, signal) {
    this.state = state;
    this.onChange = onChange;
    this.buttons = [
      button("Undo", () => this.#move(this.#past, this.#future), {
        disabled: true,
        title: "Ctrl+Z",
      }),
      button("Redo", () => this.#move(this.#future, this.#past), {
        disabled: true,
        title: "Ctrl+Y",
      }),
    ];
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /** @param {T} state */
  push(state) {
    this.#past = [...this.#past.slice(-MOST_STEPS), this.state];
    this.#future = [];
    this.#set(state);
  }

  /** @param {T[]} from @param {T[]} to */
  #move(from, to) {
    const state = from.pop();
    if (state === undefined) return;
    to.push(this.state);
    this.#set(state);
  }

  /** @param {T} state */
  #set(state) {
    this.state = state;
    this.buttons[0].disabled = !this.#past.length;
    this.buttons[1].disabled = !this.#future.length;
    this.onChange(state);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = event.key?.toLowerCase();
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.buttons[key === "y" || event.shiftKey ? 1 : 0].click();
  }
}
