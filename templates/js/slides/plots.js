// A slide zooms a figure's posters. Bokeh measures itself wrongly under a zoom, so a live plot is
// taken out of it, and has each of its lengths multiplied instead.
import { all } from "../runtime/dom.js";

const WHOLE_PIXELS = /^((frame_|min_|max_)?(width|height)|min_border.*|.*standoff)$/;
const PIXELS = /(_font_size|line_width|^size|^[xy]_offset)$/;

/** @type {WeakMap<Element, number>} */
const applied = new WeakMap();

/**
 * Keeps the live plots in `main` at their posters' scale. Call the result when a scale has changed.
 * @param {HTMLElement} main
 */
export function followScales(main) {
  const update = () => all("figure[data-ready]:has([data-kind=bokeh])", main).forEach(scalePlots);
  new MutationObserver(update).observe(main, { subtree: true, attributeFilter: ["data-ready"] });
  return update;
}

/** @param {HTMLElement} figure */
function scalePlots(figure) {
  const scale = Number(figure.style.getPropertyValue("--scale") || 1);
  const factor = scale / (applied.get(figure) ?? 1);
  const root = Bokeh.index.roots.find((/** @type {any} */ view) => figure.contains(view.el));
  if (!root || factor === 1) return;
  applied.set(figure, scale);
  for (const model of root.model.document.all_models) {
    const changes = [...model].filter((property) => !property.is_unset).flatMap((property) => {
      const value = scaled(property.attr, property.get_value(), factor);
      return value === undefined ? [] : [[property.attr, value]];
    });
    model.setv(Object.fromEntries(changes));
  }
}

/**
 * A property's new value; undefined if it is no length on the screen.
 * @param {string} name
 * @param {any} value
 * @param {number} factor
 */
function scaled(name, value, factor) {
  // A glyph wraps its constants. Its `width` and `height` are in the data's units, and stay.
  if (WHOLE_PIXELS.test(name)) return typeof value === "number" ? Math.round(value * factor) : undefined;
  if (!PIXELS.test(name)) return undefined;
  const constant = value?.value ?? value;
  if (typeof constant === "number") return constant * factor;
  const [, size, unit] = /^([\d.]+)(px|pt)$/.exec(String(constant)) ?? [];
  return unit && `${Number(size) * factor}${unit}`;
}
