// Keeping a Bokeh document in the state that the controls select, and in the page's theme and layout.
import { onThemeChange, themed } from "./theme.js";

/** @import { Layout } from "./bokeh-layout.js" */
/** @import { PlotStates } from "./bokeh-types.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Column, Varying } from "./types.js" */

const isColour = (/** @type {string} */ property) => /color$|^palette$/.test(property);

/**
 * @param {any} doc
 * @param {(number: string) => any} model Finds a model by its number in the stored document.
 * @param {Controls} controls
 * @param {PlotStates} states
 * @param {Layout} layout
 */
export function connectDocument(doc, model, controls, states, layout) {
  const colours = new Colours(doc);
  /** @type {Map<Varying, number>} */
  const shown = new Map();
  const newState = (/** @type {Varying} */ varying) => {
    const state = controls.stateOf(varying);
    const isNew = shown.get(varying) !== state;
    shown.set(varying, state);
    return isNew ? state : null;
  };
  const show = () => {
    for (const binding of states.bindings) {
      const state = newState(binding);
      if (state === null) continue;
      const value = boundValue(((layout.isNarrow && binding.narrowValues) || binding.values)[state]);
      model(binding.model)[binding.property] = isColour(binding.property) ? themed(value) : value;
    }
    for (const source of states.sources) {
      const state = newState(source);
      if (state === null) continue;
      const columns = source.columns.map(([name, column]) => [name, cells(states.numbers, column, state)]);
      colours.setData(model(source.model), Object.fromEntries(columns));
    }
  };
  const showAfresh = () => {
    shown.clear();
    show();
  };
  colours.apply();
  followLayout(model, states, layout);
  controls.follow(show);
  layout.onChange(showAfresh);
  onThemeChange(() => {
    colours.apply();
    showAfresh();
  });
}

/**
 * @param {(number: string) => any} model
 * @param {PlotStates} states
 * @param {Layout} layout
 */
function followLayout(model, states, layout) {
  const changes = states.narrow.map(({ model: number, property, value }) => {
    const owner = model(number);
    return { owner, property, wide: owner[property], narrow: boundValue(value) };
  });
  const apply = () => {
    for (const { owner, property, wide, narrow } of changes) owner[property] = layout.isNarrow ? narrow : wide;
  };
  apply();
  layout.onChange(apply);
}

/** The light colours of a document: those of its properties, and those in its data. */
class Colours {
  /** @param {any} doc */
  constructor(doc) {
    /** @type {{ owner: any, name: string, light: unknown }[]} */
    this.properties = [];
    /** @type {Map<any, { fields: Set<string>, light: Record<string, unknown> }>} */
    this.sources = new Map();
    for (const owner of doc.all_models) {
      for (const property of owner) {
        if (!isColour(property.attr) || property.is_unset) continue;
        this.properties.push({ owner, name: property.attr, light: property.get_value() });
      }
      if (owner.data_source && owner.glyph) this.noteFields(owner.data_source, owner.glyph);
    }
  }

  /**
   * @param {any} source
   * @param {any} glyph
   */
  noteFields(source, glyph) {
    for (const property of glyph) {
      const { field, transform } = (isColour(property.attr) && property.get_value()) || {};
      if (!field || transform) continue;
      if (!this.sources.has(source)) {
        const columns = source.columns().map((/** @type {string} */ name) => [name, source.get(name)]);
        this.sources.set(source, { fields: new Set(), light: Object.fromEntries(columns) });
      }
      this.sources.get(source)?.fields.add(field);
    }
  }

  apply() {
    for (const { owner, name, light } of this.properties) owner[name] = themed(light);
    for (const [source, { light }] of this.sources) this.setData(source, light);
  }

  /**
   * @param {any} source
   * @param {Record<string, unknown>} light
   */
  setData(source, light) {
    const fields = this.sources.get(source)?.fields;
    const columns = Object.entries(light).map(([name, column]) => [name, fields?.has(name) ? themed(column) : column]);
    source.data = Object.fromEntries(columns);
  }
}

/**
 * @param {any} stored
 * @returns {any}
 */
function boundValue(stored) {
  if (stored?.plain !== undefined) return new (Bokeh.require("models/text").PlainText)({ text: stored.plain });
  if (Array.isArray(stored?.entries)) return new Map(stored.entries.map((/** @type {any[]} */ [key, value]) => [key, boundValue(value)]));
  return stored;
}

/**
 * One state of a column, as Bokeh takes it.
 * @param {Float64Array} numbers
 * @param {Column} column
 * @param {number} state
 */
function cells(numbers, column, state) {
  const parts = [];
  for (let i = numbers[column.firsts + state]; i < numbers[column.firsts + state + 1]; i++) {
    const start = numbers[column.starts + i];
    const part = numbers.subarray(start, start + numbers[column.lengths + i]);
    if (column.kind === "numbers") return part;
    if (column.kind === "items") return Array.from(part, (code) => column.items[code]);
    parts.push(column.kind === "ragged" ? part : image(part, numbers[column.widths + i], column.kind));
  }
  return parts;
}

/**
 * @param {Float64Array} pixels
 * @param {number} width
 * @param {"image" | "rgba"} kind
 */
function image(pixels, width, kind) {
  const { Float64NDArray, Uint32NDArray } = Bokeh.require("core/util/ndarray");
  const Pixels = kind === "rgba" ? Uint32NDArray : Float64NDArray;
  return new Pixels(pixels, [pixels.length / width, width]);
}
