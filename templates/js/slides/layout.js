// Continues each of the author's slides on as many more as it needs.
import { all } from "../runtime/dom.js";
import { balancedBreak } from "./balance.js";
import { boxOf, is, shownIn } from "./boxes.js";
import { HEADINGS, ROWS, Room, isFirstOn } from "./breaks.js";
import { fill, squeeze } from "./filling.js";
import { FIGURES, LEGIBLE, fitFigures, fitWidths } from "./fitting.js";

/** @import { Edits } from "./edits.js" */

/** A figure that is not `LEGIBLE` even alone keeps this share of that size when text joins it. */
const SHARED = 0.95;
/** With labels smaller than this, in pixels, a tour's or columns' parts follow each other instead. */
const LEAST_TOGETHER = 7;

/** @type {Map<Element, number>} The labels' size on a slide of its own, for the figures in hand. */
const sizesAlone = new Map();

/**
 * @param {HTMLElement} source
 * @param {Edits} edits
 */
export function stepTours(source, edits) {
  for (const tour of all(".tour-steps", source)) {
    edits.mark(tour, "stepped");
    const caption = tour.querySelector(":scope > figure > figcaption");
    if (caption) edits.move(caption, (moved) => tour.querySelector(":scope > .steps")?.prepend(moved));
  }
}

/**
 * The slides that one of the author's becomes. The others must be hidden meanwhile.
 * @param {HTMLElement} source
 * @param {Edits} edits
 * @param {boolean} onPaper
 */
export function layOutSlide(source, edits, onPaper) {
  source.hidden = false;
  sizesAlone.clear();
  for (const columns of all(".columns", source)) edits.mark(columns, "side-by-side");
  if (!onPaper) stepTours(source, edits);
  fitWidths(source, edits);
  const slides = [source];
  for (let slide = source; ; ) {
    const room = new Room(slide, edits);
    const node = breakOf(room, edits);
    const rest = node && continueFrom(node, slide, edits);
    if (rest) rest.hidden = true;
    fill(room, edits);
    slide.hidden = true;
    if (!rest) return slides;
    slide = rest;
    slide.hidden = false;
    slides.push(slide);
  }
}

/**
 * The node that starts the next slide, with all before it made to fit.
 * @param {Room} room
 * @param {Edits} edits
 * @returns {Node | undefined}
 */
function breakOf(room, edits) {
  const { slide } = room;
  const figure = slide.querySelector(FIGURES);
  const holder = figure?.closest(".side-by-side, .stepped") ?? figure;
  // Trying a figure's sizes is slow, so it waits until the figure is near.
  const isNear = holder && boxOf(holder).top < room.bottom - 0.15 * room.height;
  const least = isNear ? leastInCompany(holder, room) : 0;
  if (holder ? isNear && fitWithText(slide, least, shownIn(slide).at(-1) ?? holder, room) : room.holdsAll() || squeeze(room, edits)) return undefined;
  const afterTitle = slide.matches(".opening") && shownIn(slide).find((node) => !is(node, "h1, .byline, .letterhead"));
  if (afterTitle) return afterTitle;

  const last = holder && lastBeside(holder, least, room);
  if (last) return nextAfter(last, slide);
  if (holder && isFirstOn(holder, slide)) {
    const reaches = (/** @type {number} */ size) => fitFigures(holder, size, () => room.holds(holder)) >= Math.max(size, LEAST_TOGETHER);
    if (reaches(least) || reaches(0) || holder === figure) return nextAfter(holder, slide);
    holder.classList.remove("side-by-side", "stepped"); // its parts then follow each other
    return breakOf(room, edits);
  }
  const node = room.findBreak();
  if (holder && (!node || !(node.compareDocumentPosition(holder) & Node.DOCUMENT_POSITION_FOLLOWING))) return room.withLeads(holder);
  if (!node) return undefined;
  if (!isFirstOn(node, slide)) return balancedBreak(room.withLeads(node), room);
  if (node instanceof HTMLElement && node.matches(".side-by-side")) {
    node.classList.remove("side-by-side");
    return breakOf(room, edits);
  }
  shrink(node, room, edits);
  return nextAfter(node, slide);
}

/**
 * How small a figure's labels may be on a slide that has more on it.
 * @param {Element} holder
 * @param {Room} room
 */
function leastInCompany(holder, room) {
  const heading = 2.2 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  const fits = () => boxOf(holder).height <= room.height - heading;
  let alone = sizesAlone.get(holder) ?? fitFigures(holder, LEGIBLE, fits, true);
  if (alone < LEGIBLE && !sizesAlone.has(holder)) alone = fitFigures(holder, LEAST_TOGETHER, fits);
  sizesAlone.set(holder, alone);
  return alone >= LEGIBLE ? LEGIBLE : Math.max(SHARED * alone, LEAST_TOGETHER);
}

/**
 * Whether figures with labels of `least` pixels fit, if need be with the slide's text smaller.
 * @param {Element} holder
 * @param {number} least
 * @param {Node} last the last block that has to fit
 * @param {Room} room
 */
function fitWithText(holder, least, last, room) {
  const { slide, edits } = room;
  // Even with no figures at all, and its text a third smaller, there may be too much.
  const figures = all(FIGURES, slide).reduce((sum, figure) => sum + boxOf(figure).height, 0);
  if (boxOf(last).bottom - figures > room.bottom + 0.5 * room.height) return false;
  const works = () => fitFigures(holder, least, () => room.holds(last)) >= least;
  return works() || edits.attempt(() => edits.mark(slide, "tight"), works);
}

/**
 * Fits a figure together with the text round it, and gives the last block that this leaves room for.
 * A paragraph that sets or quotes the figure has the first claim, as it is of little use elsewhere.
 * @param {Element} holder
 * @param {number} least the size of its labels
 * @param {Room} room
 */
function lastBeside(holder, least, room) {
  const fitsUpTo = (/** @type {Node} */ last) => fitWithText(holder, least, last, room);
  if (room.bottom - boxOf(holder).top < 0.5 * room.height) return undefined;
  const siblings = shownIn(holder.parentNode ?? room.slide);
  const after = siblings.slice(siblings.indexOf(holder) + 1);
  const isText = (/** @type {Node} */ node) => !is(node, `${HEADINGS}, ${FIGURES}, :has(${FIGURES})`);
  const end = after.findIndex((node) => !isText(node));
  const text = end < 0 ? after : after.slice(0, end);
  if (text.length && fitsUpTo(text[text.length - 1])) return text[text.length - 1];

  const [next] = text;
  const link = `a[data-set][href="#${CSS.escape(holder.id)}"], output[data-figure="${CSS.escape(holder.id)}"]`;
  if (is(next, `:has(${link})`) && boxOf(next).height < 0.3 * room.height) return fitsUpTo(next) ? next : undefined;
  return !isFirstOn(holder, room.slide) && fitsUpTo(holder) ? holder : undefined;
}

/**
 * For one thing that is taller than a slide.
 * @param {Node} node
 * @param {Room} room
 * @param {Edits} edits
 */
function shrink(node, room, edits) {
  const element = node instanceof HTMLElement ? node : node.parentElement;
  for (let scale = 0.9; element && element !== room.slide && scale > 0.05 && !room.holds(node); scale *= 0.9) {
    edits.style(element, "zoom", scale);
  }
}

/**
 * @param {Node} node
 * @param {Element} slide
 * @returns {Node | undefined}
 */
function nextAfter(node, slide) {
  if (node === slide || !node.parentNode) return undefined;
  const follows = (/** @type {Node} */ other) => node.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  return shownIn(node.parentNode).find(follows) ?? nextAfter(node.parentNode, slide);
}

/**
 * A new slide with `node` and all after it, under the same heading.
 * @param {Node} node
 * @param {HTMLElement} slide
 * @param {Edits} edits
 */
function continueFrom(node, slide, edits) {
  if (node instanceof MathMLElement && node.matches(ROWS)) keepColumns(node, edits);
  let rest = edits.splitBefore(node);
  while (rest.previousElementSibling !== slide) {
    carryOver(/** @type {Element} */ (rest.previousElementSibling), rest, edits);
    rest = edits.splitBefore(rest);
  }
  rest.classList.remove("opening", "tight");
  const heading = all(`:scope > :is(${HEADINGS}), :scope > section > h2`, slide).at(-1);
  if (heading && !rest.firstElementChild?.matches(HEADINGS)) {
    const running = Object.assign(document.createElement("p"), { className: "running" });
    running.append(...copyOf(heading).childNodes);
    edits.add(running, (line) => rest.prepend(line));
  }
  return rest;
}

/**
 * So that a derivation's signs stand in the same place on each of its slides.
 * @param {MathMLElement} row the first on the next slide
 * @param {Edits} edits
 */
function keepColumns(row, edits) {
  const cells = [row, row.previousElementSibling].flatMap((near) => (near ? all(":scope > mtd", near) : []));
  const widths = cells.map((cell) => getComputedStyle(cell).width);
  cells.forEach((cell, index) => edits.style(cell, "min-width", widths[index]));
}

/**
 * What the second half of a list, a table or a proof needs from its first.
 * @param {Element} first
 * @param {HTMLElement} second
 * @param {Edits} edits
 */
function carryOver(first, second, edits) {
  const isSplitItem = second.firstElementChild?.matches("li.carried");
  second.classList.add("carried");
  if (first instanceof HTMLOListElement && second instanceof HTMLOListElement) {
    const items = all(":scope > li", first).length;
    second.start = first.start + (isSplitItem ? items - 1 : items);
  }
  const head = first.querySelector(":scope > :is(thead, summary)");
  if (head) edits.add(copyOf(head), (copy) => second.prepend(copy));
}

/** @param {Element} element */
export function copyOf(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const named of [copy, ...all("[id]", copy)]) named.removeAttribute("id");
  return copy;
}
