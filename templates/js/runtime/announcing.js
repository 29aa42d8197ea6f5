// Tells a screen reader what a reader's move changed, once, when the controls have come to rest.
// A move that she did not make, as when a tour follows her scrolling, is not announced.
import { all, textOf } from "./dom.js";
import { figureOf } from "./links.js";

/** @import { Controls } from "./controls.js" */

const REST_MS = 600; // longer than a held key waits before it repeats
const LONGEST_OUTPUT = 300; // characters of what a widget printed or a picture says of itself

export class Announcer {
  /**
   * @param {HTMLElement} region
   * @param {Controls} controls
   */
  constructor(region, controls) {
    this.region = region;
    this.controls = controls;
    /** @type {Map<HTMLElement, () => Promise<unknown>>} Each figure that they move, and what unpacks it. */
    this.figures = new Map();
    /** @type {{ positions: Map<string, number>, readouts: string[], outputs: string[] } | null} */
    this.before = null;
    this.positions = controls.positions();
    this.timer = 0;
    this.isHeld = false;
    controls.follow(() => {
      this.positions = controls.positions();
      if (region.firstChild) region.replaceChildren();
      this.wait();
    });
    for (const type of ["input", "keydown", "click", "pointerdown"]) addEventListener(type, (event) => this.begin(event), true);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.isHeld = false), true);
  }

  /** @param {Event} event */
  begin({ type, target }) {
    if (!(target instanceof Element)) return;
    const link = target.closest("a[data-set]");
    const figure = link ? figureOf(link) : target.closest(".controls, .grip, [data-drag]")?.closest("figure");
    if (!figure || !this.figures.has(figure)) return;
    this.isHeld ||= type === "pointerdown";
    this.before ??= { positions: this.positions, readouts: this.readouts(), outputs: this.outputs() };
    this.wait();
  }

  wait() {
    clearTimeout(this.timer);
    if (this.before) this.timer = setTimeout(() => this.announce(), REST_MS);
  }

  async announce() {
    await Promise.allSettled([...this.figures.values()].map((unpack) => unpack()));
    const { before, controls, region } = this;
    if (!before) return;
    if (this.isHeld || region.parentElement?.querySelector('.play[aria-pressed="true"]')) return this.wait();
    this.before = null;
    const moved = controls.list.filter(({ name, index }) => before.positions.get(name) !== index);
    if (!moved.length) return;
    const readouts = this.readouts().filter((text, i) => text !== before.readouts[i]);
    const outputs = this.outputs().filter((text) => !before.outputs.includes(text)).join(" ");
    const shown = [...outputs].slice(0, LONGEST_OUTPUT).join("");
    const said = [...moved.map(({ label, text }) => this.named(label, text)), ...readouts];
    const sentences = said.map((text) => (region.dataset.sentence ?? "").replace("{text}", () => text));
    region.textContent = `${sentences.join("")}${shown}${shown === outputs ? "" : "…"}`.trim();
  }

  /**
   * @param {string} name
   * @param {string} facts
   */
  named(name, facts) {
    return (this.region.dataset.named ?? "").replace(/\{(name|facts)\}/g, (_, key) => (key === "name" ? name : facts));
  }

  /** @param {string} selector */
  within(selector) {
    return [...this.figures.keys()].flatMap((figure) => all(selector, figure));
  }

  readouts() {
    return this.within(".readouts output").map((output) => this.named(output.dataset.label ?? "", textOf(output)));
  }

  /** The sentences of each picture's description, and the lines of a widget's text. */
  outputs() {
    const pictures = this.within('.still:not([role="img"], [aria-hidden]) :is(.wide, .drawing, [data-chart])[aria-label]');
    const sentences = pictures.flatMap((picture) => (picture.getAttribute("aria-label") ?? "").split(/(?<=\.) |(?<=。)/));
    const lines = this.within(".displayed > :not(.drawing, [data-chart], :has(.drawing, [data-chart]))").flatMap((output) => output.innerText.split("\n"));
    return [...sentences, ...lines].map((text) => text.trim()).filter(Boolean);
  }
}
