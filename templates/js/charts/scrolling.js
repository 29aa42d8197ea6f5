// A chart takes the wheel and the finger only once the reader has clicked or tapped it.
import { all } from "../runtime/dom.js";
import { words } from "./settings.js";

/** @param {Event} event */
function chartAt({ target }) {
  return target instanceof Element ? target.closest("[data-chart]") : null;
}

/** @param {Element | null} chosen */
function use(chosen) {
  for (const chart of all("[data-chart].in-use")) if (chart !== chosen) chart.classList.remove("in-use");
  chosen?.classList.add("in-use");
}

/**
 * Names the sides on which there is more of a chart to scroll to, for the style sheet.
 * @param {HTMLElement} chart
 */
export function markOverflow(chart) {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = chart;
  const hidden = { left: scrollLeft, right: scrollWidth - clientWidth - scrollLeft, top: scrollTop, bottom: scrollHeight - clientHeight - scrollTop };
  chart.dataset.more = Object.entries(hidden).flatMap(([side, pixels]) => (pixels > 2 ? side : [])).join(" ");
}

export function guardScrolling() {
  document.documentElement.style.setProperty("--chart-locked", JSON.stringify(words.locked));
  const early = { capture: true, passive: true };
  const onWheel = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey && chartAt(event)?.matches(":not(.in-use)")) event.stopPropagation();
  };
  addEventListener("wheel", onWheel, early);
  addEventListener("click", (event) => use(chartAt(event)), early);
  addEventListener("pointerdown", (event) => event.pointerType === "mouse" && use(chartAt(event)), early);
  // While a button is held, Plotly covers the page with an element of its own.
  addEventListener("pointermove", (event) => event.pointerType === "mouse" && !event.buttons && !chartAt(event) && use(null), early);
  addEventListener("scroll", () => use(null), { passive: true });
  addEventListener("scroll", ({ target }) => target instanceof HTMLElement && target.dataset.chart && markOverflow(target), early);
}
