// Panels that Bokeh draws. Each live plot is laid over its poster.
import { connectDocument } from "./bokeh-data.js";
import { dropIdleTabStop, showTooltipsOnTap } from "./bokeh-input.js";
import { keepShape, Layout } from "./bokeh-layout.js";
import { loadBokeh, loadFormulas } from "./bokeh-loading.js";
import { clearWholeCanvases, spareWork } from "./bokeh-repaint.js";
import { offerTables } from "./bokeh-tables.js";
import { tidyTicks } from "./bokeh-ticks.js";
import { one } from "./dom.js";
import { DraggedPlot } from "./drag.js";
import { inflateText } from "./unpack.js";

/** @import { PlotStates } from "./bokeh-types.js" */
/** @import { Controls } from "./controls.js" */
/** @import { States } from "./types.js" */

let documents = 0;

/**
 * If BokehJS cannot be loaded this rejects with nothing changed, and may be called again.
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {States} unpacked
 */
export async function startPlots(figure, controls, unpacked) {
  const states = /** @type {PlotStates} */ (unpacked);
  await loadBokeh((figure.dataset.bundles ?? "").split(" "));
  if (states.font) await loadFormulas(states.font);
  tidyTicks();
  clearWholeCanvases();

  // Every stored document numbers its models from 0, and BokehJS needs ids unique in the page.
  const prefix = `cutline${documents++}-`;
  const stored = await inflateText(one('[data-part="document"]', figure));
  const json = JSON.parse(stored, (key, value) => (key === "id" ? prefix + value : value));
  const doc = Bokeh.require("document").Document.from_json(json);
  const model = (/** @type {string} */ number) => doc.get_model_by_id(prefix + number);
  const layout = new Layout(figure, states);
  connectDocument(doc, model, controls, states, layout);

  const views = await Bokeh.embed.add_document_standalone(doc, figure, layout.lives);
  if (!doc.is_idle) await new Promise((resolve) => doc.idle.connect(resolve));
  const moving = states.sources.filter((source) => source.controls.length).map((source) => model(source.model));
  for (const view of [...views.all_views()].filter((each) => each.repainted)) {
    spareWork(view, new Set(moving));
    dropIdleTabStop(view);
    showTooltipsOnTap(view);
    const drags = states.drags.filter((drag) => model(drag.model) === view.model);
    if (drags.length) new DraggedPlot(view, drags, controls, states.numbers);
  }
  for (const [number, ratio] of Object.entries(states.ratios)) keepShape(views.find_one(model(number)), ratio);
  offerTables(figure, model, controls, states);
}
