// Saving a puzzle as a file.

import { Asker } from "./api.js";
import { box, button, choice, labelled } from "./dom.js";
import { download } from "./files.js";
import { notify } from "./notices.js";

/** @typedef {import("../model/puzzle.js").Native} Native */

const PAGES = { pdf: "PDF", png: "PNG", svg: "SVG", html: "Playable page" };

/**
 * @param {Record<string, string>} suffixes by format
 * @param {(format: string) => Native | null} puzzleFor null if it has said why there is none
 * @param {AbortSignal} signal
 */
export function saver(suffixes, puzzleFor, signal) {
  const asker = new Asker(signal);
  const named = Object.entries(suffixes).map(([name, suffix]) => [name, `${name} (${suffix})`]);
  const chosen = choice("Format", { ...PAGES, ...Object.fromEntries(named) }, "json");

  /** @param {string} format @param {string} suffix */
  async function saveAs(format, suffix = suffixes[format] ?? `.${format}`) {
    const puzzle = puzzleFor(format);
    if (!puzzle) return;
    const name = (puzzle.title || "puzzle").slice(0, 60) + suffix;
    // Native JSON needs no server, so work can be saved even when that has stopped.
    if (format === "json") return download(name, `${JSON.stringify(puzzle)}\n`);
    const file = await asker.get("Saving", "export", { puzzle, format, seconds: 120 });
    if (!file) return;
    download(
      name,
      Uint8Array.from(atob(file.data), (char) => char.charCodeAt(0)),
    );
    const dropped =
      file.dropped.length > 0 && `The ${format} format cannot hold: ${file.dropped.join(", ")}.`;
    if (dropped || file.warning) notify(dropped || `Saved, but ${file.warning}.`, { topic: asker });
  }

  const element = box(
    "row ends",
    labelled("Format", chosen),
    button("Save", () => saveAs(chosen.value)),
  );
  return { element, saveAs };
}
