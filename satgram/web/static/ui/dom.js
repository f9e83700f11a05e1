// Building the page. Text only ever goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {object} properties
 * @param {...Child} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} className @param {...Child} children */
export const box = (className, ...children) => make("div", { className }, ...children);

/** @param {string} text */
export const remark = (text) => make("p", { className: "muted" }, text);

/** @param {string} text @param {() => unknown} action @param {object} more */
export const button = (text, action, more = {}) =>
  make("button", { type: "button", onclick: () => action(), ...more }, text);

/** @param {string} text @param {HTMLElement} control */
export const labelled = (text, control) => make("label", {}, text, control);

/** @param {string} summary @param {...Child} children */
export const folded = (summary, ...children) =>
  make("details", { className: "card" }, make("summary", {}, summary), box("stack", ...children));

/** @param {string} name @param {Record<string, string>} options by value @param {string} [value] */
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

/** Marks one of some buttons as the chosen one. @param {Element[]} buttons @param {number} index */
export function press(buttons, index) {
  buttons.forEach((one, at) => one.setAttribute("aria-pressed", String(at === index)));
}

/** Setting a field's text moves its caret, so it is set only if it differs.
 * @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} text */
export function showIn(field, text) {
  if (field.value !== text) field.value = text;
}

/** Whether a key goes to a field. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("input, textarea, select, dialog *");

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
