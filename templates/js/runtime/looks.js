// A notebook's widget may change another's range or label, or hide it. Python saw which, in each state.
import { one, write } from "./dom.js";

/** @import { Controls } from "./controls.js" */
/** @typedef {{ label: import("./types.js").Text, steps: number[] | null, hidden: boolean }} Look */

/**
 * @param {HTMLElement} figure
 * @param {Controls} controls
 */
export function followLooks(figure, controls) {
  const written = figure.querySelector(".controls")?.getAttribute("data-looks");
  if (!written) return;
  /** @type {{ controls: string[], changing: { name: string, looks: Look[], order: number[] }[] }} */
  const table = JSON.parse(written);
  controls.follow(() => {
    const state = controls.stateOf(table);
    for (const { name, looks, order } of table.changing) {
      const control = controls.named(name);
      const { element } = control;
      const { label, steps, hidden } = looks[order[state]];
      element.hidden = hidden;
      if (steps) control.restrict?.(steps);
      const text = write(one(":scope > :is(label, span)", element), label);
      (element.hasAttribute("role") ? element : one("input", element)).setAttribute("aria-label", text);
    }
  });
}
