// The studio's three screens, chosen by the address's fragment.

import { fetchJson } from "./api.js";
import { Designer } from "./design.js";
import { fill, notify } from "./dom.js";
import { playScreen } from "./play.js";
import { Solver } from "./solve.js";
import { load, save } from "./store.js";

/** @type {import("./play.js").Library} */
const library = await fetchJson("library").catch((error) => {
  notify(error.message);
  return { opened: [], gallery: [], themes: [], formats: { json: ".json" } };
});
const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
let life = new AbortController();

function show() {
  life.abort();
  life = new AbortController();
  const [asked, key = ""] = location.hash.slice(1).split("/");
  const name = ["design", "solve"].includes(asked) ? asked : "play";
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  if (name === "design") fill(screen, new Designer(library, key, life.signal).element);
  else if (name === "solve") fill(screen, new Solver(library, life.signal).element);
  else fill(screen, playScreen(library, key, life.signal));
}

/** @param {string | undefined} theme */
function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  dispatchEvent(new Event("themechange"));
}

document.getElementById("theme")?.addEventListener("click", () => {
  const theme =
    getComputedStyle(document.documentElement).colorScheme === "dark" ? "light" : "dark";
  save("theme", theme);
  setTheme(theme);
});
addEventListener("hashchange", show);
setTheme(load("theme"));
show();
