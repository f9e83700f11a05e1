// This module sends requests to the server. Only the answer to the latest question is handed on.

import { dismiss, notify, showProgress } from "./notices.js";

/**
 * @typedef {object} Listed
 *   A Listed holds one puzzle of a file, or the reason why it cannot be shown.
 * @property {string} name
 * @property {import("../model/puzzle.js").Native} [puzzle]
 * @property {string} [error]
 * @property {string} [warning]
 * @property {import("../model/clue-set.js").Scan} [scan]
 * @typedef {{kind: string, size: number, colors: number, themes: Record<string, string[]>}} Offer
 *   An Offer lists the themes in which a puzzle can be made, each with its difficulties.
 * @typedef {{opened: Listed[], gallery: Listed[], offers: Offer[], formats: Record<string, string>}} Library
 */

const SHOW_PROGRESS_AFTER_MS = 500;
// Cancelling ends a worker process, so quick work that is no longer wanted may finish instead.
const CANCEL_AFTER_MS = 600;
const LOOK_FOR_SERVER_EVERY_MS = 1500;
const IS_GUEST = !["127.0.0.1", "localhost"].includes(location.hostname);
const TO_RESTART = IS_GUEST
  ? "Check the network, or start it again on the computer and scan its new code"
  : `Start it again with “satgram studio --port ${location.port}”`;
const STOPPED = `The studio is not answering. ${TO_RESTART}; your work is kept in this browser.`;

let isLookingForServer = false;

/**
 * Return a message from the server without the backquotes that it puts around names, and with its
 * advice for the command line replaced by what to do in the studio.
 * @param {string} text
 */
export const inStudioWords = (text) =>
  text
    .replace('remove "reading" from the file', "confirm them in Solve")
    .replace("which `diagnose` may find", "and any corrections are listed below")
    .replace("use `make`", "open it in Design")
    .replace("`make` turns any picture", "Design turns any picture")
    .replace("`make` turns it", "the command “satgram make” turns it")
    .replaceAll("`", "");

/**
 * Return the JSON answer of an API route, or throw an error with a message for the user.
 * @param {string} path @param {RequestInit} [request] @returns {Promise<any>}
 */
export async function fetchJson(path, request) {
  const response = await fetch(`api/${path}`, request).catch((error) => {
    if (error.name === "AbortError") throw error;
    waitForServer();
    throw new Error(STOPPED);
  });
  const answer = await response
    .json()
    .catch(() => ({ error: `The studio failed (${response.status}).` }));
  if (answer.error) throw new Error(inStudioWords(answer.error));
  return answer;
}

/** Show a notice until the server answers again, and then send the event "serverback". */
async function waitForServer() {
  notify(STOPPED, { lasting: true });
  if (isLookingForServer) return;
  isLookingForServer = true;
  do await new Promise((resolve) => setTimeout(resolve, LOOK_FOR_SERVER_EVERY_MS));
  while (!(await fetch("icon.svg", { cache: "no-store" }).catch(() => null)));
  isLookingForServer = false;
  dismiss(STOPPED);
  dispatchEvent(new Event("serverback"));
}

/**
 * An Asker has one question to the server under way at a time. It shows the progress, a way to
 * cancel, and any failure as notices.
 */
export class Asker {
  /** @type {{stop: AbortController, since: number} | null} */ #current = null;

  /**
   * Make an Asker that lives until the signal aborts. If `onFailure` is given, it takes the place
   * of a failure's notice, and also hears of cancelling.
   * @param {AbortSignal} signal @param {(message: string) => void} [onFailure]
   */
  constructor(signal, onFailure) {
    this.onFailure = onFailure;
    signal.addEventListener("abort", () => this.forget());
  }

  /**
   * Ask the server for an operation, and return its answer, or null if it failed or is no longer
   * wanted. Notices describe the work by `doing`, such as "Reading a.png".
   * @param {string} doing @param {string} operation @param {object} fields @returns {Promise<any>}
   */
  async ask(doing, operation, fields) {
    this.forget();
    const mine = (this.#current = { stop: new AbortController(), since: performance.now() });
    const cancel = () => {
      mine.stop.abort();
      this.forget();
      this.onFailure?.("Cancelled.");
    };
    setTimeout(
      () => mine === this.#current && showProgress(this, `${doing}…`, cancel),
      SHOW_PROGRESS_AFTER_MS,
    );
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields),
      signal: mine.stop.signal,
    };
    const answer = await fetchJson(operation, request).catch((error) => error);
    if (mine !== this.#current) return null;
    this.#current = null;
    dismiss(this);
    if (!(answer instanceof Error)) return answer;
    if (this.onFailure) this.onFailure(answer.message === STOPPED ? "" : answer.message);
    else if (answer.message !== STOPPED)
      notify(`${doing} failed: ${answer.message}`, { topic: this });
    return null;
  }

  /**
   * Ask the server for work that has nothing to give when time runs out. Return its answer, or null
   * after a failure or a timeout. The notice of a timeout offers `tryLonger`, if that is given.
   * @param {string} doing @param {string} operation @param {object} fields
   * @param {() => unknown} [tryLonger]
   */
  async get(doing, operation, fields, tryLonger) {
    const answer = await this.ask(doing, operation, fields);
    if (answer?.verdict !== "timeout") return answer;
    notify(`${doing} ran out of time. That says nothing about the puzzle.`, {
      topic: this,
      offer: tryLonger && ["Try for longer", tryLonger],
    });
    return null;
  }

  /** Drop the question that is under way, so that its answer is never handed on. */
  forget() {
    const stale = this.#current;
    this.#current = null;
    dismiss(this);
    if (stale)
      setTimeout(() => stale.stop.abort(), stale.since + CANCEL_AFTER_MS - performance.now());
  }
}
