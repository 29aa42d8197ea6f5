// Reading a chart's specification: the inverse of `charts/packing.py`.
import { one } from "../runtime/dom.js";
import { inflateText } from "../runtime/unpack.js";

/** @type {WeakMap<Element, Promise<string>>} */
const texts = new WeakMap();
/** @type {WeakMap<Element, Promise<any[]>>} */
const partsOf = new WeakMap();

/** @param {Element} stored */
export function inflated(stored) {
  const text = texts.get(stored) ?? inflateText(/** @type {HTMLElement} */ (stored));
  texts.set(stored, text);
  return text;
}

/**
 * A new copy each time, since the libraries write into what they are given.
 * @param {HTMLElement} chart
 * @param {Element | null} shared
 */
export async function readSpec(chart, shared) {
  const stored = one('[data-part="spec"]', chart);
  if (!shared) return JSON.parse(await inflated(stored));
  if (!partsOf.has(shared)) partsOf.set(shared, inflated(shared).then(JSON.parse));
  return expand(JSON.parse(stored.textContent ?? ""), (await partsOf.get(shared)) ?? []);
}

/**
 * @param {any} value
 * @param {any[]} parts
 * @returns {any}
 */
function expand(value, parts) {
  if (typeof value !== "object" || !value) return value;
  if (Array.isArray(value)) return value.map((item) => expand(item, parts));
  if ("\0p" in value) return expand(parts[value["\0p"]], parts);
  if ("\0l" in value) return expand(value["\0l"], parts).flat();
  if ("\0r" in value) return summed(value["\0r"]);
  if (!("\0c" in value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expand(item, parts)]));
  /** @type {[string, any[]][]} */
  const columns = Object.entries(expand(value["\0c"], parts));
  return columns[0][1].map((_, row) => Object.fromEntries(columns.map(([name, column]) => [name, column[row]])));
}

/** @param {number[]} steps */
function summed(steps) {
  const bits = Int32Array.from(steps);
  for (let pass = 0; pass < 3; pass++) {
    for (let i = 1; i < bits.length; i++) bits[i] += bits[i - 1];
  }
  return Array.from(new Float32Array(bits.buffer), (number) => Number(number.toPrecision(7)));
}
