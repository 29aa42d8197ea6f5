// Small helpers that the runtime's modules share.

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
 * A function that calls `make` the first time, and gives the same result ever after.
 * @template T
 * @param {() => T} make
 * @returns {() => T}
 */
export function once(make) {
  /** @type {T | undefined} */
  let made;
  return () => (made ??= make());
}
