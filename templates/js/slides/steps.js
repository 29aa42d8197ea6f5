// The steps within one slide: its pauses, its answers, and the paragraphs of a tour.
import { all } from "../runtime/dom.js";
import { isFirstOn } from "./breaks.js";

/**
 * What each step brings into view. The slide must be on display.
 * @param {HTMLElement} slide
 */
export function stepsOf(slide) {
  const marks = all(".pause, .answer > summary, .stepped > .steps > :not(figcaption)", slide);
  return marks.filter((mark) => {
    if (mark.closest(".notes, .carried.answer")) return false;
    if (!mark.matches(".pause")) return true;
    const isSeen = (/** @type {Element} */ element) => element.getClientRects().length > 0;
    return !isFirstOn(mark, slide) && following(mark, slide).some(isSeen);
  });
}

/**
 * The elements after a mark, up to the end of `within`.
 * @param {Element} mark
 * @param {Element | null} within
 */
function following(mark, within) {
  const found = [];
  for (let at = mark; at !== within && at.parentElement; at = at.parentElement) {
    for (let next = at.nextElementSibling; next; next = next.nextElementSibling) found.push(next);
  }
  return found;
}

/**
 * Shows a slide as it is after `taken` of its steps.
 * @param {HTMLElement} slide
 * @param {HTMLElement[]} steps
 * @param {number} taken
 */
export function showSteps(slide, steps, taken) {
  for (const element of all(".later", slide)) element.classList.remove("later");
  for (const mark of steps.slice(taken)) {
    if (mark.matches(".steps > *")) continue;
    const within = mark.matches("summary") ? mark.parentElement : slide;
    for (const element of following(mark, within)) element.classList.add("later");
  }
  for (const tour of all(".stepped", slide)) {
    showTour(tour, steps.slice(0, taken).filter((mark) => mark.parentElement?.parentElement === tour));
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
