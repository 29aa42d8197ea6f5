// A PDF's tags lack the space at the end of a line, and that between two marked words, so a reader
// of the tags would join the words. The browser writes both if it is told to keep white space.

export function keepSpaces() {
  const blocks = [...document.querySelectorAll(".prose :is(p, li, figcaption, td, th)")].filter(isRunningText);
  const texts = blocks.flatMap(textsIn).map((node) => ({ node, collapsed: collapsed(node) }));
  for (const { node, collapsed } of texts) node.data = collapsed;
  for (const block of blocks) block.toggleAttribute("data-spaces", true);
}

/** @param {Element} block */
function isRunningText(block) {
  return getComputedStyle(block).whiteSpace === "normal" && !block.querySelector("p, div, ul, ol, dl, pre, table, figure, details, blockquote");
}

/** @param {Element} element @returns {Text[]} */
function textsIn(element) {
  element.normalize();
  return [...element.childNodes].flatMap((node) => {
    if (node instanceof Text) return [node];
    return node instanceof HTMLElement && !getComputedStyle(node).whiteSpace.startsWith("pre") ? textsIn(node) : [];
  });
}

/** The text with only the spaces that show. @param {Text} node */
function collapsed(node) {
  const isInLine = (/** @type {Node | null} */ sibling) => {
    const beside = sibling ?? node.parentElement;
    if (!(beside instanceof Element)) return true;
    return !(beside instanceof HTMLBRElement) && (sibling ? /^(inline|math|ruby)/ : /^inline$/).test(getComputedStyle(beside).display);
  };
  let text = node.data.replace(/[ \t\n\r]+/g, " ");
  if (text.startsWith(" ") && !isInLine(node.previousSibling)) text = text.slice(1);
  if (text.endsWith(" ") && !isInLine(node.nextSibling)) text = text.slice(0, -1);
  return text;
}
