// An adapter for each kind of control, over the markup of its macro in `controls.html`.
// A position is an index. A control has one row of positions, or one for each position of `by`.
import { all, one } from "./dom.js";

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {string} name
 * @property {string} [by] The name of the control that decides its row.
 * @property {number[]} counts How many positions each row has.
 * @property {number} first Its position as the page opens.
 * @property {number} index Its position now.
 * @property {(row: number) => void} [useRow]
 * @property {(text: string) => void} [showText] Says which position it is at.
 */

/**
 * @param {HTMLElement} element
 * @returns {Control}
 */
function slider(element) {
  const input = /** @type {HTMLInputElement} */ (one("input", element));
  return {
    element,
    name: input.name,
    by: input.dataset.by,
    counts: (input.dataset.counts ?? "").split(" ").map(Number),
    first: Number(input.defaultValue),
    get index() { return Number(input.value); },
    set index(index) { input.value = String(index); },
    // In a row of another length, the slider keeps its relative position.
    useRow(row) {
      const last = this.counts[row] - 1;
      if (last === Number(input.max)) return;
      const share = this.index / (Number(input.max) || 1);
      input.max = String(last);
      this.index = Math.round(share * last);
    },
    showText(text) {
      one(".position", element).textContent = text;
      input.setAttribute("aria-valuetext", text);
    },
  };
}

/**
 * @param {HTMLElement} element
 * @returns {Control}
 */
function choice(element) {
  const radios = /** @type {HTMLInputElement[]} */ (all("input", element));
  return {
    element,
    name: radios[0].name,
    counts: [radios.length],
    first: radios.findIndex((radio) => radio.defaultChecked),
    get index() { return radios.findIndex((radio) => radio.checked); },
    set index(index) { if (radios[index]) radios[index].checked = true; },
  };
}

/** @type {Record<string, (element: HTMLElement) => Control>} */
export const CONTROL_KINDS = { slider, choice };
