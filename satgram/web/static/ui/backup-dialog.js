// This module shows the dialog that saves and restores a backup.

import { backupText, isBackup, restore } from "../storage/backup.js";
import { box, button, make, plural, remark } from "./dom.js";
import { download, encoded, fileButton } from "./files.js";
import { redraw } from "./navigation.js";
import { notify } from "./notices.js";

const WHY =
  "Your drafts, games and clues are kept by this browser, for this address only, and it may clear " +
  "them. A backup holds them all. Restoring one adds to what is here, and loses nothing.";

const NO_ROOM =
  "Your browser's storage is full or switched off, so what was not stored stays only while this " +
  "tab is open. Keep the backup, delete what you no longer need, and restore it again.";

export function showBackupDialog() {
  const saveBackup = () =>
    download(`satgram-backup-${new Date().toISOString().slice(0, 10)}.json`, backupText());
  const dialog = make("dialog", {
    className: "card",
    ariaLabel: "Backup",
    onclose: () => dialog.remove(),
  });
  const restoreButton = fileButton("Restore a backup", (file) => {
    dialog.close();
    restoreFrom(file);
  });
  const buttons = box(
    "row",
    button("Save a backup", saveBackup, { className: "primary" }),
    restoreButton,
    button("Close", () => dialog.close()),
  );
  dialog.append(box("stack", make("h1", {}, "Backup"), remark(WHY), buttons));
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Return a file's contents in base64, to send to the server. If the file is a backup, restore it
 * instead. Return null for a backup, and for a file that cannot be read.
 * @param {File} file
 */
export async function encodedUnlessBackup(file) {
  const start = file.slice(0, 100);
  if (!isBackup(await start.text().catch(() => ""))) return encoded(file);
  await restoreFrom(file);
  return null;
}

/** @param {File} file */
async function restoreFrom(file) {
  try {
    const report = restore(await file.text());
    redraw();
    const lacksRoom = report.unstored.length > 0 || report.lacksSettings;
    const calm = !lacksRoom && !report.unreadable;
    notify(describe(report), { topic: restoreFrom, calm, lasting: lacksRoom });
  } catch (error) {
    notify(`${file.name}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Return the text of the notice that says what a restore did.
 * @param {import("../storage/backup.js").Report} report
 */
function describe({ stored, unstored, present, unreadable, lacksSettings }) {
  const counts = [
    `Restored ${plural(stored.length, "document")}`,
    unstored.length && `${unstored.length} could not be stored`,
    present && `${present} already here`,
    unreadable && `${unreadable} could not be read`,
  ];
  const lines = [
    `${counts.filter(Boolean).join("; ")}.`,
    unstored.length && `Not stored: ${unstored.join(", ")}.`,
    unstored.length && stored.length && `Stored: ${stored.join(", ")}.`,
    lacksSettings && "Some settings or timers were not stored.",
    (unstored.length || lacksSettings) && NO_ROOM,
  ];
  return lines.filter(Boolean).join("\n");
}
