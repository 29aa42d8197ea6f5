// A chart that plotly.js draws.
import { giveKeyboard } from "./plotly-keys.js";
import { onPaper } from "./settings.js";

const NARROW = 500;
const PAPER_WIDTH = 700;
const ON_A_MAP = /geo$|^choropleth|^(scatter|density)map$/;
const FLAT_GL = /gl$|^(splom|parcoords)$/;
const IN_SCENE = /3d$|^(surface|cone|streamtube|volume|isosurface)$/;

export class PlotlyDrawing {
  /** @param {HTMLElement} live */
  constructor(live) {
    /** @type {any} */
    this.graph = live.appendChild(document.createElement("div"));
    /** The cameras that the reader has turned, as `relayout` takes it. @type {Record<string, any>} */
    this.view = {};
  }

  /** @param {any} spec */
  contexts({ data }) {
    /** @type {Set<string>} */
    const held = new Set();
    for (const { type = "", scene = "scene", subplot = "map" } of data) {
      if (IN_SCENE.test(type)) held.add(scene);
      else if (/.map$/.test(type) && !/^(heat|tree)map$/.test(type)) held.add(subplot);
      else if (FLAT_GL.test(type)) held.add("context").add("focus").add("pick");
    }
    return held.size;
  }

  /**
   * @param {any} spec
   * @param {HTMLElement} box
   */
  async show({ data, layout, frames, config }, box) {
    const width = box.clientWidth || PAPER_WIDTH;
    const height = box.clientHeight || Number(box.style.getPropertyValue("--height"));
    box.classList.toggle("dark", isLight(layout.font?.color ?? layout.template?.layout?.font?.color));
    if (width < NARROW) narrow(layout, data, width, height);
    breakTitle(layout.title, width);
    Object.assign(layout, { width, height, autosize: false, uirevision: "kept" });
    if (onPaper) return this.print({ data, layout }, width, height);
    const { graph } = this;
    const isNew = !graph.layout;
    const options = { displaylogo: false, showSendToCloud: false, ...config };
    if (isNew) await Plotly.newPlot(graph, { data, layout, frames, config: options });
    else {
      this.keepCameras(layout);
      await Plotly.react(graph, { data, layout, frames, config: options });
    }
    if (!isNew) return;
    giveKeyboard(graph);
    if (Object.keys(this.view).length) await Plotly.relayout(graph, this.view);
    this.firstCameras = this.cameras();
  }

  /**
   * `toImage` would wait for a timer, so its steps are taken here.
   * @param {any} spec
   * @param {HTMLElement} box
   */
  async still({ data, layout }, box) {
    if (data.some((/** @type {any} */ { type = "" }) => ON_A_MAP.test(type))) return undefined;
    const [width, height] = ["--width", "--height"].map((side) => Number(box.style.getPropertyValue(side)) || PAPER_WIDTH);
    const graph = document.body.appendChild(document.createElement("div"));
    graph.style.cssText = "position: fixed; top: 0; left: -99999px";
    breakTitle(layout.title, width);
    this.keepCameras(layout);
    try {
      await Plotly.newPlot(graph, data, { ...layout, width, height, autosize: false }, { staticPlot: true });
      const canvases = [...graph.querySelectorAll("canvas")];
      const svg = Plotly.Snapshot.toSVG(graph, "svg");
      loseContexts(graph, canvases);
      return `data:image/svg+xml,${encodeURIComponent(svg)}`;
    } finally {
      graph.remove();
    }
  }

  /** @param {any} layout It gets the cameras that the reader has turned. */
  keepCameras(layout) {
    this.rememberCameras();
    for (const [name, camera] of Object.entries(this.view)) (layout[name.split(".")[0]] ??= {}).camera = camera;
  }

  /** By their paths in the layout. Plotly itself is not told of a turn made with a finger. */
  cameras() {
    const scenes = Object.entries(this.graph._fullLayout ?? {}).filter(([, value]) => value?._scene);
    return Object.fromEntries(scenes.map(([name, value]) => [`${name}.camera`, value._scene.getCamera()]));
  }

  /** Until the reader turns a scene, each state has its own camera. */
  rememberCameras() {
    const rounded = (/** @type {any} */ camera) => JSON.stringify(camera, (_, value) => value?.toFixed?.(4) ?? value);
    for (const [name, camera] of Object.entries(this.cameras())) {
      if (name in this.view || rounded(camera) !== rounded(this.firstCameras?.[name])) this.view[name] = camera;
    }
  }

  /**
   * As an image it holds no WebGL context, and shrinks with the page.
   * @param {any} figure
   * @param {number} width
   * @param {number} height
   */
  async print(figure, width, height) {
    const image = Object.assign(new Image(), { className: "chart-print", alt: "" });
    image.src = await Plotly.toImage(figure, { format: "svg", width, height });
    await image.decode();
    this.graph.replaceWith(image);
  }

  release() {
    if (!this.graph.layout) return;
    this.rememberCameras();
    loseContexts(this.graph, [...this.graph.querySelectorAll("canvas")]);
  }
}

/**
 * Plotly itself would leave them to the garbage collector.
 * @param {HTMLElement} graph
 * @param {HTMLCanvasElement[]} canvases
 */
function loseContexts(graph, canvases) {
  const held = canvases.map((canvas) => canvas.getContext("webgl") ?? canvas.getContext("webgl2"));
  Plotly.purge(graph);
  for (const context of held) if (!context?.isContextLost()) context?.getExtension("WEBGL_lose_context")?.loseContext();
}

/** @param {string} [colour] */
function isLight(colour) {
  const context = document.createElement("canvas").getContext("2d");
  if (!colour || !context) return false;
  context.fillStyle = colour;
  return /^#..[a-f]/.test(context.fillStyle);
}

/**
 * The margins shrink, and a legend goes below the plot.
 * @param {any} layout
 * @param {any[]} data
 * @param {number} width
 * @param {number} height
 */
function narrow(layout, data, width, height) {
  const hasControls = layout.sliders?.length || layout.updatemenus?.length;
  const isScene = data.every(({ type = "" }) => IN_SCENE.test(type));
  layout.margin = { t: layout.title?.text ? 70 : 40, ...layout.margin, l: isScene ? 0 : 45, r: isScene ? 0 : layout.annotations?.length ? 24 : 12 };
  // A scene is as wide as it is tall, and would be cut at its sides. So it is also seen from farther off.
  if (isScene && !hasControls) layout.margin.b = Math.max(0, height - layout.margin.t - 0.75 * width);
  if (isScene) layout.scene = { camera: { eye: { x: 1.6, y: 1.6, z: 1.6 } }, ...layout.scene };
  const place = hasControls ? { y: 1, yanchor: "bottom", yref: "paper" } : { y: 0, yanchor: "bottom", yref: "container" };
  const { x = 1, orientation } = layout.legend ?? {};
  if (x >= 1 && orientation !== "h") layout.legend = { ...layout.legend, orientation: "h", x: 0, xanchor: "left", title: { ...layout.legend?.title, side: "top" }, ...place };
  for (const owner of [layout.coloraxis, ...data, ...data.map((trace) => trace.marker)]) {
    if (owner?.colorbar || owner?.showscale) owner.colorbar = { ...owner.colorbar, thickness: 10, xpad: 2, title: { ...owner.colorbar?.title, side: "right" } };
  }
}

/**
 * Plotly would let it run off the edge.
 * @param {any} title
 * @param {number} width
 */
function breakTitle(title, width) {
  if (typeof title?.text !== "string" || /<\w+\s/.test(title.text)) return;
  const size = Math.min(title.font?.size ?? 17, width < NARROW ? 14 : Infinity);
  const line = new RegExp(`(.{1,${Math.floor(width / (0.62 * size))}})(?:\\s+|$)`, "g");
  const lines = title.text.split("<br>").map((/** @type {string} */ text) => text.replace(line, "$1<br>").replace(/<br>$/, ""));
  title.text = lines.join("<br>");
  if (width < NARROW) title.font = { ...title.font, size };
}
