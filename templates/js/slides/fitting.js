// Sizing what cannot be broken: figures, and formulas and tables that are too wide.
import { all } from "../runtime/dom.js";
import { boxOf, isWhole } from "./boxes.js";

/** @import { Edits } from "./edits.js" */

export const FIGURES = "figure[data-cutline]";
export const SCROLLING = ".math, .math-inline, .scroll, .cell-output";
// Sizes are in the pixels of a 1280 × 720 screen.
/** Labels that the back of a room can read. */
export const LEGIBLE = 14.05;
/** Those on the axes at a scale of 1: the house style's, and matplotlib's 10 points. */
const BOKEH_LABELS = 11;
const PICTURE_LABELS = 13.3;
const ROUNDING = 0.02;
/** A narrower figure, as in a column, has no room for anything beside its plots or its controls. */
const WIDE = 780;
const ARRANGEMENTS = ["below", "beside", "packed"];
const SMALLEST = 0.2;
const LARGEST = 1.7;
const COARSEST = 0.16;
const FINEST = 0.03;

/** How much larger than on a 1280 × 720 screen everything is. */
export function screenScale() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
}

/**
 * Gives the figures in `holder` the best arrangement that `fits`: the one with the largest labels
 * until those are `LEGIBLE`, and from there the one with the largest plots.
 * @param {Element} holder
 * @param {number} least smaller labels than these are of no use, which shortens the search
 * @param {() => boolean} fits
 * @param {boolean} [isTrial] whether labels of `least` will do, so that no larger ones are tried
 * @returns {number} the size of the labels; 0 if nothing fitted
 */
export function fitFigures(holder, least, fits, isTrial = false) {
  const figures = /** @type {HTMLElement[]} */ (holder.matches(FIGURES) ? [holder] : all(FIGURES, holder));
  const screen = screenScale();

  /**
   * @param {string} arrangement
   * @param {number} scale 1 is a plot's own size on a 1280 × 720 screen
   */
  function attempt(arrangement, scale) {
    for (const figure of figures) {
      figure.dataset.controls = arrangement;
      figure.style.setProperty("--scale", (scale * screen).toFixed(3));
    }
    if (!fits() || !all(".panels, .matrix, .picture > div", holder).every(isWhole)) return undefined;
    if (all(".panel.fixed[data-kind=bokeh]", holder).some(isSqueezed)) return undefined;
    const plots = all(".panel", holder).map((panel) => measure(panel, scale, screen));
    const labels = Math.min(scale * PICTURE_LABELS, ...plots.map((plot) => plot.labels));
    return { arrangement, scale, labels, area: plots.reduce((sum, plot) => sum + plot.area, 0) };
  }

  const hasBokeh = Boolean(holder.querySelector("[data-kind=bokeh]"));
  const smallest = Math.max(SMALLEST, least / (hasBokeh ? BOKEH_LABELS : PICTURE_LABELS));
  const isWide = figures.every((figure) => figure.offsetWidth >= WIDE * screen);
  let best = { arrangement: "below", scale: smallest, labels: 0, area: 0 };
  for (const arrangement of isWide ? ARRANGEMENTS : ["below"]) {
    if (arrangement === "packed" && best.labels >= LEGIBLE) break; // it is crowded, so a last resort
    const growsSteadily = hasBokeh && smallest > 1;
    const found = isTrial ? attempt(arrangement, smallest) : largest((scale) => attempt(arrangement, scale), smallest, growsSteadily);
    if (isTrial && found && found.labels + ROUNDING >= least) return found.labels + ROUNDING;
    const gain = found ? Math.min(found.labels, LEGIBLE) - Math.min(best.labels, LEGIBLE) : -1;
    if (found && (gain > 0 || (gain === 0 && found.area > best.area))) best = found;
  }
  attempt(best.arrangement, best.scale);
  return best.labels + ROUNDING;
}

/**
 * The result of the largest scale that has one.
 * @template T
 * @param {(scale: number) => T | undefined} attempt
 * @param {number} smallest
 * @param {boolean} growsSteadily if so, the search can end at once where the smallest fails. A
 * picture does not, as it changes to its narrow drawing, nor do small panels, which wrap otherwise.
 */
function largest(attempt, smallest, growsSteadily) {
  let [low, high] = [growsSteadily ? smallest : LARGEST, LARGEST];
  let found = attempt(low);
  while (!found && low > smallest) {
    [low, high] = [Math.max(smallest, low - COARSEST), low];
    found = attempt(low);
  }
  while (found && high - low > FINEST) {
    const middle = (low + high) / 2;
    const larger = attempt(middle);
    if (larger) [found, low] = [larger, middle];
    else high = middle;
  }
  return found;
}

/**
 * A drawing that is wider than its panel shrinks as a whole, whatever the scale.
 * @param {HTMLElement} panel
 * @param {number} scale
 * @param {number} screen
 */
function measure(panel, scale, screen) {
  const drawings = all(":is(.picture > div, .drawing) > svg[width]", panel).filter((svg) => boxOf(svg).width);
  const shrunk = drawings.map((svg) => boxOf(svg).width / screen / parseFloat(svg.getAttribute("width") ?? ""));
  const boxes = (drawings.length ? drawings : all(".still > *", panel)).map(boxOf);
  return {
    labels: Math.min(scale, ...shrunk.filter(Number.isFinite)) * (panel.dataset.kind === "bokeh" ? BOKEH_LABELS : PICTURE_LABELS),
    area: boxes.reduce((area, { width, height }) => area + width * height, 0),
  };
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
