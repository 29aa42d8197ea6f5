// The browser carries only a figure's label into a PDF. So what needs another tag is made a figure,
// with that tag in its label, and outputs/tagging/document.py reads it there.
import { placed } from "../print/tables.js";

const DESCRIBED = ':is([role="img"], [role="figure"]:not(a))[aria-label]';
const DRAWN = "svg:not(svg *), canvas, img, video";

/** @param {string} selector @param {ParentNode} within */
const each = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @param {Element} element @param {string} role @param {string} label */
function name(element, role, label) {
  element.setAttribute("role", role);
  element.setAttribute("aria-label", label);
  element.removeAttribute("aria-labelledby");
}

/** @param {Element} element @param {string} tag @param {string} said */
const mark = (element, tag, said = "") => name(element, "figure", `\ue000${tag} ${said}\ue001`);

/** @param {Element | null | undefined} element */
const shownText = (element) => (element instanceof HTMLElement ? element.innerText.trim() : "");

export function markLinks() {
  const links = each("a[href]:not(svg *)");
  const texts = links.map((link) => link.ariaLabel || shownText(link) || link.querySelector("img")?.alt || link.getAttribute("title"));
  links.forEach((link, i) => mark(link, "Link", texts[i] ?? ""));
}

/** @param {string} word for a picture of which nothing is known */
export function markPictures(word) {
  // The description of a figure with text in it goes to its first picture, so the text is still read.
  for (const group of each('.still[role="group"][aria-label]')) {
    const first = group.querySelector(`${DESCRIBED}, ${DRAWN}`);
    if (first) name(first, "img", group.ariaLabel ?? "");
  }
  const drawn = each(DRAWN).filter((one) => !one.closest('[aria-hidden="true"]'));
  const labels = drawn.map((one) => description(one, word));
  for (const box of each(DESCRIBED)) box.setAttribute("role", "figure");
  // Shapes belong to a figure in the PDF only if their own element is an image.
  drawn.forEach((one, i) => labels[i] && name(one, "img", labels[i]));
  for (const box of each("input.task")) box.setAttribute("role", "img");
  // A description of the whole would hide the caption and the readouts.
  for (const figure of each("figure:not([role])")) mark(figure, "Div");
  for (const value of each(".controls [aria-hidden]:not(svg)")) value.removeAttribute("aria-hidden");
}

/**
 * "" for an image that is only an ornament.
 * @param {Element} picture
 * @param {string} word
 */
function description(picture, word) {
  const own = picture.closest(DESCRIBED)?.ariaLabel || picture.ariaLabel || picture.getAttribute("alt") || picture.getAttribute("title");
  const caption = () => shownText(picture.closest("figure")?.querySelector(":scope > figcaption"));
  const given = own?.trim() || picture.querySelector(":scope > title")?.textContent?.trim() || caption();
  // Markdown writes an empty alt for an image with no words. Alone in a paragraph, it is no ornament.
  const isOrnament = picture.getAttribute("alt") === "" && picture.parentElement?.textContent?.trim();
  return given || (isOrnament ? "" : word);
}

/** A long formula is in pieces on several lines, and a tall one is in strips. */
export function markFormulas() {
  const parts = ".strips, .math-wrap, math";
  for (const whole of each(`:is(${parts}):not(:is(${parts}, svg) *)`)) {
    const pieces = [whole, ...each("math:not(math *)", whole)].flatMap((one) => one.getAttribute("data-nth") ?? []);
    const rows = each("mtr[data-nth]", whole).map((row) => Number(row.getAttribute("data-nth")));
    const shown = rows.length ? `:${Math.min(...rows)} ${Math.max(...rows)}` : "";
    if (pieces.length) mark(whole, "Formula", [...new Set(pieces)].join(" ") + shown);
  }
}

/** The browser drops a cell that draws nothing, and the rest of its row would be under the wrong headers. */
export function markTables() {
  for (const table of document.querySelectorAll("table")) {
    table.role ??= "table";
    fillRows(table);
  }
  for (const header of each("thead th:not([scope])")) header.setAttribute("scope", "col");
  for (const cell of each("td, th")) {
    if (!cell.textContent?.trim() && !cell.querySelector(`${DRAWN}, input`)) cell.append("\xa0");
  }
}

/** Raw HTML may end a row early. @param {HTMLTableElement} table */
function fillRows(table) {
  const widths = [...table.rows].map(() => 0);
  for (const { cell, row } of placed(table)) {
    for (let y = row; y < Math.min(row + cell.rowSpan, widths.length); y++) widths[y] += cell.colSpan;
  }
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  widths.forEach((width, y) => {
    for (let x = width; x < widest; x++) table.rows[y].insertCell();
  });
}

/** The browser tells the language of a block, but not of a few words. */
export function markLanguages() {
  for (const words of each(":is(span, i, em, b, strong, q)[lang]:not([role])")) mark(words, "Span", words.getAttribute("lang") ?? "");
}
