// Panels that Bokeh draws. Each live plot is laid over its poster.
import { connectDocument } from "./bokeh-data.js";
import { loadBokeh } from "./bokeh-loading.js";
import { spareAxes } from "./bokeh-repaint.js";
import { all, one } from "./dom.js";
import { Grip } from "./drag.js";
import { inflateText } from "./unpack.js";

/** @import { Controls } from "./controls.js" */
/** @import { States } from "./types.js" */

let documents = 0;

/**
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {States} states
 */
export async function startPlots(figure, controls, states) {
  await loadBokeh((figure.dataset.bundles ?? "").split(" "));

  // Every stored document numbers its models from 0, and BokehJS needs ids unique in the page.
  const prefix = `cutline${documents++}-`;
  const stored = await inflateText(one('[data-part="document"]', figure));
  const json = JSON.parse(stored, (key, value) => (key === "id" ? prefix + value : value));
  const doc = Bokeh.require("document").Document.from_json(json);
  const model = (/** @type {string} */ number) => doc.get_model_by_id(prefix + number);
  connectDocument(doc, model, controls, states);

  const views = await Bokeh.embed.add_document_standalone(doc, figure, all('[data-kind="bokeh"] .live', figure));
  if (!doc.is_idle) await new Promise((resolve) => doc.idle.connect(resolve));
  const moving = states.sources.filter((source) => source.controls.length).map((source) => model(source.model));
  for (const view of views.all_views()) {
    if (view.repainted) spareAxes(view, new Set(moving));
  }
  for (const drag of states.drags) new Grip(views.find_one(model(drag.model)), drag, controls, states.numbers);
}
