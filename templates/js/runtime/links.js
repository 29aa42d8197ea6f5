// Links that set controls: a share link in the page's address, and links in the prose.
// Both name positions, not values; `figures/setting.py` writes them.
import { one } from "./dom.js";

/** @import { Controls } from "./controls.js" */

/**
 * The positions in a query such as `cutoff=12`, or with a prefix `my-model.cutoff=12`.
 * @param {string} query
 * @param {Controls} controls
 */
export function positionsIn(query, controls, prefix = "") {
  const pairs = new URLSearchParams(query);
  /** @type {Map<string, number>} */
  const positions = new Map();
  for (const { name } of controls.list) {
    const written = pairs.get(prefix + name) ?? "";
    if (/^\d+$/.test(written)) positions.set(name, Number(written));
  }
  return positions;
}

/**
 * Obeys the page's address, and keeps in `data-query` the one that leads to the present positions.
 * @param {HTMLElement} figure
 * @param {Controls} controls
 */
export function followShareLinks(figure, controls) {
  const prefix = `${figure.id}.`;
  const linked = positionsIn(location.search, controls, prefix);
  if (linked.size) controls.set(linked);
  controls.follow(() => {
    const pairs = controls.list.map(({ name, index }) => [prefix + name, String(index)]);
    figure.dataset.query = String(new URLSearchParams(pairs));
  });
}

/**
 * The figure that a link in the prose sets.
 * @param {Element} link
 */
export function figureOf(link) {
  return document.getElementById(decodeURIComponent(link.getAttribute("href")?.slice(1) ?? ""));
}

/** @param {Map<HTMLElement, Controls>} figures */
export function followProseLinks(figures) {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-set]");
    const figure = link && figureOf(link);
    const controls = figure && figures.get(figure);
    if (!controls) return;
    event.preventDefault();
    controls.set(positionsIn(link.getAttribute("data-set") ?? "", controls));
    bringIntoView(figure, link);
  });
}

/**
 * @param {HTMLElement} figure
 * @param {Element} link
 */
function bringIntoView(figure, link) {
  figure.dispatchEvent(new Event("cutline-reveal", { bubbles: true })); // for tabs.js
  for (let box = figure.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
  const room = document.documentElement.clientHeight;
  const panels = one(".panels", figure).getBoundingClientRect();
  const tour = figure.closest(".tour"); // a pinned figure is not where it belongs
  const mayHideControls = tour?.matches(".passing") && !tour.contains(link);
  if (panels.top >= -1 && panels.bottom <= room + 1 && !mayHideControls) return;

  // Back then returns to the sentence. A frame's own document has no address to add.
  if (location.protocol !== "about:") history.pushState(null, "", `#${encodeURIComponent(figure.id)}`);
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  const block = tour || figure.offsetHeight > room ? "start" : "nearest";
  figure.dispatchEvent(new Event("cutline:seek"));
  (tour ?? figure).scrollIntoView({ behavior, block });
  if (!link.matches(":focus-visible")) return;
  // The keyboard comes along, so that Tab goes on to the controls.
  figure.tabIndex = -1;
  figure.focus({ preventScroll: true });
  figure.addEventListener("blur", () => figure.removeAttribute("tabindex"), { once: true });
}
