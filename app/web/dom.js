// Elements are made only here, and text only ever goes in as text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${id}.`);
  return found;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export const make = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export function say(text) {
  for (const line of document.querySelectorAll(".message")) line.textContent = line.closest("main[hidden]") ? "" : text;
}

/**
 * A message that stays until it is dismissed.
 * @param {string} text
 */
export function warn(text) {
  const before = byId("refused").hidden ? "" : (byId("refused-text").textContent ?? "");
  byId("refused-text").textContent = before.includes(text) ? before : `${before}\n${text}`.trim();
  byId("refused").hidden = false;
}

/** Gives the value of the button that closed it, which is empty after Escape.
 * @param {HTMLDialogElement} dialog
 */
export async function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 */
export async function ask(title, text, yes) {
  const dialog = typed("question", HTMLDialogElement);
  if (dialog.open) return false;
  for (const [part, words] of Object.entries({ title, text, yes })) byId(`question-${part}`).textContent = words;
  return (await answerTo(dialog)) === "yes";
}
