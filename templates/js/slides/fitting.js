// Sizing what cannot be broken: figures, and formulas and tables that are too wide.
import { all } from "../runtime/dom.js";
import { boxOf, isWhole } from "./boxes.js";

/** @import { Edits } from "./edits.js" */

export const FIGURES = "figure[data-cutline]";
export const SCROLLING = ".math, .math-inline, .scroll, .cell-output";
const LARGEST = 1.7;
const FINEST = 0.06;
const ARRANGEMENTS = ["below", "beside"];

/** How much larger than on a 1280 × 720 screen everything is. */
export function screenScale() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
}

/**
 * Gives the figures in `holder` the arrangement in which their plots are largest while `fits`.
 * @param {Element} holder
 * @param {number} least the smallest scale to try; 1 is a plot's own size on a 1280 × 720 screen
 * @param {() => boolean} fits
 * @returns {boolean} whether any arrangement fitted
 */
export function fitFigures(holder, least, fits) {
  const figures = /** @type {HTMLElement[]} */ (holder.matches(FIGURES) ? [holder] : all(FIGURES, holder));
  const screen = screenScale();

  /**
   * The area that the plots get; 0 if they do not fit.
   * @param {string} arrangement
   * @param {number} scale
   */
  function attempt(arrangement, scale) {
    for (const figure of figures) {
      figure.dataset.controls = arrangement;
      figure.style.setProperty("--scale", (scale * screen).toFixed(3));
    }
    if (!fits() || !all(".panels, .matrix, .picture > div", holder).every(isWhole)) return 0;
    if (scale > least && all(".panel.fixed", holder).some(isSqueezed)) return 0;
    const boxes = all(".still > *", holder).map(boxOf);
    return boxes.reduce((area, { width, height }) => area + width * height, 1);
  }

  let best = { arrangement: "below", scale: least, area: 0 };
  for (const arrangement of ARRANGEMENTS) {
    // A larger plot is a taller one, so halving the range finds the largest that fits.
    let [low, high] = [least, LARGEST + FINEST];
    for (let scale = least; high - low > FINEST; scale = (low + high) / 2) {
      const area = attempt(arrangement, scale);
      if (area > best.area) best = { arrangement, scale, area };
      if (area) low = scale;
      else high = scale;
    }
  }
  attempt(best.arrangement, best.scale);
  return best.area > 0;
}

/**
 * A squeezed plot of fixed shape gains no size, and its labels make it taller than its poster.
 * @param {HTMLElement} panel
 */
function isSqueezed(panel) {
  return panel.offsetWidth < Number(panel.style.getPropertyValue("--width")) - 1;
}

/**
 * @param {HTMLElement} slide
 * @param {Edits} edits
 */
export function fitWidths(slide, edits) {
  for (const box of all(SCROLLING, slide).reverse()) {
    const scale = box.clientWidth / box.scrollWidth;
    if (!isWhole(box) && !box.querySelector(FIGURES)) {
      edits.mark(box, "narrowed");
      edits.style(box, "--narrowing", 0.97 * scale);
    }
  }
}
