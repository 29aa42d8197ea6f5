// A chart that Vega draws. One view is laid out again for a narrow screen, and several are scaled.
import { all } from "../runtime/dom.js";
import { isOffline } from "./settings.js";

const SMALLEST_SCALE = 0.35; // as in charts.css
// SVG is sharp on paper and a screen reader can read it, but past this it is slow.
const MOST_SVG_MARKS = 2500;
const ONLY_ERRORS = 1;
const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "mousedown", "mousemove", "mouseup", "click", "dblclick", "wheel"];

export class VegaDrawing {
  /** @param {HTMLElement} live */
  constructor(live) {
    this.live = live;
    /** @type {any} */
    this.embedded = null;
    this.scale = 1;
    this.isHeld = false;
    for (const type of POINTER_EVENTS) addEventListener(type, (event) => this.unscale(/** @type {MouseEvent} */ (event)), { capture: true, passive: true });
  }

  /**
   * @param {any} stored
   * @param {HTMLElement} box
   */
  async show({ spec, options }, box) {
    const room = box.clientWidth;
    const width = Number(box.style.getPropertyValue("--width"));
    const narrowed = { ...spec, width: room };
    // Told of it beforehand, Vega-Lite would warn of each chart with a discrete height.
    const fitted = { ...options, patch: (/** @type {any} */ compiled) => ({ ...compiled, autosize: { type: "fit-x", contains: "padding" } }) };
    const mayRefit = "refits" in box.dataset && room > 0;
    if (spec.width === "container" || (mayRefit && (width || spec.width) > room + 1)) await this.embed(narrowed, fitted, box);
    else await this.embed(spec, options, box);
    if (!width && mayRefit && this.size()[0] > room + 1) await this.embed(narrowed, fitted, box);
    this.fit(box);
    this.embedded.view.addResizeListener(() => requestAnimationFrame(() => this.fit(box)));
  }

  /**
   * @param {any} spec
   * @param {any} options
   * @param {HTMLElement} box
   */
  async embed(spec, options, box) {
    const holder = document.createElement("div");
    /** @type {string[]} */
    const missing = [];
    const settings = { ...options, actions: false, renderer: "canvas", loader: loaderFor(box, missing), logLevel: ONLY_ERRORS };
    const embedded = await vegaEmbed(holder, structuredClone(spec), settings);
    if (missing.length) throw new URIError(missing[0]);
    const showTooltip = embedded.view.tooltip();
    /** @type {(handler: unknown, event: any, ...rest: unknown[]) => void} */
    const atPointer = (handler, event, ...rest) => showTooltip(handler, event?.onScreen ?? event, ...rest);
    if (countMarks(embedded.view.scenegraph().root) <= MOST_SVG_MARKS) embedded.view.renderer("svg");
    await embedded.view.tooltip(atPointer).runAsync();
    if (this.embedded) {
      await carryChoices(this.embedded, embedded);
      this.embedded.finalize();
    }
    this.embedded = embedded;
    this.live.replaceChildren(holder);
  }

  get picture() {
    return /** @type {HTMLElement} */ (this.live.querySelector("svg, canvas"));
  }

  size() {
    const density = this.picture.matches("canvas") ? devicePixelRatio : 1;
    return ["width", "height"].map((side) => Number(this.picture.getAttribute(side)) / density);
  }

  /** @param {HTMLElement} box */
  fit(box) {
    if (!box.clientWidth) return;
    const [width, height] = this.size();
    const inputs = parseFloat(box.style.getPropertyValue("--inputs") || "0");
    const upright = box.dataset.shape === "open" ? 1 : (box.clientHeight - inputs) / height;
    this.scale = Math.max(SMALLEST_SCALE, Math.min(1, box.clientWidth / width, upright));
    Object.assign(this.picture.style, { width: `${width * this.scale}px`, height: `${height * this.scale}px` });
  }

  /**
   * Vega knows nothing of the scale, so it is told where the pointer would be without it.
   * @param {MouseEvent} event
   */
  unscale(event) {
    if (this.scale === 1 || "onScreen" in event) return;
    const isInside = event.target instanceof Node && this.picture.contains(event.target);
    if (event.type.endsWith("down")) this.isHeld = isInside;
    if (!isInside && !(this.isHeld && event.buttons)) return;
    const { left, top } = this.picture.getBoundingClientRect();
    const { clientX, clientY } = event;
    Object.defineProperties(event, {
      onScreen: { value: { clientX, clientY } },
      clientX: { value: left + (clientX - left) / this.scale },
      clientY: { value: top + (clientY - top) / this.scale },
    });
  }
}

/**
 * @param {{ items?: any[] }} node of a scene graph
 * @returns {number}
 */
function countMarks({ items }) {
  return items ? items.reduce((count, item) => count + countMarks(item), 0) : 1;
}

/**
 * The page links to each data file of the project. Vega would draw empty axes if one failed.
 * @param {HTMLElement} box
 * @param {string[]} missing
 */
function loaderFor(box, missing) {
  const files = new Map(all("a[data-file]", box).map((link) => [link.dataset.file, /** @type {HTMLAnchorElement} */ (link).href]));
  const resolved = (/** @type {string} */ url) => {
    const { href, protocol } = new URL(files.get(url) || url, document.baseURI);
    if (protocol === "javascript:") throw new Error("cutline: a chart may not link to a script");
    return href;
  };
  return {
    sanitize: async (/** @type {string} */ url) => ({ href: resolved(url), target: "_blank", rel: "noopener" }),
    async load(/** @type {string} */ url) {
      const mayFetch = !isOffline || resolved(url).startsWith("data:");
      const response = mayFetch ? await fetch(resolved(url)).catch(() => null) : null;
      if (response?.ok) return response.text();
      missing.push(url);
      return "[]";
    },
  };
}

/**
 * What the reader has selected, zoomed or set. Vega-Lite keeps the selection `a` in `a_store`.
 * @param {any} before
 * @param {any} after
 */
async function carryChoices(before, after) {
  /** @type {{ data?: { name: string }[], signals?: { name: string, bind?: object, on?: object[] }[] }} */
  const { data = [], signals = [] } = after.vgSpec;
  const isStore = (/** @type {string} */ name) => name.endsWith("_store") && data.some((table) => table.name === name);
  const chosen = signals.filter(({ bind, on }) => bind || JSON.stringify(on ?? []).includes("_zoom_delta"));
  const isChosen = (/** @type {string} */ name) => chosen.some((signal) => signal.name === name);
  /** @type {{ data: Record<string, object[]>, signals: Record<string, unknown> }} */
  const state = before.view.getState({ signals: isChosen, data: isStore, recurse: false });
  for (const [name, value] of Object.entries(state.signals)) after.view.signal(name, value);
  await after.view.runAsync();
  // Vega marks a row as its own with a symbol, which these copies lack.
  for (const [name, rows] of Object.entries(state.data)) after.view.data(name, rows.map((row) => Object.fromEntries(Object.entries(row))));
  await after.view.runAsync();
}
