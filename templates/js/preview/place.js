// The reader's place and the proofs that are open, by their text, which outlasts an edit above them.

/** @typedef {{ name: string, top: number }} Landmark */
/** @typedef {{ landmarks: Landmark[], scroll: number }} Place */

const BLOCKS = "main :is(h1, h2, h3, h4, h5, h6, p, li, pre, tr, summary, .math, figure, div.error[id])";
const MOST_LANDMARKS = 30;

/**
 * Each element by its id or its text, with a count to tell twins apart.
 * @param {string} selector
 * @param {(element: Element) => string} describe
 */
function named(selector, describe) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return new Map([...document.querySelectorAll(selector)].map((element) => {
    const text = describe(element).slice(0, 200);
    counts.set(text, (counts.get(text) ?? 0) + 1);
    return [`${counts.get(text)} ${text}`, element];
  }));
}

const blocks = () => named(BLOCKS, (block) => block.id || (block.textContent ?? ""));
const folds = () => named("main details", (details) => details.querySelector("summary")?.textContent ?? "");

/** @returns {Place} */
export function currentPlace() {
  const shown = [...blocks()]
    .filter(([, block]) => !block.closest("details:not([open])") && !block.parentElement?.closest("figure"))
    .map(([name, block]) => ({ name, top: block.getBoundingClientRect().top }));
  // Those nearest the top of the window, as any one of them may be what is being edited.
  const landmarks = shown.sort((a, b) => Math.abs(a.top) - Math.abs(b.top)).slice(0, MOST_LANDMARKS);
  return { landmarks: scrollY ? landmarks : [], scroll: scrollY };
}

/** @param {Place} place */
export function returnTo({ landmarks, scroll }) {
  const present = blocks();
  for (const { name, top } of landmarks) {
    const block = present.get(name);
    if (block) return scrollBy(0, block.getBoundingClientRect().top - top);
  }
  return scrollTo(0, scroll);
}

export function foldStates() {
  return Object.fromEntries([...folds()].map(([name, details]) => [name, details.hasAttribute("open")]));
}

/** @param {Record<string, boolean>} states */
export function setFolds(states) {
  for (const [name, details] of folds()) {
    if (name in states) details.toggleAttribute("open", states[name]);
  }
}
