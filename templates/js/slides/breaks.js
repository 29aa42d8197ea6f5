// Where a slide that holds too much should end.
import { boxOf, is, shownIn } from "./boxes.js";

/** @import { Edits } from "./edits.js" */

export const HEADINGS = "h1, h2, h3, h4, h5, h6, .running";
/** What stays with the block after it. */
const LEADS = `${HEADINGS}, summary, thead, .alert-title, .block-head, .table > figcaption`;
const FORMULAS = ".math, .equation";
const UNBREAKABLE = `${LEADS}, ${FORMULAS}, figure:not(.table), math, tr, img, svg, video, a.video, iframe, object, canvas, [data-chart], form, .marks-itself, .side-by-side, .stepped`;
/** Those of a derivation. A matrix has brackets beside its table, and stays whole. */
export const ROWS = "math[display=block] > mtable:only-child > mtr";
/** These break between their items even if they would fit on a slide of their own. */
const SERIES = "ul, ol, dl, section, .tour-steps, .steps, .columns";

/**
 * Whether only headings stand before a node, so that the next slide would have no more room for it.
 * @param {Node} node
 * @param {Element} slide
 */
export function isFirstOn(node, slide) {
  for (let at = node; at !== slide && at.parentNode; at = at.parentNode) {
    const siblings = shownIn(at.parentNode);
    const before = siblings.filter((other) => other.compareDocumentPosition(at) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (!before.every((other) => is(other, LEADS))) return false;
  }
  return true;
}

/**
 * The rows between which a formula can break; none for anything else.
 * @param {Node} node
 * @returns {Node[]}
 */
export function rowsIn(node) {
  const isFormula = node instanceof Element && node.matches(`${FORMULAS}, math`);
  return isFormula ? [...node.querySelectorAll(ROWS)] : [];
}

/** The room for content on one slide, which must be on display. */
export class Room {
  /**
   * @param {HTMLElement} slide
   * @param {Edits} edits
   */
  constructor(slide, edits) {
    this.slide = slide;
    this.edits = edits;
    const { paddingTop, paddingBottom } = getComputedStyle(slide);
    this.height = slide.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
    this.depth = slide.clientHeight - parseFloat(paddingBottom);
  }

  get bottom() {
    return this.slide.getBoundingClientRect().top + this.depth;
  }

  /** @param {Node} node */
  holds(node) {
    return boxOf(node).bottom <= this.bottom + 0.5;
  }

  holdsAll() {
    return shownIn(this.slide).every((node) => this.holds(node));
  }

  /**
   * The node that should start the next slide, if anything in `parent` reaches too far.
   * @param {Node} parent
   * @returns {Node | undefined}
   */
  findBreak(parent = this.slide) {
    const node = shownIn(parent).find((child) => !this.holds(child));
    if (node instanceof Text) return this.breakText(node);
    if (!node || is(node, ROWS) || (is(node, UNBREAKABLE) && !rowsIn(node).length)) return node;
    const fitsAlone = boxOf(node).height < 0.85 * this.height;
    const start = this.withLeads(node);
    const leavesEnough = this.bottom - boxOf(start).top < 0.8 * this.height;
    if (fitsAlone && leavesEnough && !is(node, SERIES) && !isFirstOn(start, this.slide)) return node;
    return this.findBreak(node) ?? shownIn(node).at(-1) ?? node;
  }

  /**
   * Where to break so that `node` takes along its heading, or the words that lead to it.
   * @param {Node} node
   * @returns {Node}
   */
  withLeads(node) {
    const parent = node.parentNode;
    if (!parent || isFirstOn(node, this.slide)) return node;
    const siblings = shownIn(parent);
    const before = siblings.findLast((other) => other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (!before) return parent === this.slide ? node : this.withLeads(parent);
    if (is(before, LEADS)) return this.withLeads(before);
    const announces = is(node, `${FORMULAS}, .answer`) || /[:：]\s*$/.test(before.textContent ?? "");
    const leadsIn = announces && is(before, "p") && boxOf(before).height < 0.3 * this.height;
    return leadsIn && !isFirstOn(before, this.slide) ? this.withLeads(before) : node;
  }

  /**
   * The text from the first line that reaches too far.
   * @param {Text} text
   */
  breakText(text) {
    const range = new Range();
    range.setStart(text, 0);
    let [fitting, tooLong] = [0, text.length];
    while (tooLong - fitting > 1) {
      const middle = (fitting + tooLong) >> 1;
      range.setEnd(text, middle);
      if (range.getBoundingClientRect().bottom <= this.bottom) fitting = middle;
      else tooLong = middle;
    }
    // Code breaks where its author's line ends, unless that line is itself too long.
    const lineEnd = text.parentElement?.closest("pre") ? text.data.lastIndexOf("\n", fitting - 1) + 1 : 0;
    const offset = lineEnd || fitting;
    const rest = offset ? this.edits.splitText(text, offset) : text;
    return this.afterBlankLine(rest) ?? rest;
  }

  /**
   * Code breaks between its paragraphs, if that is not much earlier than at `latest`.
   * @param {Text} latest
   */
  afterBlankLine(latest) {
    const code = latest.parentElement?.closest("pre > code");
    if (!code) return undefined;
    const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    texts.currentNode = latest;
    for (let text; (text = texts.previousNode()) instanceof Text; ) {
      if (boxOf(text).bottom < this.bottom - 0.3 * this.height) break;
      const at = text.data.lastIndexOf("\n\n");
      if (at < 0) continue;
      const rest = this.edits.splitText(text, at + 2);
      return rest.data ? rest : (rest.nextSibling ?? undefined);
    }
    return undefined;
  }
}
