// The steps within one slide: its pauses, what waiting.js has marked, and the paragraphs of a tour.
import { all } from "../runtime/dom.js";
import { isFirstOn } from "./breaks.js";
import { following } from "./waiting.js";

/**
 * @typedef {object} Step
 * @property {Element | string} key the same after a new layout
 * @property {Element[]} shows
 * @property {boolean} isAnswer
 * @property {boolean} isCarried it began on an earlier slide
 */

const PARAGRAPHS = ".stepped > .steps > :not(figcaption)";

/**
 * The slide must be on display.
 * @param {HTMLElement} slide
 * @returns {Step[]}
 */
export function stepsOf(slide) {
  /** @type {Map<Element | string, Step>} */
  const steps = new Map();
  const isSeen = (/** @type {Element} */ element) => element.getClientRects().length > 0;
  for (const mark of all(`.pause, [data-step], ${PARAGRAPHS}`, slide)) {
    const { step } = mark.dataset;
    const isPause = mark.matches(".pause");
    if (mark.closest(".notes") || (isPause && isFirstOn(mark, slide))) continue;
    const shows = (isPause ? following(mark, slide) : [mark]).filter((node) => node instanceof Element);
    if (!shows.some(isSeen)) continue;
    const key = isPause || !step ? mark : step;
    const earlier = steps.get(key)?.shows ?? [];
    const isCarried = key === step && !slide.contains(document.querySelector(`[data-step="${step}"]`));
    steps.set(key, { key, shows: [...earlier, ...shows], isAnswer: !isPause && "answer" in mark.dataset, isCarried });
  }
  return [...steps.values()];
}

/**
 * @param {HTMLElement} slide
 * @param {Step[]} steps
 * @param {Set<Element | string>} taken
 */
export function showSteps(slide, steps, taken) {
  const waiting = new Set(steps.flatMap(({ key, shows }) => (taken.has(key) ? [] : shows)));
  for (const element of new Set([...all(".later", slide), ...waiting])) element.classList.toggle("later", waiting.has(element));
  for (const quiz of all(".marks-itself", slide)) quiz.classList.toggle("told", quiz.matches(":has([data-answer]:not(.later))"));
  for (const tour of all(".stepped", slide)) {
    showTour(tour, all(PARAGRAPHS, tour).filter((paragraph) => !waiting.has(paragraph)));
  }
}

/**
 * A step shows the same from either direction: what it sets, over what earlier steps set.
 * @param {HTMLElement} tour
 * @param {HTMLElement[]} reached
 */
function showTour(tour, reached) {
  const current = reached.at(-1);
  if (tour.querySelector(".steps > .current") === (current ?? null)) return;
  for (const step of all(":scope > .steps > *", tour)) step.classList.toggle("current", step === current);
  const figure = tour.querySelector("figure");
  figure?.querySelector(".reset")?.dispatchEvent(new Event("click"));
  const setsFigure = (/** @type {Element} */ link) => decodeURIComponent(link.getAttribute("href") ?? "") === `#${figure?.id}`;
  for (const step of reached) all("a[data-set]", step).find(setsFigure)?.click();
}
