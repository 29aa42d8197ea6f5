// An adapter for each kind of control, over the markup of its macro in `controls.html`.
// A position is an index. A control has one row of positions, or one for each position of `by`.
import { all, one, textOf, write } from "./dom.js";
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
 * @property {string} label As plain text, like `text`, which names its position now.
 * @property {string} text
 * @property {boolean} [hidden]
 * @property {(row: number) => void} [useRow]
 * @property {(steps: number[]) => void} [restrict] Leaves a slider only its steps from one to another.
 * @property {number} [shown] Where its thumbs stand, which is not `index` while that is out of reach.
 * @property {(text: Text) => void} [showText] Says which position it is at.
 */

const THUMB_PIXELS = 24; // of a range, as in figure.css

/**
 * @param {Element} input
 * @param {Element} label It says the same, unless that holds mathematics.
 */
const nameOf = (input, label) => input.getAttribute("aria-label") ?? textOf(label);

/** A slider's thumb. If its range shrinks it stays at the end, and returns when the range grows. */
class Thumb {
  /** @param {HTMLInputElement} input */
  constructor(input) {
    this.input = input;
    this.last = Number(input.max);
    this.wanted = this.standsAt = this.shown;
  }

  get shown() { return Number(this.input.value); }

  get step() {
    if (this.shown !== this.standsAt) this.wanted = this.standsAt = this.shown;
    return this.wanted;
  }

  set step(step) {
    this.input.value = String(step);
    this.wanted = Math.min(step, this.last);
    this.standsAt = this.shown;
  }

  /** @param {number[]} steps */
  restrict([min, max]) {
    const { step } = this;
    Object.assign(this.input, { min, max });
    this.step = step;
  }
}

/**
 * @param {HTMLElement} element
 * @returns {Control}
 */
function slider(element) {
  const input = /** @type {HTMLInputElement} */ (one("input", element));
  const position = one(".position", element);
  const thumb = new Thumb(input);
  ignoreScrolling(input);
  return {
    element,
    name: input.name,
    get label() { return nameOf(input, one("label", element)); },
    hidden: element.hasAttribute("hidden"),
    get text() { return input.getAttribute("aria-valuetext") ?? ""; },
    by: input.dataset.by,
    counts: (input.dataset.counts ?? "").split(" ").map(Number),
    first: Number(input.defaultValue),
    get index() { return thumb.step; },
    set index(index) { thumb.step = index; },
    get shown() { return thumb.shown; },
    restrict(steps) { thumb.restrict(steps); },
    // In a row of another length, the slider keeps its relative position.
    useRow(row) {
      const last = this.counts[row] - 1;
      if (last === thumb.last) return;
      const share = this.index / (thumb.last || 1);
      thumb.last = last;
      input.max = String(last);
      this.index = Math.round(share * last);
    },
    showText(text) {
      input.setAttribute("aria-valuetext", write(position, text));
    },
  };
}

/**
 * The position of a range with its thumbs at these steps.
 * @param {number[]} steps
 */
const pairNumber = ([low, high]) => (high * (high + 1)) / 2 + low;

/**
 * @param {HTMLElement} element
 * @returns {Control}
 */
function range(element) {
  const inputs = /** @type {HTMLInputElement[]} */ (all("input", element));
  const [low, high] = inputs.map((input) => new Thumb(input));
  /** @type {string[]} */
  const texts = JSON.parse(element.dataset.steps ?? "[]");
  const count = pairNumber([0, texts.length]);
  // A thumb pushes the other along, so two that have met can be parted in either direction.
  inputs.forEach(ignoreScrolling);
  const track = one(".thumbs", element);
  track.addEventListener("input", ({ target }) => {
    const [moved, other] = target === low.input ? [low, high] : [high, low];
    if (low.step > high.step) other.step = moved.step;
  });
  // Only the thumbs take a drag. For a reader who cannot drag, a click on the track fetches the nearer.
  track.addEventListener("click", ({ target, clientX }) => {
    if (target !== track) return;
    const { left, width } = track.getBoundingClientRect();
    const [min, max] = [Number(low.input.min), Number(low.input.max)];
    const at = min + ((clientX - left - THUMB_PIXELS / 2) / (width - THUMB_PIXELS)) * (max - min);
    const nearer = at < (low.shown + high.shown) / 2 ? low : high;
    nearer.input.value = String(Math.round(at));
    nearer.input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const paint = () => [low, high].forEach(({ input, shown }, i) => {
    const share = (shown - Number(input.min)) / (Number(input.max) - Number(input.min) || 1);
    track.style.setProperty(i ? "--to" : "--from", String(share));
    input.setAttribute("aria-valuetext", texts[shown]);
    // Where they meet, the one on top is the one with more room to move away.
    if (!i) input.style.zIndex = share > 0.5 ? "1" : "";
  });
  paint();
  return {
    element,
    name: element.dataset.name ?? "",
    get label() { return nameOf(element, element); },
    get text() { return textOf(one(".position", element)); },
    counts: [count],
    first: pairNumber(inputs.map((input) => Number(input.defaultValue))),
    get index() { return pairNumber([low.step, high.step]); },
    set index(wanted) {
      const index = Math.min(wanted, count - 1);
      high.step = Math.floor((Math.sqrt(8 * index + 1) - 1) / 2);
      low.step = index - pairNumber([0, high.step]);
    },
    get shown() { return pairNumber([low.shown, high.shown]); },
    restrict(steps) { for (const thumb of [low, high]) thumb.restrict(steps); },
    showText(text) {
      write(one(".position", element), text);
      paint();
    },
  };
}

/**
 * A question has no button for its first position, at which none is checked.
 * @param {HTMLElement} element
 * @returns {Control}
 */
function choice(element) {
  const radios = /** @type {HTMLInputElement[]} */ (all("input", element));
  const count = Number(radios[0].value) + radios.length;
  return {
    element,
    name: radios[0].name,
    get label() { return nameOf(element, element); },
    get text() { return all(":checked", element).map((radio) => nameOf(radio, radio.parentElement ?? radio)).join(""); },
    counts: [count],
    first: Number(radios.find((radio) => radio.defaultChecked)?.value ?? 0),
    get index() { return Number(radios.find((radio) => radio.checked)?.value ?? 0); },
    set index(index) { if (index < count) for (const radio of radios) radio.checked = Number(radio.value) === index; },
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
    get label() { return nameOf(input, element); },
    get text() { return element.dataset[input.checked ? "on" : "off"] ?? ""; },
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
    label: nameOf(pressed, pressed),
    get text() { return textOf(one(".position", element)); },
    counts: [count],
    first: Number(pressed.value),
    get index() { return Number(pressed.value); },
    set index(index) { pressed.value = String(Math.min(index, count - 1)); },
    showText(text) { write(one(".position", element), text); },
  };
}

/** @type {Record<string, (element: HTMLElement) => Control>} */
export const CONTROL_KINDS = { slider, range, choice, question: choice, toggle, button };
