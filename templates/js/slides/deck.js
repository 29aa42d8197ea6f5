// Which slide is on display, and how far into it the talk has come.
import { all, one } from "../runtime/dom.js";
import { shownIn } from "./boxes.js";
import { HEADINGS } from "./breaks.js";
import { Edits } from "./edits.js";
import { FIGURES, screenScale } from "./fitting.js";
import { copyOf, layOutSlide, stepTours } from "./layout.js";
import { followScales } from "./plots.js";
import { giveFiguresBack } from "./quizzes.js";
import { showSteps, stepsOf } from "./steps.js";
import { markSteps } from "./waiting.js";

/** @import { Step } from "./steps.js" */

const ADDRESS = /^#slide-(\d+)$/;
/** A phone, or a window that its reader has zoomed. There a slide keeps its type's size, and scrolls. */
const SMALL_WINDOW = matchMedia("(width < 45em) or (height < 31.5em)");

export class Deck {
  /** @param {HTMLElement} main */
  constructor(main) {
    this.main = main;
    this.sources = all(":scope > .slide", main);
    this.edits = new Edits();
    this.scalePlots = followScales(main);
    /** @type {{element: HTMLElement, parts: HTMLElement[]}[]} `parts` are all from its source. */
    this.slides = [];
    /** @type {Step[]} Those of the slide on display. */
    this.steps = [];
    /** @type {Set<Step["key"]>} The steps that are shown, of all slides. */
    this.taken = new Set();
    this.index = 0;
    this.flows = false;
    /** @type {Element | undefined} What to return to after a new layout. */
    this.place = undefined;
    this.notes = one(".speaker", document);
    for (const source of this.sources.slice(1)) source.hidden = true;
    markSteps(main);
    for (const element of all("[data-step]", main)) element.classList.add("later");
    for (const tour of all(".tour", main)) tour.classList.replace("tour", "tour-steps");
  }

  get slide() {
    return this.slides[this.index].element;
  }

  /** The step that comes next on this slide. */
  get waiting() {
    return this.steps.find((step) => !this.taken.has(step.key));
  }

  /** @param {boolean} onPaper */
  layOut(onPaper) {
    const focused = document.activeElement;
    giveFiguresBack();
    const { classList } = document.documentElement;
    this.flows = !onPaper && SMALL_WINDOW.matches;
    classList.toggle("on-paper", onPaper);
    classList.toggle("flowing", this.flows);
    classList.add("measuring");
    this.edits.undo();
    this.main.style.setProperty("--screen", String(screenScale()));
    for (const element of all(".later", this.main)) element.classList.remove("later");
    for (const source of this.sources) source.hidden = true;
    this.slides = this.sources.flatMap((source) => {
      const parts = this.flows ? [this.leaveWhole(source)] : layOutSlide(source, this.edits, onPaper);
      return parts.map((element) => ({ element, parts }));
    });
    classList.remove("measuring");
    this.slides.forEach(({ element }, index) => {
      element.dataset.number = String(index + 1);
      element.ariaLabel = (this.main.dataset.slide ?? "").replace("{n}", element.dataset.number);
      element.hidden = !onPaper;
    });
    if (onPaper) return;
    this.scalePlots();
    if (this.place) this.display(this.indexOf(this.place) ?? this.index);
    else this.followAddress();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} source */
  leaveWhole(source) {
    stepTours(source, this.edits);
    for (const figure of all(FIGURES, source)) {
      delete figure.dataset.controls;
      figure.style.setProperty("--scale", String(screenScale()));
    }
    return source;
  }

  /** @param {Element} element */
  indexOf(element) {
    const index = this.slides.findIndex((slide) => slide.element.contains(element));
    return index < 0 ? undefined : index;
  }

  followAddress() {
    if (document.documentElement.matches(".on-paper")) return;
    const target = targetOf(location.hash);
    if (target && this.indexOf(target) !== undefined) return this.lead(target);
    this.place = undefined;
    this.turnTo(Number(ADDRESS.exec(location.hash)?.[1] ?? 1) - 1, (step) => this.taken.has(step.key));
  }

  /**
   * Shows a slide as far as `target`, with no answer but one that holds it.
   * @param {Element} target
   */
  lead(target) {
    giveFiguresBack();
    const holds = (/** @type {Step} */ step) => step.shows.some((element) => element.contains(target));
    this.place = target;
    this.turnTo(this.indexOf(target) ?? this.index, (step, index) => {
      return step.isAnswer ? holds(step) : this.taken.has(step.key) || this.steps.slice(index).some(holds);
    });
    if (this.flows) target.scrollIntoView();
  }

  /**
   * @param {number} index
   * @param {(step: Step, index: number) => boolean} [isTaken] for each of the slide's steps
   */
  display(index, isTaken) {
    this.index = Math.max(0, Math.min(index, this.slides.length - 1));
    const { element, parts } = this.slides[this.index];
    for (const slide of this.slides) slide.element.hidden = slide.element !== element;
    this.steps = stepsOf(element);
    this.steps.forEach((step, n) => isTaken && this.taken[isTaken(step, n) ? "add" : "delete"](step.key));
    showSteps(element, this.steps, this.taken);
    one(".steering .count", document).textContent = `${this.index + 1} / ${this.slides.length}`;
    const notes = parts.flatMap((part) => all("aside.notes", part));
    this.notes.replaceChildren(...notes.flatMap((note) => [...copyOf(note).childNodes]));
  }

  /**
   * Displays a slide that the reader has asked for, and says which it is.
   * @param {number} index
   * @param {(step: Step, index: number) => boolean} isTaken
   */
  turnTo(index, isTaken) {
    giveFiguresBack();
    this.keepingFocus(() => this.display(index, isTaken));
    scrollTo(0, 0);
    const heading = this.slide.querySelector(HEADINGS)?.textContent;
    say([`${this.slide.ariaLabel} / ${this.slides.length}`, heading].filter(Boolean).join(": "));
  }

  /**
   * If a change hides what has the focus, the slide takes it.
   * @param {() => void} change
   */
  keepingFocus(change) {
    const focused = document.activeElement;
    change();
    if (!focused || !this.main.contains(focused)) return;
    if (this.slide.contains(focused) && getComputedStyle(focused).visibility === "visible") return;
    this.focusSlide();
  }

  focusSlide() {
    this.slide.tabIndex = -1;
    this.slide.focus({ preventScroll: true });
  }

  /**
   * @param {number} index
   * @param {(step: Step) => boolean} isTaken by default, only what goes on from the slide before
   */
  go(index, isTaken = (step) => step.isCarried && this.taken.has(step.key)) {
    this.turnTo(index, isTaken);
    const children = shownIn(this.slide).filter((node) => node instanceof Element);
    this.place = children.find((child) => !child.matches(".running, .carried"));
    this.writeAddress();
  }

  writeAddress() {
    // A frame's own document has no address to change.
    if (location.protocol !== "about:") history.replaceState(null, "", `#slide-${this.index + 1}`);
  }

  /** @param {Step} step */
  take(step) {
    if (!step.shows[0].closest(".marks-itself.round-quiz")) giveFiguresBack();
    this.taken.add(step.key);
    this.keepingFocus(() => showSteps(this.slide, this.steps, this.taken));
    this.writeAddress();
    if (this.flows) step.shows[0].scrollIntoView({ block: "nearest" });
    // What still waits is no part of innerText.
    say(step.shows.map((element) => (element instanceof HTMLElement ? element.innerText : element.textContent)).join(" "));
  }

  next() {
    if (this.waiting) this.take(this.waiting);
    else if (this.index + 1 < this.slides.length) this.go(this.index + 1);
  }

  /** An earlier slide has all its steps, but for the answers that the room has not yet seen. */
  previous() {
    const last = this.steps.findLast((step) => !step.isCarried && this.taken.has(step.key));
    if (last) {
      this.taken.delete(last.key);
      this.keepingFocus(() => showSteps(this.slide, this.steps, this.taken));
    } else if (this.index) this.go(this.index - 1, (step) => !step.isAnswer || this.taken.has(step.key));
  }
}

/**
 * For a screen reader.
 * @param {string} text
 */
function say(text) {
  const status = one(".heard", document);
  if (status.textContent !== text) status.textContent = text;
}

/** @param {string} hash */
export function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1))) ?? undefined;
  } catch {
    return undefined; // a stray % in the address
  }
}
