// One chart's life. A fault, or data that is slow to come, costs only its own chart.
import { loadLibraries } from "../runtime/libraries.js";
import { BokehDrawing } from "./bokeh.js";
import { PlotlyDrawing } from "./plotly.js";
import { runPlotlyNow } from "./printing.js";
import { markOverflow } from "./scrolling.js";
import { isOffline, onPaper, words } from "./settings.js";
import { readSpec } from "./unpack.js";
import { VegaDrawing } from "./vega.js";

/** @import { Drawing } from "./types.js" */

/** @type {Record<string, new (live: HTMLElement) => Drawing>} */
const DRAWINGS = { plotly: PlotlyDrawing, vega: VegaDrawing, bokeh: BokehDrawing };
// Past about 16, a browser takes the oldest away. A phone's may allow only 8.
const MOST_CONTEXTS = 8;
const LONGEST_TURN_MS = 10_000;

/** @type {Map<Chart, number>} */
const contexts = new Map();
/** Plotly's charts take turns, so that none loses its context while it is being drawn. */
let turn = Promise.resolve();

/** @param {string} url */
const isRemote = (url) => new URL(url, document.baseURI).host !== location.host;

export class Chart {
  /**
   * @param {HTMLElement} element
   * @param {Element | null} parts What the states of its figure share.
   */
  constructor(element, parts) {
    this.element = this.first = element;
    this.parts = parts;
    this.live = Object.assign(document.createElement("div"), { className: "chart-live" });
    this.drawing = new DRAWINGS[element.dataset.chart ?? ""](this.live);
    this.isWanted = this.isWaiting = false;
    this.queue = Promise.resolve();
    this.width = 0;
    this.resizing = new ResizeObserver(() => this.followWidth());
    if (!onPaper) this.resizing.observe(element);
  }

  /** @param {HTMLElement} element of another state */
  moveTo(element) {
    const before = this.element;
    this.element = element;
    this.resizing.unobserve(before);
    this.resizing.observe(element);
    // Only the first state was measured.
    if (element.dataset.chart === "vega" && !element.querySelector(".chart-still")) {
      element.style.cssText = before.style.cssText;
      element.dataset.shape = before.dataset.shape;
    }
    delete before.dataset.ready;
    if (!this.isWanted) return;
    element.append(this.live);
    this.redraw();
  }

  followWidth() {
    const width = this.element.offsetWidth;
    if (this.isWanted && width && width !== this.width && !matchMedia("print").matches) this.redraw();
  }

  async draw() {
    if (this.isWanted || (onPaper && this.element.querySelector(".chart-still:not(.rough)"))) return;
    this.isWanted = true;
    await this.redraw();
  }

  hasStill() {
    return Boolean(this.first.querySelector(":scope > .chart-still"));
  }

  /** For a page that is about to be printed, in place of the live chart, which fits only the screen. */
  async drawStill() {
    const { first: element, drawing } = this;
    if (!drawing.still || "failed" in element.dataset || (isOffline && "remote" in element.dataset)) return;
    try {
      await runPlotlyNow();
      const src = await drawing.still(await readSpec(element, this.parts), element);
      if (!src) return;
      element.querySelector(":scope > .chart-still")?.remove();
      element.append(Object.assign(new Image(), { className: "chart-still rough for-printer", alt: "", src }));
    } catch (error) {
      console.warn(error); // as on a site that is opened from a disk. Its line then says what to do
    }
  }

  /** `print()` does not wait even for settled promises, so this goes before it. */
  async readyForPrinter() {
    if (this.drawing.still) await loadLibraries(["plotly"]).then(() => this.drawStill(), console.warn);
    if (!this.hasStill()) await Promise.all([this.draw(), this.queue]);
  }

  /** Changes that come while it waits its turn are drawn as one. */
  redraw() {
    if (this.isWaiting) return this.queue;
    this.isWaiting = true;
    const takesTurns = Boolean(this.drawing.contexts);
    const started = Promise.all([this.queue, takesTurns && turn]);
    this.queue = started.then(() => this.attempt());
    if (takesTurns) turn = Promise.race([this.queue, started.then(() => new Promise((resolve) => setTimeout(resolve, LONGEST_TURN_MS)))]);
    return this.queue;
  }

  async attempt() {
    const names = (this.element.dataset.libraries ?? "").split(" ");
    try {
      await loadLibraries(names, onPaper).finally(() => (this.isWaiting = false));
      if (isOffline && "remote" in this.element.dataset) this.fail(words.remote);
      else if (this.isWanted) await this.show(this.element);
    } catch (error) {
      console.error(error);
      this.fail(error instanceof URIError && isRemote(error.message) ? words.remote : words.failed);
    }
  }

  /** @param {HTMLElement} element */
  async show(element) {
    const spec = await readSpec(element, this.parts);
    this.takeContexts(this.drawing.contexts?.(spec) ?? 0);
    if (this.live.parentNode !== this.element) this.element.append(this.live);
    delete element.dataset.failed;
    element.querySelector(".missing-output")?.remove();
    this.width = this.element.offsetWidth;
    await this.drawing.show(spec, this.element);
    if (element === this.element) element.dataset.ready = "";
    markOverflow(this.element);
  }

  /** @param {string} [why] */
  fail(why) {
    const { element } = this;
    this.release();
    this.isWanted = true;
    if (element.querySelector(":scope > .chart-still:not(.rough)")) return; // its picture will do
    element.dataset.failed = "";
    element.querySelector(".missing-output")?.remove();
    element.append(Object.assign(document.createElement("div"), { className: "missing-output", textContent: why }));
  }

  /** @param {number} count The charts that are farthest from the screen give theirs up. */
  takeContexts(count) {
    contexts.delete(this);
    if (!count || onPaper) return;
    const others = [...contexts.keys()].sort((a, b) => b.distance() - a.distance());
    for (const other of others) {
      const held = [...contexts.values()].reduce((sum, each) => sum + each, count);
      if (held > MOST_CONTEXTS && other.distance() > 0) other.release();
    }
    contexts.set(this, count);
  }

  distance() {
    const { top, bottom, height } = this.element.getBoundingClientRect();
    return height ? Math.max(top - innerHeight, -bottom, 0) : Number.MAX_VALUE;
  }

  release() {
    contexts.delete(this);
    this.drawing.release?.();
    this.live.remove();
    this.isWanted = false;
    delete this.element.dataset.ready;
  }
}
