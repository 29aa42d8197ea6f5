// Measuring what stands on a slide.

/**
 * In the screen's pixels.
 * @param {Node} node
 */
export function boxOf(node) {
  if (!(node instanceof Element)) {
    const range = new Range();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  }
  const box = node.getBoundingClientRect();
  if ("currentCSSZoom" in Element.prototype) return box;
  // Safari measures in the units of whatever zoom is in force.
  let zoom = 1;
  for (let at = /** @type {Element | null} */ (node); at; at = at.parentElement) zoom *= Number(getComputedStyle(at).zoom) || 1;
  return new DOMRect(box.x * zoom, box.y * zoom, box.width * zoom, box.height * zoom);
}

/** @param {Element} box */
export function isWhole(box) {
  return box.scrollWidth <= box.clientWidth + 1;
}

/**
 * The children that take room.
 * @param {Node} parent
 */
export function shownIn(parent) {
  const isBlank = (/** @type {Node} */ node) => !(node instanceof Element) && !node.textContent?.trim();
  /** @type {Node[]} */
  const children = [...parent.childNodes];
  return children.filter((node) => !isBlank(node) && boxOf(node).height > 0);
}

/**
 * @param {Node | undefined} node
 * @param {string} selector
 */
export function is(node, selector) {
  return node instanceof Element && node.matches(selector);
}
