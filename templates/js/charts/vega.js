// A chart that Vega draws. One view is laid out again for a narrow screen, and several are scaled.
import { all } from "../runtime/dom.js";
import { isOffline } from "./settings.js";

// A chart a little taller than its place is made smaller, down to this, before it scrolls.
const SMALLEST_UPRIGHT = 0.6;
// SVG is sharp on paper and a screen reader can read it, but past this it is slow.
const MOST_SVG_MARKS = 2500;
const [LABEL, SMALLEST_PLOT] = [12, 180]; // pixels
const SLACK = 12; // pixels, by which the fonts of the build and of the browser may differ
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
    const [room, headroom] = roomIn(box);
    const mayRefit = "refits" in box.dataset && room > 0;
    /** @type {{ width?: number, height?: number }} */
    const size = {};
    const embed = () => {
      const type = size.width && size.height ? "fit" : size.width ? "fit-x" : "fit-y";
      // Told of it beforehand, Vega-Lite would warn of each chart with a discrete height.
      const patch = (/** @type {any} */ compiled) => ({ ...compiled, autosize: { type, contains: "padding" } });
      return this.embed({ ...spec, ...size }, size.width || size.height ? { ...options, patch } : options, box);
    };
    if (spec.width === "container") size.width = room;
    await embed();
    const [width, height] = this.size();
    const [isWide, isTall] = [!size.width && width > room + SLACK, height > headroom + SLACK];
    if (mayRefit && (isWide || isTall)) {
      if (isWide) size.width = Math.max(room, this.leastSize("x", width));
      if (isTall) size.height = Math.max(headroom, this.leastSize("y", height));
      await embed();
    }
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
    else delete box.dataset.themed; // a style sheet cannot recolour a canvas
    await embedded.view.tooltip(atPointer).runAsync();
    if (this.embedded) {
      await carryChoices(this.embedded, embedded);
      this.embedded.finalize();
    }
    this.embedded = embedded;
    this.live.replaceChildren(holder);
    // Vega calls a group of marks an image if none of them has a name, as with a brush.
    for (const marks of all('[role="graphics-symbol"]:not([aria-label])', holder)) marks.ariaLabel = box.ariaLabel;
  }

  /**
   * Each category on an axis needs room for its label, and a legend must not crowd the plot out.
   * @param {"x" | "y"} axis
   * @param {number} whole The chart's present size along it.
   */
  leastSize(axis, whole) {
    const { view, vgSpec } = this.embedded;
    const isDiscrete = vgSpec.scales?.some((/** @type {any} */ { name, type }) => name === axis && ["band", "point"].includes(type));
    const plot = axis === "x" ? view.width() : view.height();
    return whole - plot + Math.min(plot, isDiscrete ? LABEL * view.scale(axis).domain().length : SMALLEST_PLOT);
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
    if (!box.clientWidth || matchMedia("print").matches) return;
    this.uncoverAxes();
    this.scaleTo(box);
    this.scaleTo(box); // a scroll bar may have come or gone
  }

  /** In a plot that was fitted, Vega lets a long title or the last label run off the edge. */
  uncoverAxes() {
    const [[width, height], edge] = [this.size(), this.picture.getBoundingClientRect()];
    const right = Math.max(edge.right, ...all(".role-axis", this.picture).map((axis) => axis.getBoundingClientRect().right));
    if (right < edge.right + 1) return;
    const wider = Math.ceil((width * (right - edge.left)) / edge.width);
    this.picture.setAttribute("width", String(wider));
    this.picture.setAttribute("viewBox", `0 0 ${wider} ${height}`);
  }

  /** @param {HTMLElement} box */
  scaleTo(box) {
    const [width, height] = this.size();
    const [room, headroom] = roomIn(box);
    const least = Number(getComputedStyle(box).getPropertyValue("--least"));
    const across = Math.min(1, Math.max(least, room / width));
    const upright = headroom / height;
    this.scale = upright >= Math.min(least, SMALLEST_UPRIGHT) ? Math.min(across, upright) : across;
    // Scrolling for the last few pixels would not be worth it.
    if (room / width > 0.9 * this.scale) this.scale = Math.min(this.scale, room / width);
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
 * The width and height that are left for the picture.
 * @param {HTMLElement} box
 */
function roomIn(box) {
  return [box.clientWidth, box.clientHeight - parseFloat(box.style.getPropertyValue("--inputs") || "0")];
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
