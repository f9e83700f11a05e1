// The theme is light or dark as the person chose, or else as their system is.

import { load, save } from "../storage/store.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => document.documentElement.dataset.theme === "dark";

export function followTheme() {
  systemIsDark.addEventListener("change", apply);
  apply();
}

export function switchTheme() {
  save("theme", isDark() ? "light" : "dark");
  apply();
}

function apply() {
  document.documentElement.dataset.theme =
    load("theme") ?? (systemIsDark.matches ? "dark" : "light");
  dispatchEvent(new Event("themechange"));
}
