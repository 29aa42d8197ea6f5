// The ways in which a reader is taken to an element: the keyboard, a search result, a link.

/** Focus that the reader has to see. A pointer's is where they are looking already. */
export const IN_FOCUS = ":focus-visible, .found:focus";

/**
 * Calls `show` with each element of `area` that the reader is taken to.
 * @param {HTMLElement} area
 * @param {(target: Element) => void} show
 */
export function onArrival(area, show) {
  /** @type {EventTarget | null} It has the focus again when the reader returns from another window. */
  let waiting = null;
  area.addEventListener("focusout", ({ target }) => (waiting = target === document.activeElement ? target : null));
  area.addEventListener("focusin", ({ target }) => {
    const isSought = target instanceof Element && target.matches("figure[tabindex]"); // runtime/links.js scrolls to it
    if (target instanceof Element && target !== waiting && !isSought && target.matches(IN_FOCUS)) show(target);
  });

  const showTarget = () => {
    const target = area.querySelector(":target");
    if (target) show(target);
  };
  // Not on "hashchange": a second click does not fire it, and Back has a place of its own to restore.
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    requestAnimationFrame(() => !event.defaultPrevented && link.href === location.href && showTarget());
  });
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "navigate") addEventListener("load", showTarget);
}
