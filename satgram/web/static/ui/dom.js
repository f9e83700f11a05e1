// This module builds the page's elements. Text only ever goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Return a new element with the given tag, properties and children.
 * @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {object} properties
 * @param {...Child} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children, leaving out any that are empty or false.
 * @param {Element} element @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** Return a div with a class and children. @param {string} className @param {...Child} children */
export const box = (className, ...children) => make("div", { className }, ...children);

/** Return a paragraph of muted text. @param {string} text */
export const remark = (text) => make("p", { className: "muted" }, text);

/** @param {string} text @param {() => unknown} action @param {object} more */
export const button = (text, action, more = {}) =>
  make("button", { type: "button", onclick: () => action(), ...more }, text);

/** @param {string} text @param {HTMLElement} control */
export const labelled = (text, control) => make("label", {}, text, control);

/**
 * Return a card that shows only its summary until it is opened.
 * @param {string} summary @param {...Child} children
 */
export const folded = (summary, ...children) =>
  make("details", { className: "card" }, make("summary", {}, summary), box("stack", ...children));

/**
 * Return a drop-down list with a name, given a map from each option's value to its text.
 * @param {string} name @param {Record<string, string>} options @param {string} [value]
 */
export function choice(name, options, value) {
  const items = Object.entries(options).map(([key, text]) => make("option", { value: key }, text));
  const select = make("select", { ariaLabel: name }, ...items);
  select.value = value ?? select.value;
  return select;
}

/** @param {string} text @param {boolean} checked @param {(on: boolean) => unknown} onChange */
export function checkbox(text, checked, onChange) {
  const input = make("input", {
    type: "checkbox",
    checked,
    onchange: () => onChange(input.checked),
  });
  return make("label", { className: "check" }, input, text);
}

/**
 * Mark the button at an index as pressed, and the others as not pressed.
 * @param {Element[]} buttons @param {number} index
 */
export function press(buttons, index) {
  buttons.forEach((one, at) => one.setAttribute("aria-pressed", String(at === index)));
}

/**
 * Set a field's text only if it differs, because setting it moves the caret.
 * @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} text
 */
export function showIn(field, text) {
  if (field.value !== text) field.value = text;
}

/** Tell whether a key event goes to a field or a dialog. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("input, textarea, select, dialog *");

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
