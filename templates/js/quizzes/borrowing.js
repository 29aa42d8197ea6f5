// Bringing a figure into the quiz that asks about it, so that a small screen can show both.

/** @type {Map<HTMLElement, () => void>} */
const returns = new Map();

/**
 * @param {Element} element
 * @param {number} share How much of it, or of the screen, is to be covered.
 */
export function isInView(element, share) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) > share * Math.min(height, innerHeight);
}

/**
 * Its own place stays as large, so that nothing jumps. It goes back when the reader returns there.
 * @param {HTMLElement} figure
 * @param {HTMLElement} place
 * @param {HTMLElement} button
 */
export function borrow(figure, place, button) {
  const before = place.getBoundingClientRect().top;
  giveBack(figure);
  const gap = Object.assign(document.createElement("div"), { className: "lent" });
  const { marginTop, marginBottom } = getComputedStyle(figure);
  Object.assign(gap.style, { height: `${figure.offsetHeight}px`, marginTop, marginBottom });
  figure.replaceWith(gap);
  place.append(figure);
  button.ariaPressed = "true";
  figure.dispatchEvent(new Event("cutline-borrowed", { bubbles: true }));
  scrollBy({ top: place.getBoundingClientRect().top - before, behavior: "instant" });
  button.scrollIntoView({ block: "nearest", behavior: "instant" });

  const observer = new IntersectionObserver(() => {
    if (!isInView(figure, 0) && (isInView(gap, 0) || !place.offsetParent)) giveBack(figure);
  });
  observer.observe(gap);
  observer.observe(figure);
  returns.set(figure, () => {
    observer.disconnect();
    gap.replaceWith(figure);
    button.ariaPressed = "false";
    figure.dispatchEvent(new Event("cutline-given-back", { bubbles: true }));
  });
}

/** @param {HTMLElement} figure */
export function giveBack(figure) {
  returns.get(figure)?.();
  returns.delete(figure);
}

// A deck asks before it turns or lays out its slides.
for (const name of ["beforeprint", "cutline-give-back"]) {
  addEventListener(name, () => [...returns.keys()].forEach(giveBack), { capture: true });
}
