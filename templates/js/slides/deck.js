// Which slide is on display, and how far into it the talk has come.
import { all, one } from "../runtime/dom.js";
import { shownIn } from "./boxes.js";
import { Edits } from "./edits.js";
import { screenScale } from "./fitting.js";
import { copyOf, layOutSlide } from "./layout.js";
import { followScales } from "./plots.js";
import { showSteps, stepsOf } from "./steps.js";

const ADDRESS = /^#slide-(\d+)$/;

export class Deck {
  /** @param {HTMLElement} main */
  constructor(main) {
    this.main = main;
    this.sources = all(":scope > .slide", main);
    this.edits = new Edits();
    this.scalePlots = followScales(main);
    /** @type {{element: HTMLElement, parts: HTMLElement[]}[]} `parts` are all from its source. */
    this.slides = [];
    /** @type {HTMLElement[]} */
    this.steps = [];
    this.index = this.taken = 0;
    /** @type {Element | undefined} What to return to after a new layout, once the reader has moved. */
    this.place = undefined;
    this.notes = one(".speaker", document);
    for (const source of this.sources.slice(1)) source.hidden = true;
    for (const details of all("details", main)) details.toggleAttribute("open", true);
    for (const tour of all(".tour", main)) tour.classList.replace("tour", "tour-steps");
  }

  /** @param {boolean} onPaper */
  layOut(onPaper) {
    const focused = document.activeElement;
    document.documentElement.classList.toggle("on-paper", onPaper);
    this.edits.undo();
    this.main.style.setProperty("--screen", String(screenScale()));
    for (const element of all(".later", this.main)) element.classList.remove("later");
    for (const source of this.sources) source.hidden = true;
    this.slides = this.sources.flatMap((source) => {
      const parts = layOutSlide(source, this.edits, onPaper);
      return parts.map((element) => ({ element, parts }));
    });
    this.slides.forEach(({ element }, index) => {
      element.dataset.number = String(index + 1);
      element.ariaLabel = (this.main.dataset.slide ?? "").replace("{n}", element.dataset.number);
      element.hidden = !onPaper;
    });
    if (onPaper) return;
    this.scalePlots();
    const { place } = this;
    if (place) this.display(this.indexOf(place) ?? this.index, this.taken);
    else this.followAddress();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** @param {Element} element */
  indexOf(element) {
    const index = this.slides.findIndex((slide) => slide.element.contains(element));
    return index < 0 ? undefined : index;
  }

  followAddress() {
    if (document.documentElement.matches(".on-paper")) return;
    const target = targetOf(location.hash);
    const numbered = Number(ADDRESS.exec(location.hash)?.[1] ?? 1) - 1;
    const index = target && this.indexOf(target);
    this.place = undefined;
    this.display(index ?? numbered, index === undefined ? 0 : Infinity);
  }

  /**
   * @param {number} index
   * @param {number} taken
   */
  display(index, taken) {
    this.index = Math.max(0, Math.min(index, this.slides.length - 1));
    const { element, parts } = this.slides[this.index];
    for (const slide of this.slides) slide.element.hidden = slide.element !== element;
    this.steps = stepsOf(element);
    this.taken = Math.min(taken, this.steps.length);
    showSteps(element, this.steps, this.taken);
    one(".steering [role=status]", document).textContent = `${this.index + 1} / ${this.slides.length}`;
    const notes = parts.flatMap((part) => all("aside.notes", part));
    this.notes.replaceChildren(...notes.flatMap((note) => [...copyOf(note).childNodes]));
  }

  /**
   * @param {number} index
   * @param {number} taken
   */
  go(index, taken = 0) {
    this.display(index, taken);
    const children = shownIn(this.slides[this.index].element).filter((node) => node instanceof Element);
    this.place = children.find((child) => !child.matches(".running, .carried"));
    // A frame's own document has no address to change.
    if (location.protocol !== "about:") history.replaceState(null, "", `#slide-${this.index + 1}`);
  }

  next() {
    if (this.taken < this.steps.length) this.go(this.index, this.taken + 1);
    else if (this.index + 1 < this.slides.length) this.go(this.index + 1);
  }

  previous() {
    if (this.taken) this.go(this.index, this.taken - 1);
    else if (this.index) this.go(this.index - 1, Infinity);
  }
}

/** @param {string} hash */
export function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1))) ?? undefined;
  } catch {
    return undefined; // a stray % in the address
  }
}
