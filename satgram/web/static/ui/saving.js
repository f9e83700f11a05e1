// This module saves a puzzle as a file.

import { isUnconfirmed } from "../model/puzzle.js";
import { Asker } from "./api.js";
import { box, button, choice, labelled } from "./dom.js";
import { download } from "./files.js";
import { dismiss, notify } from "./notices.js";

/** @typedef {import("../model/puzzle.js").Native} Native */

const PAGES = { pdf: "PDF", png: "PNG", svg: "SVG", html: "Playable page" };
const UNCONFIRMED =
  "Nothing was saved: only json can say that these clues are an unconfirmed reading. " +
  "Compare them with the image and confirm them, or save as json.";

/**
 * Return the controls that save a puzzle, and the function `saveAs` behind them. `suffixes` maps
 * each format to its suffix. `puzzleFor` gives the puzzle to save, or null once it has said why
 * there is none.
 * @param {Record<string, string>} suffixes @param {(format: string) => Native | null} puzzleFor
 * @param {AbortSignal} signal
 */
export function saver(suffixes, puzzleFor, signal) {
  const asker = new Asker(signal);
  const named = Object.entries(suffixes).map(([name, suffix]) => [name, `${name} (${suffix})`]);
  const chosen = choice("Format", { ...PAGES, ...Object.fromEntries(named) }, "json");

  /**
   * Show a warning unless the user has accepted it, and return whether it was shown.
   * @param {string} warning @param {string[]} accepted
   * @param {(accepted: string[]) => unknown} retry
   */
  function mustAsk(warning, accepted, retry) {
    if (!warning || accepted.includes(warning)) return false;
    const saveAnyway = () => retry([...accepted, warning]);
    notify(warning, { topic: asker, offer: ["Save anyway", saveAnyway], asks: true });
    return true;
  }

  /**
   * Download the puzzle in a format, but first ask about any loss that is not among the `accepted`
   * warnings. Agreeing saves the puzzle as it is by then.
   * @param {string} format @param {string} suffix @param {string[]} accepted
   * @returns {Promise<void>}
   */
  async function saveAs(format, suffix = suffixes[format] ?? `.${format}`, accepted = []) {
    const retry = (/** @type {string[]} */ more) => saveAs(format, suffix, more);
    dismiss(asker);
    const found = puzzleFor(format);
    if (!found) return;
    if (isUnconfirmed(found) && format !== "json") return notify(UNCONFIRMED, { topic: asker });
    const { guessed, ...puzzle } = { satgram: 1, ...found };
    const guess = guessed
      ? `The file was read ${guessed.layout}. That is a guess, which a saved file cannot show.`
      : "";
    if (mustAsk(guess, accepted, retry)) return;
    const name = (puzzle.title || "puzzle").slice(0, 60) + suffix;
    // Native JSON needs no server, so work can be saved even when that has stopped.
    if (format === "json") return download(name, `${JSON.stringify(puzzle)}\n`);
    const file = await asker.get("Saving", "export", { puzzle, format, seconds: 120 });
    if (!file) return;
    const dropped = file.dropped.join(", ");
    if (mustAsk(dropped && `The ${format} format cannot hold: ${dropped}.`, accepted, retry))
      return;
    const bytes = Uint8Array.from(atob(file.data), (char) => char.charCodeAt(0));
    download(name, bytes);
    if (file.warning) notify(`Saved, but ${file.warning}.`, { topic: asker });
  }

  const saveButton = button("Save", () => saveAs(chosen.value));
  return { element: box("row ends", labelled("Format", chosen), saveButton), saveAs };
}
