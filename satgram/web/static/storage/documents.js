// The one way in which work is kept. A document is a draft, a game or a set of clues. Its key is
// its kind and its id, and its value is plain JSON that is never changed in place.

import { notify } from "../ui/notices.js";
import { PREFIX, forget, inThisTab, keysFrom, load, save, saveRoutinely } from "./store.js";

const MOST_STEPS = 500;
const CHARACTERS_KEPT_OVER_A_RELOAD = 300_000; // of each document's history
const FOLLOWED = "Another tab changed this, and this tab has followed it. Undo takes that back.";
const HISTORY_LOST = "Your browser had no room to keep the undo history over the reload.";
const REMOVED = "Another tab removed this. If you change it here, it is kept again.";

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @template T */
export class Work {
  /** @type {T[]} */ #past = [];
  /** @type {T[]} */ #future = [];
  /** @type {Set<() => void>} */ #listeners = new Set();
  #lastField = "";

  /** @param {string} key @param {T} blank its value until it is first stored */
  constructor(key, blank) {
    this.key = key;
    /** @type {T} */
    this.value = load(key) ?? blank;
    const before = inThisTab.load(`history/${key}`);
    if (before?.isLost) {
      notify(HISTORY_LOST);
      inThisTab.save(`history/${key}`, null);
    } else if (before && same(before.value, this.value))
      [this.#past, this.#future] = [before.past, before.future];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get isShown() {
    return this.#listeners.size > 0;
  }

  /** @param {() => void} listener @param {AbortSignal} signal */
  onChange(listener, signal) {
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * @param {(value: T) => T} change gets the document as it is now
   * @param {string} field edits in a row from one field are one step to undo
   */
  edit(change, field = "") {
    this.catchUp();
    const value = change(this.value);
    if (same(value, this.value)) return;
    if (!field || field !== this.#lastField) this.#beginStep();
    this.#lastField = field;
    this.#store(value);
  }

  undo() {
    this.#move(() => [this.#past, this.#future]);
  }

  redo() {
    this.#move(() => [this.#future, this.#past]);
  }

  /** Take over what another tab has stored. */
  catchUp() {
    const value = load(this.key);
    if (value === undefined || same(value, this.value)) return;
    this.#beginStep();
    this.#set(value);
    if (this.isShown) notify(FOLLOWED);
  }

  keepHistoryOverAReload() {
    const steps = Math.floor(CHARACTERS_KEPT_OVER_A_RELOAD / JSON.stringify(this.value).length) + 1;
    const [past, future] = [this.#past.slice(-steps), this.#future.slice(-steps)];
    const key = `history/${this.key}`;
    // The page is closing, so only the next one can report a failure.
    if (!inThisTab.save(key, { value: this.value, past, future }) && (this.canUndo || this.canRedo))
      inThisTab.save(key, { isLost: true });
  }

  #beginStep() {
    this.#past = [...this.#past.slice(-MOST_STEPS), this.value];
    this.#future = [];
    this.#lastField = "";
  }

  /** @param {() => T[][]} stacks the one to take from and the one to add to */
  #move(stacks) {
    this.catchUp();
    const [from, to] = stacks();
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.value);
    this.#lastField = "";
    this.#store(value);
  }

  /** @param {T} value */
  #store(value) {
    save(this.key, value);
    this.#set(value);
  }

  /** @param {T} value */
  #set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener();
  }
}

/** Those that this tab has shown, so that their histories outlast a change of screen. @type {Map<string, Work<any>>} */
const opened = new Map();

addEventListener("storage", ({ key, newValue }) => {
  const work = opened.get(key?.slice(PREFIX.length) ?? "");
  if (!work) return;
  if (newValue !== null) work.catchUp();
  else if (work.isShown) notify(REMOVED);
  else opened.delete(work.key);
});
addEventListener("pagehide", () => opened.forEach((work) => work.keepHistoryOverAReload()));

/** @template T @param {string} key @param {T} blank @returns {Work<T>} */
export function openDocument(key, blank) {
  const work = opened.get(key) ?? new Work(key, blank);
  opened.set(key, work);
  work.catchUp();
  return work;
}

/** Keys of one kind sort by age. @param {string} kind */
export const newKey = (kind) => `${kind}/${Date.now()}-${Math.random().toString(36).slice(2, 6)}`;

/** @param {string} kind @param {unknown} value @returns {string} its key */
export function createDocument(kind, value) {
  const key = newKey(kind);
  save(key, value);
  return key;
}

/** @param {string} key */
export function removeDocument(key) {
  opened.delete(key);
  forget(key);
  forget(`timer/${key}`);
}

/** The newest first. @param {string} kind @returns {{key: string, value: any}[]} */
export const documentsOf = (kind) =>
  keysFrom(`${kind}/`)
    .reverse()
    .map((key) => ({ key, value: load(key) }))
    .filter(({ value }) => value);

/** The one last shown in this tab, or else in any; or else the newest, or a new one. @param {string} kind @returns {string} */
export function latestKey(kind) {
  const shown = [inThisTab.load(`latest/${kind}`), load(`latest/${kind}`)];
  const existing = shown.find((key) => key && (opened.has(key) || load(key)));
  return existing ?? documentsOf(kind)[0]?.key ?? newKey(kind);
}

/** @param {string} kind @param {string} key */
export function rememberAsLatest(kind, key) {
  inThisTab.save(`latest/${kind}`, key);
  if (load(key) && load(`latest/${kind}`) !== key) saveRoutinely(`latest/${kind}`, key);
}
