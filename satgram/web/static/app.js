// This module starts the studio, and shows one of its three screens. The address names the screen
// and its document, as in #design/123.

import { DesignScreen } from "./design/screen.js";
import { blankDraft } from "./model/draft.js";
import { blankClueSet } from "./model/clue-set.js";
import { playScreen } from "./play/screen.js";
import { SolveScreen } from "./solve/screen.js";
import { latestKey, openDocument, rememberAsLatest } from "./storage/documents.js";
import { migrate } from "./storage/migration.js";
import { fetchJson } from "./ui/api.js";
import { showBackupDialog } from "./ui/backup-dialog.js";
import { addressOf, showScreens } from "./ui/navigation.js";
import { notify } from "./ui/notices.js";
import { followTheme, switchTheme } from "./ui/theme.js";

followTheme();
migrate();
/** @type {import("./ui/api.js").Library} */
const library = await fetchJson("library").catch((error) => {
  notify(error.message);
  return { opened: [], gallery: [], offers: [], formats: { json: ".json" } };
});

/**
 * Return the key of the document with an id, or of the latest one of its type if the id is empty.
 * The address is completed, so that a reload stays with this tab's document.
 * @param {string} type @param {string} id
 */
function keyFor(type, id) {
  const key = id ? `${type}/${id}` : latestKey(type);
  history.replaceState(null, "", `#${addressOf(key)}`);
  rememberAsLatest(type, key);
  return key;
}

showScreens((address, signal) => {
  const [asked, id = ""] = address.split("/");
  const name = ["design", "solve"].includes(asked) ? asked : "play";
  for (const link of document.querySelectorAll("nav a"))
    link.setAttribute("aria-current", link.getAttribute("href") === `#${name}` ? "page" : "false");
  if (name === "design")
    return new DesignScreen(library, openDocument(keyFor("draft", id), blankDraft()), signal)
      .element;
  if (name === "solve")
    return new SolveScreen(library, openDocument(keyFor("clues", id), blankClueSet()), signal)
      .element;
  return playScreen(library, id, signal);
});
document.getElementById("theme")?.addEventListener("click", switchTheme);
document.getElementById("backup")?.addEventListener("click", showBackupDialog);
