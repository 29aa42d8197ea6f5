// Small helpers that the runtime's modules share.

/** @import { Text } from "./types.js" */

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * An element that the templates always write.
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement}
 */
export function one(selector, within) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * A function that calls `make` the first time, and gives the same result ever after. A promise that
 * is rejected is forgotten, so that the next call tries again.
 * @template T
 * @param {() => T} make
 * @returns {() => T}
 */
export function once(make) {
  /** @type {T | undefined} */
  let made;
  return () => {
    if (made !== undefined) return made;
    made = make();
    if (made instanceof Promise) made.catch(() => (made = undefined));
    return made;
  };
}

/** @type {WeakMap<Element, Text>} */
const written = new WeakMap();

/**
 * Shows a text, which may hold mathematics, and returns it as a plain line.
 * @param {Element} element
 * @param {Text} text
 */
export function write(element, text) {
  const isPlain = typeof text === "string";
  if (written.get(element) !== text) {
    written.set(element, text);
    if (!isPlain) element.innerHTML = text.html;
    else if (element.firstElementChild || element.textContent !== text) element.textContent = text;
  }
  return plain(text);
}

/**
 * What an element shows, as a plain line.
 * @param {Element} element
 */
export function textOf(element) {
  return plain(written.get(element) ?? element.textContent.trim());
}

/** @param {Text} text */
export function plain(text) {
  return typeof text === "string" ? text : text.text;
}
