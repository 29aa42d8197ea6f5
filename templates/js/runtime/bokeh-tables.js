// The numbers that a figure's plots now show, as tables and as one CSV file.
import { all, one } from "./dom.js";
import { asCsv, printed } from "./printing.js";

/** @import { DataTable, PlotStates } from "./bokeh-types.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Cell } from "./printing.js" */
/** @typedef {{ title: string, headings: string[], rows: Cell[][] }} Filled */

const MOST_ROWS = 500; // of a table in the page. The file has all
const REST_MS = 150;

/**
 * It works before the plots are drawn, and the tables then follow.
 * @param {HTMLElement} figure
 */
export function foldTables(figure) {
  for (const button of all(":scope > .data > button", figure)) {
    button.addEventListener("click", () => {
      const isHidden = button.nextElementSibling?.toggleAttribute("hidden");
      button.setAttribute("aria-expanded", String(!isHidden));
    });
  }
}

/**
 * @param {HTMLElement} figure
 * @param {(number: string) => any} model
 * @param {Controls} controls
 * @param {PlotStates} states
 */
export function offerTables(figure, model, controls, states) {
  const [box] = all(":scope > .data", figure);
  if (!box) return;
  const fold = one("div", box);
  const link = /** @type {HTMLAnchorElement} */ (one("a", fold));
  const words = box.dataset;
  const filled = () => states.tables.map((table) => fill(table, model, states, words)).filter(({ rows }) => rows.length);
  const show = () => {
    if (fold.hidden) return;
    const tables = filled();
    one(".scrolls", fold).replaceChildren(...tables.map((table) => element(table, words.cut ?? "")));
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([asCsv(joined(tables, words.series ?? ""))], { type: "text/csv" }));
    timer = 0;
  };
  let timer = 0;
  controls.follow(() => {
    clearTimeout(timer);
    if (!fold.hidden) timer = setTimeout(show, REST_MS);
  });
  one("button", box).addEventListener("click", show);
  link.addEventListener("click", () => timer && show());
}

/**
 * Whether a renderer draws a row. A figure may hide its answer by `visible` or by an alpha of 0.
 * @param {any} renderer
 * @returns {(row: number) => boolean}
 */
function drawnBy({ visible, view: { indices }, glyph, data_source }) {
  const alphas = ["fill_alpha", "line_alpha", "text_alpha", "global_alpha"].flatMap((name) => glyph[name] ?? []);
  const hiders = alphas.map(({ transform, field, value }) => {
    const column = field && data_source.get_column(field);
    return (/** @type {number} */ row) => !transform && (column ? column[row] : value) === 0;
  });
  return (row) => visible && indices?.get(row) !== false && !(hiders.length && hiders.every((hides) => hides(row)));
}

/** @param {any} cell */
const isLong = (cell) => ArrayBuffer.isView(cell) || (Array.isArray(cell) && typeof cell[0] !== "string");

/**
 * The points of a line or a polygon, however deep they lie.
 * @param {any} cell
 * @returns {any}
 */
const flat = (cell) => (isLong(cell[0]) ? cell.flatMap((/** @type {any} */ part) => [...flat(part)]) : cell);

/**
 * A row that holds a whole line or an image becomes a row for each point or pixel.
 * @param {DataTable} table
 * @param {(number: string) => any} model
 * @param {PlotStates} states
 * @param {DOMStringMap} words
 * @returns {Filled}
 */
function fill({ title, plot, source, columns }, model, states, words) {
  const data = model(source);
  const numbers = [...Array(model(plot).visible ? data.get_length() ?? 0 : 0).keys()];
  const shown = columns
    .map(({ field, heading, renderers, isDate }) => {
      const values = data.get_column(field);
      const tests = renderers.map((renderer) => drawnBy(model(renderer)));
      const isDrawn = numbers.map((row) => tests.some((draws) => draws(row)));
      const areLong = isLong(values[0]);
      const cells = areLong ? [] : printed(values, isDate, states);
      /** @type {Cell[][]} */
      const byRow = numbers.map((row) => (!isDrawn[row] ? [] : areLong ? printed(flat(values[row]), isDate, states) : [cells[row]]));
      return { heading, values, areLong, byRow };
    })
    .filter(({ byRow }) => byRow.some((cells) => cells.length));
  const long = shown.find(({ areLong }) => areLong);
  const isImage = long?.values[0].shape?.length === 2;
  const places = !long ? [] : [words.partName, ...(isImage ? [words.row, words.column] : [])].map(String);
  const rows = numbers.flatMap((row) => {
    const count = Math.max(0, ...shown.map(({ byRow }) => byRow[row].length));
    const width = isImage ? long.values[row].shape[1] : 1;
    return Array.from({ length: count }, (_, i) => [
      ...[row, Math.floor(i / width), i % width].slice(0, places.length).map((place) => counted(place + 1)),
      ...shown.map(({ byRow, areLong }) => byRow[row][areLong ? i : 0] ?? counted("")),
    ]);
  });
  return { title, headings: [...places, ...shown.map(({ heading }) => heading)], rows };
}

/** @param {number | ""} number */
const counted = (number) => ({ text: String(number), short: String(number), isNumber: true });

/**
 * @param {Filled} filled
 * @param {string} cut What is said of a table that is too long.
 */
function element({ title, headings, rows }, cut) {
  const table = document.createElement("table");
  const note = cut.replace("{n}", String(MOST_ROWS)).replace("{count}", String(rows.length));
  table.createCaption().textContent = rows.length > MOST_ROWS ? `${title} (${note})` : title;
  const heads = headings.map((textContent) => Object.assign(document.createElement("th"), { scope: "col", textContent }));
  table.createTHead().insertRow().append(...heads);
  const body = table.createTBody();
  for (const row of rows.slice(0, MOST_ROWS)) {
    const line = body.insertRow();
    for (const { short, isNumber } of row) line.insertCell().textContent = isNumber ? short.replace(/^-/, "−") : short;
  }
  return table;
}

/**
 * Several tables become one, whose first column says where each row is from.
 * @param {Filled[]} tables
 * @param {string} series That column's heading.
 */
function joined(tables, series) {
  if (tables.length === 1) return [tables[0].headings, ...tables[0].rows];
  const headings = [...new Set(tables.flatMap((table) => table.headings))];
  const lines = tables.flatMap(({ title, headings: own, rows }) => {
    const places = headings.map((heading) => own.indexOf(heading));
    return rows.map((row) => [title, ...places.map((place) => row[place])]);
  });
  return [[series, ...headings], ...lines];
}
