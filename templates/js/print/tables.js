// A table that would be too small to read if it were scaled to the paper is printed as several, each
// with some of its columns and with the names of its rows.
import { roomOnPaper } from "./fitting.js";

/** In pixels on paper: 7 pt, and a little for what fitting.js takes to be safe. */
const SMALLEST_TYPE = 9.7;

/** @typedef {{ cell: HTMLTableCellElement, row: number, first: number, last: number }} Placed */

export function splitWideTables() {
  const root = getComputedStyle(document.documentElement);
  const toPaper = parseFloat(root.getPropertyValue("--paper-rem")) / parseFloat(root.fontSize);
  for (const table of tablesIn(document)) split(table, roomOnPaper(table.closest(".scroll") ?? table), toPaper);
}

/** For a deck that is only printed, before it is cut into slides. */
export function splitTablesOfDeck() {
  document.documentElement.classList.add("on-paper");
  for (const slide of document.querySelectorAll(".slide")) {
    const wasHidden = slide.hasAttribute("hidden");
    slide.toggleAttribute("hidden", false);
    for (const table of tablesIn(slide)) {
      if (split(table, 0.97 * (table.closest(".scroll")?.clientWidth ?? 0), 1)) table.remove();
    }
    slide.toggleAttribute("hidden", wasHidden);
  }
}

/** @param {ParentNode} within */
function tablesIn(within) {
  return [...within.querySelectorAll("table")].filter((table) => table.matches(".prose .scroll table:not(table *)") && table.rows.length);
}

/**
 * Puts the parts before the table, and says whether there are any.
 * @param {HTMLTableElement} table
 * @param {number} room
 * @param {number} toPaper the size of type on paper, over its size now
 */
function split(table, room, toPaper) {
  const type = parseFloat(getComputedStyle(table.querySelector("td") ?? table).fontSize) * toPaper;
  const { width, columns } = narrowest(table);
  if (room <= 0 || width <= room * Math.max(1, type / SMALLEST_TYPE)) return false;
  const parts = groups(columns, namingColumns(table, columns, room), room);
  if (parts.length > 1) table.before(...parts.map((kept) => withColumns(table, kept)));
  return parts.length > 1;
}

export function unsplit() {
  for (const part of document.querySelectorAll("table.some-columns")) part.remove();
}

/**
 * Each cell with the columns that it spans.
 * @param {HTMLTableElement} table
 * @returns {Placed[]}
 */
export function placed(table) {
  /** @type {number[]} for each column, the row in which it is next free */
  const freeFrom = [];
  return [...table.rows].flatMap((row, y) => {
    let x = 0;
    return [...row.cells].map((cell) => {
      while (freeFrom[x] > y) x++;
      const first = x;
      for (; x < first + cell.colSpan; x++) freeFrom[x] = y + cell.rowSpan;
      return { cell, row: y, first, last: x - 1 };
    });
  });
}

/** The widths of a table and of its columns, with all its text wrapped. @param {HTMLTableElement} table */
function narrowest(table) {
  const style = table.style.cssText;
  table.style.cssText += "; width: min-content; min-width: 0";
  /** @type {number[]} */
  const columns = [];
  for (const { cell, first, last } of placed(table)) {
    for (let x = first; x <= last; x++) {
      if (first === last || columns[x] === undefined) columns[x] = cell.offsetWidth / cell.colSpan;
    }
  }
  const width = table.offsetWidth;
  table.style.cssText = style;
  return { width, columns };
}

/**
 * How many columns are repeated: those with the rows' headers, else the first.
 * @param {HTMLTableElement} table
 * @param {number[]} columns
 * @param {number} room
 */
function namingColumns(table, columns, room) {
  const cells = [...(table.tBodies[0]?.rows ?? [])].find((row) => row.querySelector("td"))?.cells ?? [];
  let count = Math.max(1, [...cells].findIndex((cell) => cell.tagName === "TD"));
  while (count && sum(columns.slice(0, count)) > room / 2) count--;
  return count;
}

/**
 * The columns of each part. There are as few parts as fit, and they are about equally wide.
 * @param {number[]} columns
 * @param {number} names
 * @param {number} room
 */
function groups(columns, names, room) {
  const indexes = [...columns.keys()];
  const filled = (/** @type {number} */ limit) => {
    /** @type {number[][]} */
    const parts = [];
    for (const x of indexes.slice(names)) {
      const part = parts.at(-1);
      if (part && sum([...part, x].map((one) => columns[one])) <= limit) part.push(x);
      else parts.push([...indexes.slice(0, names), x]);
    }
    return parts;
  };
  const fewest = filled(room).length;
  let limit = room;
  while (limit > room / 2 && filled(0.97 * limit).length === fewest) limit *= 0.97;
  return filled(limit);
}

/**
 * @param {HTMLTableElement} table
 * @param {number[]} kept
 */
function withColumns(table, kept) {
  const part = /** @type {HTMLTableElement} */ (table.cloneNode(true));
  part.classList.add("some-columns");
  for (const group of part.querySelectorAll("colgroup")) group.remove();
  for (const { cell, first, last } of placed(part)) {
    const span = kept.filter((x) => first <= x && x <= last).length;
    if (span) cell.colSpan = span;
    else cell.remove();
  }
  return part;
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
