// After Back, the keyboard is on the link that it followed. Browsers restore only the scroll.

/** @param {MouseEvent} event */
function rememberLink({ target }) {
  const link = target instanceof Element && target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const followed = link.matches(":focus-visible") ? [...document.links].indexOf(link) : undefined;
  if (followed !== history.state?.followed) history.replaceState({ ...history.state, followed }, "");
}

function returnToLink() {
  // By then the browser has dealt with the address's anchor, which takes the focus away.
  setTimeout(() => document.links[history.state?.followed]?.focus({ preventScroll: true }));
}

export function returnFocusOnBack() {
  document.addEventListener("click", rememberLink, { capture: true });
  addEventListener("popstate", returnToLink);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "back_forward") returnToLink();
}
