// Reloads the page when the site has been rebuilt, and puts everything back as the reader had it.
import { currentPlace, foldStates, returnTo, setFolds } from "./preview/place.js";

/**
 * @typedef {object} Saved
 * @property {import("./preview/place.js").Place} [place]
 * @property {Record<string, boolean>} folds
 * @property {Moved[]} moved
 */
/**
 * @typedef {object} Moved
 * @property {string[]} marks What its figure is known by, the surest first.
 * @property {string} values Only of what was moved, so that a new initial value shows.
 */

const KEY = "cutline-preview";
const version = document.currentScript?.dataset.version;
/** @type {Saved} What an error keeps off this page is handed on to the next, which may have it again. */
const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? { folds: {}, moved: [] };
sessionStorage.removeItem(KEY);
/** @type {number | undefined} Where `restore` left the page. */
let restoredScroll;
/** @type {EventSource | undefined} */
let events;

/** @returns {HTMLElement[]} */
const figures = () => [...document.querySelectorAll("figure")].filter((figure) => "cutline" in figure.dataset);

/**
 * A widget's number changes when another is put above it, so it is known by its cell and its controls.
 * @param {HTMLElement} figure
 */
function marksOf(figure) {
  if (!/^widget-\d+$/.test(figure.id)) return [figure.id];
  const before = [...document.querySelectorAll(".cell-code")].filter((code) => code.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING);
  const names = [...new Set([...figure.querySelectorAll("input")].map((input) => input.name))];
  const [code, start] = [before.at(-1)?.textContent, figure.querySelector(".picture")?.textContent];
  return [[names, code, start], [names, code], [names, start], [names]].map((mark) => JSON.stringify(mark));
}

/** @type {Map<HTMLElement, string[]>} Taken before anything is moved. */
const marks = new Map();
/** @type {Map<HTMLElement, Moved>} */
const known = new Map();

function recognise() {
  for (const figure of figures()) marks.set(figure, marksOf(figure));
  for (const level of [0, 1, 2, 3]) {
    for (const [figure, own] of marks) {
      const found = saved.moved.findIndex((moved) => own[level] && moved.marks[level] === own[level]);
      if (found >= 0 && !known.has(figure)) known.set(figure, saved.moved.splice(found, 1)[0]);
    }
  }
}

/** @param {HTMLElement} figure */
const isWaiting = (figure) => Boolean(figure.querySelector(".controls[aria-busy]"));

async function restore() {
  setFolds(saved.folds);
  recognise();
  for (const [figure, { values }] of known) {
    if (values && !isWaiting(figure)) figure.dispatchEvent(new CustomEvent("cutline:set", { detail: values }));
  }
  await document.fonts.ready;
  if (saved.place) returnTo(saved.place);
  restoredScroll = scrollY;
  document.addEventListener("visibilitychange", listen);
  listen();
}

function reload() {
  events?.close();
  if (!saved.place || scrollY !== restoredScroll) saved.place = currentPlace();
  Object.assign(saved.folds, foldStates());
  const present = [...marks].map(([figure, own]) => ({
    marks: own,
    values: (isWaiting(figure) ? known.get(figure)?.values : figure.dataset.moved) ?? "",
  }));
  saved.moved.unshift(...present);
  sessionStorage.setItem(KEY, JSON.stringify(saved));
  history.scrollRestoration = "manual";
  location.reload();
}

// A browser allows only six connections to a host, so hidden tabs give theirs up.
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(`/.cutline/events?${version}`);
  events.onmessage = reload;
}

addEventListener("DOMContentLoaded", restore);
// No sooner, or the browser would still go to the scroll position that it remembers.
addEventListener("load", () => setTimeout(() => (history.scrollRestoration = "auto")));
