// Reading and setting controls by value, which outlasts an edit that adds or removes positions.
// `data-moved` lists the moved ones, as in `rate=1.5&normal=false`; `cutline:set` takes the same.
// `cutline:move` takes a map of positions.

/** @import { Control } from "./control-kinds.js" */
/** @import { Controls } from "./controls.js" */
/** @import { States } from "./types.js" */

/**
 * The values of a control's present row.
 * @param {Control} control
 * @param {Controls} controls
 * @param {States} states
 */
function valuesOf(control, controls, states) {
  const { values } = states.controls[controls.list.indexOf(control)];
  const start = control.counts.slice(0, controls.rowOf(control)).reduce((sum, count) => sum + count, 0);
  const end = start + controls.countOf(control);
  return typeof values === "number" ? states.numbers.subarray(values + start, values + end) : values.slice(start, end);
}

/**
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {States} states
 */
export function reportValues(figure, controls, states) {
  controls.follow(() => {
    const moved = controls.moved();
    // In another row, the same position is another value.
    const named = controls.list.filter((one) => moved.some((other) => other === one || other.name === one.by));
    const pairs = named.map((control) => [control.name, String(valuesOf(control, controls, states)[control.index])]);
    figure.dataset.moved = String(new URLSearchParams(pairs));
  });
}

/**
 * A number takes the nearest position; an unknown name or text is passed over.
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {() => Promise<States>} unpack
 */
export function acceptValues(figure, controls, unpack) {
  figure.addEventListener("cutline:move", (event) => controls.set(/** @type {CustomEvent} */ (event).detail));
  figure.addEventListener("cutline:set", async (event) => {
    const wanted = new URLSearchParams(/** @type {CustomEvent<string>} */ (event).detail);
    const states = await unpack();
    for (const control of controls.list) {
      const value = wanted.get(control.name);
      if (value === null) continue;
      const values = valuesOf(control, controls, states);
      const index = Array.isArray(values) ? values.indexOf(value) : nearest(values, Number(value));
      if (index >= 0) controls.set(new Map([[control.name, index]]));
    }
  });
}

/**
 * @param {Float64Array} values
 * @param {number} wanted
 */
function nearest(values, wanted) {
  const gaps = values.map((value) => (value === wanted ? 0 : Math.abs(value - wanted)));
  return gaps.indexOf(gaps.reduce((least, gap) => (gap < least ? gap : least), Infinity));
}
