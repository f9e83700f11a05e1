// Asking the server. An answer to anything but the latest question is never handed on.

import { box, button, make, notify } from "./dom.js";

const SHOW_BUSY_AFTER = 350; // milliseconds
// Cancelling ends a worker process, so quick work that is no longer wanted may finish instead.
const CANCEL_AFTER = 600;
const STOPPED =
  "The studio is not answering. Start it again with “satgram studio”; your work is kept in this browser.";

/** @param {string} path @param {RequestInit} [request] @returns {Promise<any>} */
export async function fetchJson(path, request) {
  const response = await fetch(`api/${path}`, request).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(STOPPED);
  });
  const answer = await response
    .json()
    .catch(() => ({ error: `The studio failed (${response.status}).` }));
  if (answer.error) throw new Error(answer.error.replaceAll("`", ""));
  return answer;
}

/** One line of work, with a progress bar and a way to cancel. */
export class Asker {
  /** @type {{stop: AbortController, since: number} | null} */ #current = null;

  /**
   * @param {AbortSignal} signal
   * @param {(message: string) => void} [onFailure] also hears of cancelling
   */
  constructor(signal, onFailure) {
    this.onFailure = onFailure;
    const cancel = button("Cancel", () => {
      this.#current?.stop.abort();
      this.forget();
      onFailure?.("Cancelled.");
    });
    this.element = box("row busy", make("progress", { ariaLabel: "Working" }), cancel);
    this.element.hidden = true;
    signal.addEventListener("abort", () => this.forget());
  }

  /** @param {string} operation @param {object} fields @returns {Promise<any>} null if it failed or is stale */
  async ask(operation, fields) {
    this.forget();
    const mine = (this.#current = { stop: new AbortController(), since: performance.now() });
    setTimeout(() => mine === this.#current && (this.element.hidden = false), SHOW_BUSY_AFTER);
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields),
    };
    const answer = await fetchJson(operation, { ...request, signal: mine.stop.signal }).catch(
      (error) => error,
    );
    if (mine !== this.#current) return null;
    this.#current = null;
    this.element.hidden = true;
    if (!(answer instanceof Error)) return answer;
    (this.onFailure ?? notify)(answer.message);
    return null;
  }

  /** As `ask`, for work that has nothing to give when time runs out. @param {string} operation @param {object} fields */
  async get(operation, fields) {
    const answer = await this.ask(operation, fields);
    if (answer?.verdict !== "timeout") return answer;
    (this.onFailure ?? notify)("Out of time. That says nothing about the puzzle.");
    return null;
  }

  forget() {
    const stale = this.#current;
    this.#current = null;
    this.element.hidden = true;
    if (stale) setTimeout(() => stale.stop.abort(), stale.since + CANCEL_AFTER - performance.now());
  }
}
