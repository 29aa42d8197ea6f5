// Reloads the page when the site has been rebuilt, and puts everything back as the reader had it.
import { currentPlace, foldStates, returnTo, setFolds } from "./preview/place.js";

/**
 * @typedef {object} Saved
 * @property {import("./preview/place.js").Place} [place]
 * @property {Record<string, boolean>} folds
 * @property {Record<string, string>} moved By figure; only what was moved, so that a new initial value shows.
 */

const KEY = "cutline-preview";
const version = document.currentScript?.dataset.version;
/** @type {Saved} What an error keeps off this page is handed on to the next, which may have it again. */
const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? { folds: {}, moved: {} };
sessionStorage.removeItem(KEY);
/** @type {number | undefined} Where `restore` left the page. */
let restoredScroll;
/** @type {EventSource | undefined} */
let events;

/** @returns {HTMLElement[]} */
const figures = () => [...document.querySelectorAll("figure")].filter((figure) => "cutline" in figure.dataset);

async function restore() {
  setFolds(saved.folds);
  for (const figure of figures().filter(({ id }) => saved.moved[id])) {
    figure.dispatchEvent(new CustomEvent("cutline:set", { detail: saved.moved[figure.id] }));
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
  for (const figure of figures()) saved.moved[figure.id] = figure.dataset.moved ?? "";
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
