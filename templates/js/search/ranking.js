// The index, and the sections of it that answer a query best.
import { fold } from "./matching.js";

/** @typedef {import("./matching.js").Query} Query */
/** @typedef {{ title: string, heading: string, text: string }} Texts */
/** @typedef {Texts & { url: string, lang: string, id: string, folded: Texts }} Section */
/** @typedef {[url: string, title: string, lang: string, sections: string[][]]} IndexRow */

const MOST_RESULTS = 20;
const MOST_PER_PAGE = 3;

/**
 * @param {string} src
 * @returns {Promise<Section[]>}
 */
export async function loadIndex(src) {
  const script = Object.assign(document.createElement("script"), { src });
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = reject;
    document.head.append(script);
  }).finally(() => script.remove());
  /** @type {IndexRow[]} */
  const rows = Reflect.get(window, "cutlineIndex");
  return rows.flatMap(([url, title, lang, sections]) =>
    (sections.length ? sections : [["", "", ""]]).map(([id, heading, text]) => {
      const folded = { title: fold(title), heading: fold(heading), text: fold(text) };
      return { url, title, lang, id, heading, text, folded };
    }));
}

/**
 * @param {Section[]} sections
 * @param {Query} query
 */
export function bestSections(sections, query) {
  const ranked = sections.map((section) => ({ section, points: score(section, query) }))
    .filter(({ points }) => points)
    .sort((a, b) => b.points - a.points);
  /** @type {Section[]} */
  const best = [];
  for (const { section } of ranked) {
    if (best.filter(({ url }) => url === section.url).length < MOST_PER_PAGE) best.push(section);
    if (best.length === MOST_RESULTS) break;
  }
  return best;
}

/**
 * A word counts most in a title, then in a heading, then by how often the text has it.
 * @param {Section} section
 * @param {Query} query
 */
function score({ id, lang, folded: { title, heading, text } }, { terms, phrase }) {
  let total = 0;
  let inSection = !id;
  for (const term of terms) {
    const inHeading = heading.includes(term) ? 6 + (4 * term.length) / heading.length : 0;
    const own = inHeading + Math.log2(text.split(term, 12).length);
    if (title.includes(term)) total += id ? 3 : 14 + (6 * term.length) / title.length;
    else if (!own) return 0;
    inSection ||= own > 0;
    total += own;
  }
  if (terms.length > 1 && [title, heading, text].some((part) => part.includes(phrase))) total += 5;
  if (lang === document.documentElement.lang) total *= 2;
  return inSection ? total : 0;
}
