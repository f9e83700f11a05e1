// This module makes the tool buttons, which have an icon above their label.

import { button, isTyping, make } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
/** Each icon is an SVG path in a square of side 24. @type {Record<string, string>} */
const ICONS = {
  square: "M5 5h14v14H5z",
  cross: "M6 6l12 12M18 6L6 18",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  hammer: "M4 20l9-9M9 7l4-4 8 8-4 4z",
  cube: "M12 3l8 4v10l-8 4-8-4V7zM4 7l8 4 8-4M12 11v10",
  turn: "M20 12a8 8 0 11-3-6.2M18 2v5h-5",
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-3",
  redo: "M16 5l5 5-5 5M21 10H9a5 5 0 000 10h3",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  line: "M4 20L20 4",
  drop: "M12 3c3 5 6 8 6 12a6 6 0 01-12 0c0-4 3-7 6-12z",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  pin: "M12 21v-6M7 15h10l-2-5V4H9v6zM7 4h10",
  hide: "M3 12c5-8 13-8 18 0-5 8-13 8-18 0zM5 20L19 4",
  list: "M4 6h2M9 6h11M4 12h2M9 12h11M4 18h2M9 18h11",
  grid: "M4 4h16v16H4zM4 12h16M12 4v16",
  folder: "M3 6h7l2 2h9v11H3z",
};

/** @param {string} label @param {string} icon @param {() => unknown} action @param {string} [title] */
export function tool(label, icon, action, title = "") {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.setAttribute("class", icon);
  path.setAttribute("d", ICONS[icon]);
  picture.append(path);
  const made = button("", action, { className: "tool", title });
  made.append(picture, make("span", {}, label));
  return made;
}

/**
 * Return the Undo and Redo buttons of a document, and listen for their keys.
 * @param {import("../storage/documents.js").Work<any>} work @param {AbortSignal} signal
 */
export function historyTools(work, signal) {
  const undo = tool("Undo", "undo", () => work.undo(), "Ctrl+Z");
  const redo = tool("Redo", "redo", () => work.redo(), "Ctrl+Y");
  const enable = () => ([undo.disabled, redo.disabled] = [!work.canUndo, !work.canRedo]);
  enable();
  work.onChange(enable, signal);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    // Typing in most fields is an edit of the document. The others have the browser's own undo.
    if (isTyping(event) && /** @type {Element} */ (event.target).matches(".own-undo")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) work.redo();
    else work.undo();
  }
  addEventListener("keydown", onKey, { signal });
  return [undo, redo];
}
