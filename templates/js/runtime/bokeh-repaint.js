// Most of a slider's step would go on axes, which hold still, and on glyphs that nothing shows.
// Sparing them relies on BokehJS's internals: check it with each new Bokeh.
import { once } from "./dom.js";

// BokehJS clears a canvas from half a pixel in, so a label that once touched an edge leaves a sliver.
export const clearWholeCanvases = once(() => {
  const { prototype } = Bokeh.require("core/util/canvas").CanvasLayer;
  prototype.clear = function () {
    this.ctx.clearRect(-1, -1, this.bbox.width + 2, this.bbox.height + 2);
  };
  return true;
});

/**
 * @param {any} view A plot's view.
 * @param {Set<any>} moving The data sources that follow a control.
 */
export function spareWork(view, moving) {
  measureOnlyNewRanges(view);
  paintApart(view, moving);
  for (const renderer of view.computed_renderer_views) {
    if (renderer.muted_glyph) prepareOnlyShownGlyphs(renderer);
  }
}

const PREPARATIONS = ["set_data", "set_visuals", "after_visuals", "after_lazy_visuals", "map_data"];

/**
 * A renderer has four copies of its glyph for special cases, and gives each one every new state.
 * @param {any} view A glyph renderer's view.
 */
function prepareOnlyShownGlyphs(view) {
  const { data_source: source, properties } = view.model;
  const hasSelection = () => !source.selected.is_empty();
  const copies = {
    selection_glyph: hasSelection,
    nonselection_glyph: hasSelection,
    muted_glyph: () => view.model.muted,
    decimated_glyph: () => view.all_indices.count > (view.plot_model.lod_threshold ?? Infinity),
  };
  for (const [name, isShown] of Object.entries(copies)) {
    const copy = view[name];
    for (const step of PREPARATIONS) {
      const prepare = copy[step].bind(copy);
      copy[step] = (/** @type {unknown[]} */ ...given) => isShown() && prepare(...given);
    }
  }
  for (const signal of [source.selected.change, source._select, properties.muted.change]) {
    signal.connect(() => view.update_data());
  }
}

/** @param {any} view */
function measureOnlyNewRanges(view) {
  const measure = view._invalidate_layout_if_needed;
  let measured = "";
  view._invalidate_layout_if_needed = () => {
    /** @type {any[]} */
    const axes = view.axis_views;
    const ranges = axes.map(({ ranges: [range] }) => [range.start, range.end]).join();
    if (view._needs_layout !== false || ranges !== measured) measure.call(view);
    measured = ranges;
  };
}

/**
 * Overlays have a canvas of their own. The moving glyphs go there, with all that lies above them,
 * unless that would cover an annotation.
 * @param {any} view
 * @param {Set<any>} moving
 */
function paintApart(view, moving) {
  /** @type {{ renderers: any[], center: any[], output_backend: string }} */
  const { renderers, center, output_backend: backend } = view.model;
  const first = renderers.findIndex((renderer) => moving.has(renderer.data_source));
  const onlyGlyphs = renderers.every((renderer) => renderer.level === "glyph" && renderer.glyph);
  const annotated = center.some((each) => each.type !== "Grid" && each.type !== "Legend");
  if (first < 0 || !onlyGlyphs || annotated || backend !== "canvas") return;
  for (const renderer of renderers.slice(first)) {
    Object.defineProperty(view.views.get_one(renderer), "needs_clip", { value: true });
    renderer.level = "overlay";
  }
  // New data wipes a legend's samples, which come back only when its layer is painted.
  const { above, below, left, right } = view.model;
  for (const each of [center, above, below, left, right].flat()) {
    if (each.type === "Legend") each.level = "overlay";
  }
  view.request_repaint();
}
