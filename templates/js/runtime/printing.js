// Stored numbers and texts, as a table's cells and as CSV. No digit is shown that was not stored.

/** @import { States } from "./types.js" */

const FLOAT32_DIGITS = 6;
const FLOAT64_DIGITS = 15;
const SAMPLE = 500;
/** A spreadsheet takes a text that starts so for a formula, even in quotes. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** @typedef {{ text: string, short: string, isNumber: boolean }} Cell `short` is for the eye and ear. */

/**
 * The block that an array was unpacked from, if it was.
 * @param {unknown} array
 * @param {States} states
 */
function blockOf(array, states) {
  if (!(array instanceof Float64Array) || array.buffer !== states.numbers.buffer) return undefined;
  let before = array.byteOffset / array.BYTES_PER_ELEMENT;
  return states.blocks.find((block) => (before -= block.count) < 0);
}

/**
 * @param {number} value
 * @param {number} digits
 */
function rounded(value, digits) {
  const shorter = Number(value.toPrecision(digits));
  // Zeros that only hold a place would pass for digits.
  return Math.abs(value) >= 10 ** digits && shorter !== value ? shorter.toExponential() : String(shorter);
}

/**
 * How many digits of each number in an array can be trusted.
 * @param {number[]} numbers
 * @param {unknown} array That they came from.
 * @param {States} states
 * @returns {(value: number) => number}
 */
function trustedDigits(numbers, array, states) {
  const block = blockOf(array, states);
  const step = block?.step;
  if (step) return (value) => Math.floor(Math.log10(Math.abs(value))) + 1 - Math.ceil(Math.log10(step));
  const isNarrow = block?.type === "f4" || array instanceof Float32Array
    // An author's own 32-bit floats may have been stored in 64.
    || (!numbers.every(Number.isInteger) && numbers.every((value) => Math.fround(value) === value));
  // With seven digits before the point, a 32-bit float is still right to the unit.
  if (isNarrow) return (value) => (Math.abs(value) >= 1e6 && Math.abs(value) < 1e7 ? 7 : FLOAT32_DIGITS);
  return (value) => (Number.isSafeInteger(value) ? FLOAT64_DIGITS + 1 : FLOAT64_DIGITS);
}

/**
 * @param {ArrayLike<unknown>} array
 * @param {boolean} isDate Its numbers are milliseconds since 1970.
 * @param {States} states
 * @returns {Cell[]}
 */
export function printed(array, isDate, states) {
  const values = Array.from(array);
  const numbers = /** @type {number[]} */ (values.filter(Number.isFinite));
  const trusted = trustedDigits(numbers, array, states);
  const print = (/** @type {number} */ value, most = Infinity) => {
    const digits = Math.min(trusted(value), Number.isInteger(value) ? Infinity : most, FLOAT64_DIGITS + 1);
    if (digits >= 1) return rounded(value, digits);
    return digits === 0 ? String(nearestUnit(value)) : "0";
  };
  // As few digits as still tell its numbers apart.
  const distinct = (/** @type {number} */ most) => new Set(numbers.slice(0, SAMPLE).map((value) => print(value, most))).size;
  const few = [FLOAT32_DIGITS, 9, 12].find((most) => distinct(most) === distinct(12));
  return values.map((value) => {
    if (typeof value !== "number") {
      const text = Array.isArray(value) ? value.join(" ") : String(value ?? "");
      return { text, short: text, isNumber: false };
    }
    if (isDate || !Number.isFinite(value)) {
      const date = isDate && new Date(value).toJSON()?.replace(/(T00:00:00)?\.000Z$|Z$/, "").replace("T", " ");
      const text = date || (Number.isNaN(value) ? "" : String(value));
      return { text, short: text, isNumber: true };
    }
    return { text: print(value), get short() { return print(value, few); }, isNumber: true };
  });
}

/**
 * For a number that is smaller than its last trusted place: 0, or 1 in that place.
 * @param {number} value
 */
function nearestUnit(value) {
  const unit = Number(`1e${Math.floor(Math.log10(Math.abs(value))) + 1}`);
  return Math.abs(value) < unit / 2 ? 0 : Math.sign(value) * unit;
}

/**
 * With a byte-order mark, without which Excel misreads UTF-8.
 * @param {(Cell | string | undefined)[][]} rows
 */
export function asCsv(rows) {
  const field = (/** @type {Cell | string} */ cell = "") => {
    if (typeof cell !== "string" && cell.isNumber) return cell.text;
    const text = typeof cell === "string" ? cell : cell.text;
    return text && `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
  };
  return `\ufeff${rows.map((row) => `${Array.from(row, (cell) => field(cell)).join(",")}\r\n`).join("")}`;
}
