// An adapter for each kind of control, over the markup of its macro in `controls.html`.
// A position is an index. A control has one row of positions, or one for each position of `by`.
import { all, one, write } from "./dom.js";
import { ignoreScrolling } from "./swipe.js";

/** @import { Text } from "./types.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {string} name
 * @property {string} [by] The name of the control that decides its row.
 * @property {number[]} counts How many positions each row has.
 * @property {number} first Its position as the page opens.
 * @property {number} index Its position now.
 * @property {string} [label] As plain text, like `text`, which names its position now.
 * @property {string} [text]
 * @property {boolean} [hidden]
 * @property {(row: number) => void} [useRow]
 * @property {(text: Text) => void} [showText] Says which position it is at.
 */

/**
 * @param {HTMLElement} element
 * @returns {Control}
 */
function slider(element) {
  const input = /** @type {HTMLInputElement} */ (one("input", element));
  const position = one(".position", element);
  ignoreScrolling(input);
  return {
    element,
    name: input.name,
    label: input.getAttribute("aria-label") ?? one("label", element).textContent,
    hidden: element.hasAttribute("hidden"),
    get text() { return input.getAttribute("aria-valuetext") ?? ""; },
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
      input.setAttribute("aria-valuetext", write(position, text));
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

/**
 * @param {HTMLElement} element
 * @returns {Control}
 */
function toggle(element) {
  const input = /** @type {HTMLInputElement} */ (one("input", element));
  return {
    element,
    name: input.name,
    counts: [2],
    first: input.defaultChecked ? 1 : 0,
    get index() { return input.checked ? 1 : 0; },
    set index(index) { input.checked = index > 0; },
  };
}

/**
 * @param {HTMLElement} element
 * @returns {Control}
 */
function button(element) {
  const pressed = /** @type {HTMLButtonElement} */ (one("button", element));
  const count = Number(pressed.dataset.count);
  pressed.addEventListener("click", () => {
    pressed.value = String((Number(pressed.value) + 1) % count);
    pressed.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return {
    element,
    name: pressed.name,
    counts: [count],
    first: Number(pressed.value),
    get index() { return Number(pressed.value); },
    set index(index) { pressed.value = String(Math.min(index, count - 1)); },
    showText(text) { write(one(".position", element), text); },
  };
}

/** @type {Record<string, (element: HTMLElement) => Control>} */
export const CONTROL_KINDS = { slider, choice, toggle, button };
