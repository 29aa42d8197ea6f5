// A tour: the figure stays in view, and each paragraph sets it as it arrives. The page scrolls as
// it always does; this only watches.
import { all, one } from "./dom.js";
import { figureOf, positionsIn } from "./links.js";

/** @import { Controls } from "./controls.js" */

// The text likes this share of the screen, and a tour needs at least this many pixels for it.
const TEXT_SHARE = 0.3;
const LEAST_TEXT_PIXELS = 100;
// A link's scroll is over when the tour is this near the top, or after this long.
const NEAR_PIXELS = 24;
const LONGEST_SCROLL_MS = 2000;

export class Tour {
  /**
   * @param {HTMLElement} figure
   * @param {Controls} controls
   */
  constructor(figure, controls) {
    this.figure = figure;
    this.controls = controls;
    this.element = /** @type {HTMLElement} */ (figure.parentElement);
    this.text = one(":scope > .steps", this.element);
    this.steps = all(":scope > *", this.text).flatMap((element) => {
      const link = all("a[data-set]", element).find((each) => figureOf(each) === figure);
      return link ? [{ element, positions: positionsIn(link.dataset.set ?? "", controls) }] : [];
    });
    /** How much of the figure's height stays on screen, and how much scrolls away under it. */
    this.kept = this.cut = 0;
    this.measure();
    this.arrived = 0; // how many steps have
    /** What a link has set outranks the steps, on the way to the figure and until the reader leaves it. */
    this.yields = false;
    this.travelsUntil = 0;
    const giveWay = () => {
      this.yields = true;
      this.travelsUntil = performance.now() + LONGEST_SCROLL_MS;
    };
    figure.addEventListener("cutline:seek", giveWay);
    if (controls.moved().length) giveWay();

    const refit = () => {
      if (matchMedia("print").matches) return;
      this.measure();
      this.update();
    };
    new ResizeObserver(refit).observe(figure);
    addEventListener("resize", refit);
    for (const type of ["focusin", "focusout"]) figure.addEventListener(type, refit);
    addEventListener("scroll", () => this.update(), { passive: true });
  }

  isSharing() {
    return this.figure.matches(":has(.sharing:not([hidden]))");
  }

  /** Keeps the plots, and as many of the parts below them as leave room for the text. */
  measure() {
    const room = document.documentElement.clientHeight;
    const height = this.figure.offsetHeight;
    const reach = (/** @type {HTMLElement} */ part) => part.offsetTop + part.offsetHeight;
    const plots = reach(one(".panels", this.figure));
    const parts = all(":scope > *", this.figure);
    // A reader who has pressed "Embed" needs all of the figure, or else a page that simply scrolls.
    const isSharing = this.isSharing();
    const fitting = parts.filter((part) => isSharing || reach(part) <= (1 - TEXT_SHARE) * room || part.querySelector(":focus-visible"));
    const pinned = height > 0 && (isSharing ? height <= room : room - plots >= LEAST_TEXT_PIXELS);
    this.kept = pinned ? Math.max(plots, ...fitting.map(reach)) : 0;
    this.cut = pinned ? height - this.kept : 0;
    for (const part of parts) part.classList.toggle("gives-way", reach(part) > this.kept);
    this.element.classList.toggle("pinned", pinned);
    this.element.style.setProperty("--kept", `${this.kept}px`);
    this.element.style.setProperty("--cut", `${this.cut}px`);
  }

  /** A step arrives at the middle of the room under the figure, or with the end of the page. */
  countArrived() {
    if (!this.kept) return 0;
    const { clientHeight, scrollHeight } = document.documentElement;
    const atEnd = scrollY > 0 && scrollY + clientHeight >= scrollHeight - 1;
    const line = atEnd ? clientHeight : (this.kept + clientHeight) / 2;
    return this.steps.filter(({ element }) => element.getBoundingClientRect().top <= line).length;
  }

  update() {
    const overlap = this.figure.getBoundingClientRect().bottom - this.text.getBoundingClientRect().top;
    const covered = Math.max(0, Math.min(overlap, this.cut));
    this.figure.style.setProperty("--covered", `${covered}px`);
    this.element.classList.toggle("passing", overlap > 1);

    const arrived = this.countArrived();
    if (Math.abs(this.element.getBoundingClientRect().top) < NEAR_PIXELS) this.travelsUntil = 0;
    else if (performance.now() > this.travelsUntil) this.yields = false;
    if (!this.kept || arrived === this.arrived) return;
    // Scrolling to "Copy" must not change the state that is being shared.
    if (!this.yields && !this.isSharing()) this.controls.set(this.positionsAt(arrived));
    this.arrived = arrived;
    this.steps.forEach(({ element }, i) => element.classList.toggle("current", i === arrived - 1));
  }

  /**
   * A step shows the same from either direction: what it sets, over what earlier steps set.
   * Controls that the steps just passed do not name stay where the reader put them.
   * @param {number} arrived
   */
  positionsAt(arrived) {
    const setBy = (/** @type {typeof this.steps} */ steps) => steps.flatMap(({ positions }) => [...positions]);
    const wanted = new Map([...this.controls.firstPositions(), ...setBy(this.steps.slice(0, arrived))]);
    const from = arrived > this.arrived ? this.arrived : Math.max(arrived - 1, 0);
    const passed = new Map(setBy(this.steps.slice(from, Math.max(arrived, this.arrived))));
    return new Map([...wanted].filter(([name]) => passed.has(name)));
  }
}
