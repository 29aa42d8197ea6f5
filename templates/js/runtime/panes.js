// Each state of a widget brings its own tabs and folds, so those that the reader chose are chosen again.
import { all } from "./dom.js";

/** @param {HTMLElement} figure */
export function keepPanes(figure) {
  const holder = figure.querySelector(".displayed")?.parentElement;
  if (!holder) return;
  /** @type {Map<string | null, boolean>} By title. */
  const isOpen = new Map();
  const titles = () => all('[role="tab"], .pane > summary', holder);
  /** @param {Element} title */
  const showsPane = (title) => title.matches('[aria-selected="true"], [open] > summary');

  holder.addEventListener("click", ({ target, isTrusted }) => {
    if (isTrusted && target instanceof Element && target.closest('[role="tab"], summary')) setTimeout(remember);
  });
  holder.addEventListener("keyup", remember);
  function remember() {
    for (const title of titles()) isOpen.set(title.textContent, showsPane(title));
  }

  new MutationObserver(() => {
    holder.dispatchEvent(new Event("cutline-drawn", { bubbles: true })); // for tabs.js
    for (const title of titles()) {
      const wanted = isOpen.get(title.textContent) ?? showsPane(title);
      if (wanted !== showsPane(title) && (wanted || title.matches("summary"))) title.click();
    }
  }).observe(holder, { childList: true });
}
