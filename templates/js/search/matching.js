// Finding what was typed in a text, whatever its case, accents, spacing and kind of quote or dash.

/** @typedef {{ terms: string[], phrase: string }} Query Its words and the whole of it, folded. */
/** @typedef {{ start: number, end: number }} Span */

// Accents and vowel points, but not the stroke that makes ≠ of =.
const ACCENTS = /[\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u064b-\u0652]/g;
// What is invisible, and the signs of a subscript and a power, so that F1 finds F_1.
const IGNORED = /[_^\u00ad\u200b-\u200f\u2060-\u2064]|[\ufe00-\ufe0f]/g;
/** @type {Record<string, string>} */
const AS_TYPED = {
  "∣": "|", "∥": "||", "‖": "||", "∗": "*", "⁄": "/", "∼": "~",
  "‘": "'", "’": "'", "ʼ": "'", "′": "'", "“": '"', "”": '"', "„": '"',
  "‐": "-", "‒": "-", "–": "-", "—": "-", "−": "-",
  "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ",
};
const UNTYPED = new RegExp(`[${Object.keys(AS_TYPED).join("")}]`, "g");
// Only between two letters of a script that has spaces does a space mean anything.
const LETTER = "[0-9a-z\\u00c0-\\u1fff]";
const IDLE_SPACE = new RegExp(`(?<!${LETTER}) | (?!${LETTER})`, "g");
const HYPHEN = new RegExp(`(?<=${LETTER})-(?=${LETTER})`, "g");
/** How near two words of a query must be to count as one passage. */
const NEAR = 80;
const MOST_OCCURRENCES = 50;

/** @param {string} text */
export function fold(text) {
  return text.normalize("NFKD").toLowerCase()
    .replace(ACCENTS, "").replace(IGNORED, "").replace(UNTYPED, (sign) => AS_TYPED[sign])
    .replace(/\s\s+|[^\S ]/g, " ").replace(IDLE_SPACE, "").replace(HYPHEN, " ");
}

/**
 * For text as the page has it, where a fraction has no slash or brackets to find.
 * @param {string} text
 */
export function foldToLetters(text) {
  return fold(text).replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * @param {string} typed
 * @returns {Query}
 */
export function parseQuery(typed, folding = fold) {
  return { terms: typed.split(/\s+/).map(folding).filter(Boolean), phrase: folding(typed) };
}

/**
 * The matches in the passage of `text` that fits the query best, in order.
 * @param {string} text
 * @param {Query} query
 * @returns {Span[]}
 */
export function bestMatches(text, { terms, phrase }, folding = fold) {
  const folded = folding(text);
  const wanted = phrase && folded.includes(phrase) ? [phrase] : terms;
  const all = wanted.flatMap((term) => occurrences(folded, term)).sort((a, b) => a.start - b.start);
  const passages = all.map((first) => all.filter(({ start }) => start >= first.start && start < first.start + NEAR));
  const variety = passages.map((passage) => new Set(passage.map(({ term }) => term)).size);
  const best = passages[variety.indexOf(Math.max(...variety))] ?? [];

  let reached = 0;
  return best.flatMap((match) => {
    const start = Math.max(reached, unfolded(text, match.start, folding));
    const end = text.slice(0, unfolded(text, match.start + match.term.length, folding)).trimEnd().length;
    reached = Math.max(reached, end);
    return start < end ? [{ start, end }] : [];
  });
}

/**
 * @param {string} folded
 * @param {string} term
 */
function occurrences(folded, term) {
  const found = [];
  let start = folded.indexOf(term);
  while (start >= 0 && found.length < MOST_OCCURRENCES) {
    found.push({ term, start });
    start = folded.indexOf(term, start + term.length);
  }
  return found;
}

/**
 * Where an offset into the folded text lies in `text`: the longest start of it that folds to no more.
 * @param {string} text
 * @param {number} offset
 * @param {typeof fold} folding
 */
function unfolded(text, offset, folding) {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (folding(text.slice(0, middle)).length <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
