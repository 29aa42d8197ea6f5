// Marks what waits for a key: answers, what the page keeps folded, fragments and lists' items.
// The elements of one step share a `data-step`, which both halves keep when a slide is split.
import { all } from "../runtime/dom.js";

/** These say what is coming, and are seen before it. */
const TITLES = "h1, h2, h3, h4, h5, h6, summary, .block-head, .alert-title, .tab-title";
/** A proof is part of the talk, and so are folded code and the middle of a long output. */
const FOLDS = "details:not([open], .proof, .more, :has(> .cell-code))";
/** reveal.js shows these from the start, and only changes their look. */
const EFFECTS = ".fade-out, .semi-fade-out, .grow, .shrink, .strike, [class*=highlight-]";
const FRAGMENTS = `.fragment:not(${EFFECTS})`;
const NOT_STEPPED = ".panels, .key, aside.notes";

/** @param {HTMLElement} main */
export function markSteps(main) {
  let count = 0;
  /**
   * @param {Node[]} nodes
   * @param {boolean} isAnswer
   */
  function mark(nodes, isAnswer) {
    count++;
    for (const element of asElements(nodes)) {
      element.setAttribute("data-step", String(count));
      if (isAnswer) element.setAttribute("data-answer", "");
    }
  }
  const stepped = (/** @type {string} */ selector) => all(selector, main).filter((element) => !element.closest(NOT_STEPPED));

  for (const element of [...stepped(FRAGMENTS), ...stepped("li").filter(comesInTurn)]) mark([element], false);
  for (const fold of stepped(FOLDS)) mark(untitled([fold]), true);
  for (const [start, end] of answersIn(main)) {
    if (!start.parentElement?.closest(NOT_STEPPED)) mark(withBlank(untitled(between(start, end))), true);
  }
  for (const pause of all(".pause", main)) asElements(following(pause, main));
  for (const fold of all("details:not(.panels *)", main)) fold.toggleAttribute("open", true);
}

/** @param {HTMLElement} item */
function comesInTurn(item) {
  return item.closest(".incremental, .nonincremental, .works, .footnotes, .cell-output, .tour, .quiz")?.matches(".incremental");
}

/**
 * The comments that outputs/body.py puts round each answer, outer ones first.
 * @param {HTMLElement} main
 */
function answersIn(main) {
  /** @type {Node[][]} */
  const pairs = [];
  const comments = document.createTreeWalker(main, NodeFilter.SHOW_COMMENT);
  for (let comment; (comment = comments.nextNode()); ) {
    if (comment.nodeValue === "answer") pairs.push([comment]);
    else if (comment.nodeValue === "/answer") pairs.findLast((pair) => pair.length === 1)?.push(comment);
  }
  return pairs.filter((pair) => pair.length === 2);
}

/**
 * The two may have different parents, as where an answer's `<div>` has ended a paragraph.
 * @param {Node} start
 * @param {Node} end
 * @returns {Node[]}
 */
function between(start, end) {
  const next = following(start, document.body);
  const last = next.findIndex((node) => node.contains(end));
  if (last < 0) return next; // a stray end tag has closed the slide
  const inside = [];
  for (let at = end; at !== next[last] && at.parentNode; at = at.parentNode) {
    for (let before = at.previousSibling; before; before = before.previousSibling) inside.unshift(before);
  }
  return [...next.slice(0, last), ...inside];
}

/**
 * The nodes after one, up to the end of `within` or of its slide.
 * @param {Node} node
 * @param {Element} within
 */
export function following(node, within) {
  /** @type {Node[]} */
  const found = [];
  for (let at = node; at !== within && at.parentElement; at = at.parentElement) {
    if (at.parentElement.matches("main")) break;
    for (let next = at.nextSibling; next; next = next.nextSibling) found.push(next);
  }
  return found;
}

/** @param {Node} node */
function isContent(node) {
  return node instanceof Element || (node instanceof Text && Boolean(node.data.trim()));
}

/**
 * An answer's nodes without its title.
 * @param {Node[]} nodes
 * @returns {Node[]}
 */
function untitled(nodes) {
  const [first, ...rest] = nodes.filter(isContent);
  if (!(first instanceof Element)) return nodes;
  if (first.matches(TITLES)) return rest;
  const isTitled = first.matches("details") || first.firstElementChild?.matches(TITLES);
  return isTitled && !rest.length ? untitled([...first.childNodes]) : nodes;
}

/**
 * An answer within a line leaves a blank to fill in.
 * @param {Node[]} nodes
 */
function withBlank(nodes) {
  const isInline = (/** @type {Node} */ node) => !(node instanceof HTMLElement) || getComputedStyle(node).display.startsWith("inline");
  const parent = nodes[0]?.parentElement;
  if (!parent || parent.matches("details, .slide") || !nodes.every((node) => isInline(node) && node.parentNode === parent)) return nodes;
  const blank = Object.assign(document.createElement("span"), { className: "blank" });
  parent.insertBefore(blank, nodes[0]).append(...nodes);
  return nodes;
}

/**
 * Bare text cannot be hidden, so it is given an element.
 * @param {Node[]} nodes
 */
function asElements(nodes) {
  return nodes.filter(isContent).map((node) => {
    if (node instanceof Element) return node;
    const span = document.createElement("span");
    node.parentNode?.insertBefore(span, node).append(node);
    return span;
  });
}
