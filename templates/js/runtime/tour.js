// A tour: the figure stays in view, and each paragraph sets it as it arrives. The page scrolls as
// it always does; this only watches, and keeps the figure off what the reader is taken to.
import { IN_FOCUS, onArrival } from "../references/arrivals.js";
import { all, one } from "./dom.js";
import { figureOf, positionsIn } from "./links.js";

/** @import { Controls } from "./controls.js" */

// The text likes this share of the screen, and a tour needs at least this many pixels for it.
const TEXT_SHARE = 0.3;
const LEAST_TEXT_PIXELS = 100;
const GAP_PIXELS = 12;
// A reader has left the figure on scrolling this far away from it.
const LEAVING_PIXELS = 24;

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
    /** Where on the screen a step arrives: the middle of the room under the figure. */
    this.line = 0;
    this.measure();
    this.arrived = 0; // how many steps have
    /** A count that stands for as long as the page stays at `at`, wherever the line is. */
    this.held = { at: NaN, arrived: 0 };
    /** As the steps left the controls. Anything else is the reader's own setting. */
    this.left = controls.firstPositions();
    /** What a link has set outranks the steps, on the way to the figure and until the reader leaves it. */
    this.yields = false;
    /** The way there lasts while this shrinks. A time limit would run out on a slow phone. */
    this.distance = 0;
    figure.addEventListener("cutline:seek", () => this.giveWay());
    /** Back and Forward change no setting of the reader's either. */
    this.isJumping = false;
    addEventListener("popstate", () => {
      this.isJumping = true;
      requestAnimationFrame(() => setTimeout(() => (this.isJumping = false)));
    });
    if (this.isSetByReader()) this.giveWay();

    const refit = () => {
      if (matchMedia("print").matches) return;
      this.measure();
      this.update();
    };
    new ResizeObserver(refit).observe(figure);
    addEventListener("resize", refit);
    figure.addEventListener("focusout", () => setTimeout(refit)); // by then the focus is elsewhere
    addEventListener("scroll", () => this.update(), { passive: true });
    onArrival(this.element, (target) => this.show(target));
  }

  giveWay() {
    this.yields = true;
    this.distance = Math.abs(this.element.getBoundingClientRect().top);
  }

  isSetByReader() {
    return this.controls.list.some(({ name, index }) => this.left.get(name) !== index);
  }

  isSharing() {
    return this.figure.matches(":has(.sharing:not([hidden]))");
  }

  /** Keeps the plots and their key, and as many of the parts below them as leave room for the text. */
  measure() {
    const room = document.documentElement.clientHeight;
    const height = this.figure.offsetHeight;
    const reach = (/** @type {HTMLElement} */ part) => part.offsetTop + part.offsetHeight;
    const plots = reach(one(".panels", this.figure));
    const parts = all(":scope > *", this.figure);
    const limit = (/** @type {HTMLElement} */ part) => (part.matches(".key") ? room - LEAST_TEXT_PIXELS : (1 - TEXT_SHARE) * room);
    const usual = Math.max(plots, ...parts.filter((part) => reach(part) <= limit(part)).map(reach));
    // A part that is in use stays too. If the screen cannot hold that much, the page simply scrolls.
    const inUse = parts.filter((part) => this.isSharing() || part.matches(`${IN_FOCUS}, :has(${IN_FOCUS})`));
    const needed = Math.max(usual, ...inUse.map(reach));
    const pinned = height > 0 && needed <= room && room - plots >= LEAST_TEXT_PIXELS;
    this.kept = pinned ? needed : 0;
    this.cut = pinned ? height - this.kept : 0;
    this.line = (usual + room) / 2;
    for (const part of parts) part.classList.toggle("gives-way", reach(part) > this.kept);
    this.element.classList.toggle("pinned", pinned);
    this.element.style.setProperty("--kept", `${this.kept}px`);
    this.element.style.setProperty("--cut", `${this.cut}px`);
  }

  /**
   * Brings a part of the tour into view. What is in the text comes clear of the figure, at its own step.
   * @param {Element} target
   */
  show(target) {
    this.measure();
    if (target === this.figure) {
      this.giveWay();
      this.element.scrollIntoView(); // a pinned figure is not where it belongs
    } else if (this.figure.contains(target)) {
      target.scrollIntoView({ block: "nearest" });
      this.held = { at: scrollY, arrived: this.arrived };
    } else if (this.kept && this.text.contains(target)) {
      const { top, bottom, height } = target.getBoundingClientRect();
      const own = this.steps.filter(({ element }) => element.getBoundingClientRect().top < bottom).length;
      const isClear = top >= this.kept + GAP_PIXELS && bottom <= document.documentElement.clientHeight;
      if (!isClear || own !== this.countArrived()) scrollBy(0, top - Math.max(this.kept + GAP_PIXELS, this.line - height / 2));
      this.held = { at: scrollY, arrived: own };
      if (this.yields || this.isJumping) this.arrived = 0; // the steps that gave way have their turn after all
      this.yields = this.isJumping = false;
    }
    this.update();
  }

  /** A step arrives at the line, or with the end of the page. */
  countArrived() {
    if (scrollY === this.held.at) return this.held.arrived;
    this.held.at = NaN;
    const { clientHeight, scrollHeight } = document.documentElement;
    const atEnd = scrollY > 0 && scrollY + clientHeight >= scrollHeight - 1;
    const line = atEnd ? clientHeight : this.line;
    return this.steps.filter(({ element }) => element.getBoundingClientRect().top <= line).length;
  }

  update() {
    const overlap = this.figure.getBoundingClientRect().bottom - this.text.getBoundingClientRect().top;
    const covered = Math.max(0, Math.min(overlap, this.cut));
    this.figure.style.setProperty("--covered", `${covered}px`);
    this.element.classList.toggle("passing", overlap > 1);

    const { top, bottom } = this.element.getBoundingClientRect();
    this.distance = Math.min(this.distance, Math.abs(top));
    if (Math.abs(top) > this.distance + LEAVING_PIXELS) this.yields = false;
    const arrived = this.countArrived();
    if (!this.kept || arrived === this.arrived) return;
    // Steps that were jumped over were not read. Scrolling to "Copy" must not change what is shared.
    const isSkipping = this.isJumping || bottom < 0 || top > document.documentElement.clientHeight;
    if (!this.yields && !(isSkipping && this.isSetByReader()) && !this.isSharing()) {
      this.controls.set(this.positionsAt(arrived));
      this.left = this.controls.positions();
    }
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
