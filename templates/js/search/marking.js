// Showing a chosen result in its page: the match marked, unfolded and scrolled to.
import { bestMatches, fold, foldToLetters, parseQuery } from "./matching.js";

/** @typedef {import("./matching.js").Span} Span */
/** @typedef {{ node: Text, start: number }} Piece A text node, and its place in the joined text. */

const UNINDEXED = "script, style, svg, .footnote-ref, figure[data-cutline] > :not(figcaption)";

/**
 * @param {string} typed
 * @param {string} sectionId "" for the text before the first heading
 */
export function showMatch(typed, sectionId) {
  clearMarks();
  const heading = document.getElementById(sectionId);
  const { text, pieces } = sectionText(heading);
  const folding = fold(text).includes(fold(typed)) ? fold : foldToLetters;
  const spans = bestMatches(text, parseQuery(typed, folding), folding);
  // From the end, as marking splits the nodes.
  const marks = spans.reverse().flatMap((span) => markSpan(pieces, span)).reverse();
  for (const mark of marks) unfold(mark);
  if (!marks.length) return (heading ?? document.body).scrollIntoView();
  marks[0].scrollIntoView({ block: "center" });
  // Tab then goes on from the match, and a tour shows the step that it is in.
  marks[0].tabIndex = -1;
  marks[0].focus({ preventScroll: true });
}

function clearMarks() {
  for (const mark of document.querySelectorAll(".found")) {
    if (mark.localName === "mark") mark.replaceWith(...mark.childNodes);
    else mark.classList.remove("found");
  }
}

/**
 * The text from `heading` to the next heading.
 * @param {Element | null} heading
 */
function sectionText(heading) {
  const main = document.querySelector("main") ?? document.body;
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) =>
    node instanceof Element && node.matches(UNINDEXED) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
  walker.currentNode = heading ?? main;
  /** @type {Piece[]} */
  const pieces = [];
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text) {
      pieces.push({ node, start: text.length });
      text += node.data;
    } else if (node instanceof Element) {
      if (node.matches(":is(h1, h2, h3, h4, h5, h6):has(> .anchor)")) break;
      if (node.matches("br, p, div, li, td, th, mtr")) text += " ";
    }
  }
  return { text, pieces };
}

/**
 * Its marks, last first.
 * @param {Piece[]} pieces
 * @param {Span} span
 */
function markSpan(pieces, span) {
  const touched = pieces.filter(({ node, start }) => start < span.end && start + node.length > span.start);
  return touched.reverse().flatMap(({ node, start }) => {
    const parent = node.parentElement;
    if (parent?.closest("math")) {
      parent.classList.add("found"); // an HTML element would change the formula's layout
      return [parent];
    }
    const range = new Range();
    range.setStart(node, Math.max(0, span.start - start));
    range.setEnd(node, Math.min(node.length, span.end - start));
    if (range.toString().startsWith("\n") && !range.toString().trim()) return []; // between blocks
    const mark = Object.assign(document.createElement("mark"), { className: "found" });
    range.surroundContents(mark);
    return [mark];
  });
}

/** @param {Element} element */
function unfold(element) {
  element.dispatchEvent(new Event("cutline-reveal", { bubbles: true })); // for tabs.js
  const details = element.parentElement?.closest("details");
  if (!details) return;
  details.open = true;
  unfold(details);
}
