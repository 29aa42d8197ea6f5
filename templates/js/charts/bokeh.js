// A document that BokehJS draws as its author made it.
import { onPaper } from "./settings.js";

const NARROWEST_PLOT = 240; // pixels
const [AXES, MARGINS] = [75, 10]; // as in charts/bokeh.py
let documents = 0;

export class BokehDrawing {
  /** @param {HTMLElement} live */
  constructor(live) {
    this.live = live;
    // A table would keep the Tab key to itself for ever.
    live.addEventListener("keydown", (event) => event.key === "Tab" && event.stopPropagation(), { capture: true });
    /** @type {any} */
    this.views = null;
    this.stored = "";
    /** As the author gave them. @type {Map<any, number>} */
    this.widths = new Map();
  }

  /**
   * @param {any} spec
   * @param {HTMLElement} box
   */
  async show(spec, box) {
    const stored = JSON.stringify(spec.roots);
    if (stored === this.stored) return this.fit(box);
    // BokehJS needs ids that are unique in the page.
    const prefix = `chart${documents++}-`;
    const roots = JSON.parse(stored, (key, value) => (key === "id" ? prefix + value : withKnownProperties(value)));
    const doc = Bokeh.require("document").Document.from_json({ version: Bokeh.version, title: "", roots });
    const sized = [...doc.all_models].filter((model) => typeof model.width === "number" && "sizing_mode" in model);
    this.widths = new Map(sized.map((model) => [model, model.frame_width ? model.frame_width + AXES : model.width]));
    if (onPaper) for (const model of doc.all_models) if ("output_backend" in model) model.output_backend = "svg";
    this.fit(box);
    this.views?.clear();
    this.live.replaceChildren();
    this.views = await Bokeh.embed.add_document_standalone(doc, this.live);
    if (!doc.is_idle) await new Promise((resolve) => (doc.idle.connect(resolve), setTimeout(resolve, 5000)));
    this.stored = stored;
    // BokehJS gives a slider's handle no name.
    for (const { model, shadow_el } of this.views.all_views()) {
      for (const handle of shadow_el?.querySelectorAll(".noUi-handle") ?? []) handle.ariaLabel = model.title || box.ariaLabel;
    }
  }

  /** @param {HTMLElement} box */
  fit(box) {
    const whole = Number(box.style.getPropertyValue("--width")) || Math.max(...this.widths.values());
    const room = box.clientWidth || whole;
    const least = onPaper ? 0 : NARROWEST_PLOT / Math.max(...this.widths.values());
    const share = Math.min(1, Math.max(least, room / whole));
    for (const [model, width] of this.widths) {
      const isWidget = !("renderers" in model || "children" in model);
      const fitted = Math.floor(Math.min(width * share, isWidget ? room - MARGINS : room));
      if (model.frame_width) model.frame_width = fitted - AXES;
      else model.width = fitted;
    }
  }
}

/**
 * A document of another version may set properties that have since gone.
 * @param {any} value
 */
function withKnownProperties(value) {
  const known = value?.type === "object" && Bokeh.require("base").default_resolver.get(value.name)?.prototype._props;
  for (const name of known ? Object.keys(value.attributes ?? {}) : []) {
    if (!(name in known)) delete value.attributes[name];
  }
  return value;
}
