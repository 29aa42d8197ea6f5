// The header that `figures/packing.py` writes. A number called an offset is into `States.numbers`.

export interface Block {
  type: "f8" | "f4" | "i4" | "u2" | "u1";
  count: number;
  /** How many times the block was differenced. */
  order: number;
  /** In a quantised block, a code stands for `low + code * step`, and `gap` for NaN. */
  low?: number;
  step?: number;
  gap?: number;
}

export interface Column {
  kind: "numbers" | "items" | "ragged" | "image" | "rgba";
  /** The offset of a table with each state's first part. */
  firsts: number;
  /** The offsets of tables with each part's offset, length and, for an image, width. */
  starts: number;
  lengths: number;
  widths: number;
  items: unknown[];
}

/** Anything that has a state for each combination of some controls' positions. */
export interface Varying {
  controls: string[];
}

export interface Source extends Varying {
  model: string;
  columns: [string, Column][];
}

export interface Binding extends Varying {
  model: string;
  property: string;
  values: any[];
}

/** A text that holds TeX comes both as a plain line and as HTML. */
export type Text = string | { text: string; html: string };

export interface Positions {
  /** For each row, the text of each position. */
  texts: Text[][];
  /** Those of all rows, end to end; their offset if they are numbers. */
  values: string[] | number;
}

export interface Readout extends Varying {
  name: string;
  texts: Text[];
  /** The offset of its values, or null if they are not all numbers. */
  values: number | null;
}

export interface DraggedSlider {
  name: string;
  /** The offset of its values, for each position of the control that it depends on. */
  rows: number[];
}

export interface Drag {
  model: string;
  x: DraggedSlider | null;
  y: DraggedSlider | null;
}

export interface Picture extends Varying {
  /** For each state, the number of its markup. Number 0 is the poster, and is not stored. */
  order: number[];
  /** A store of them; for a widget, the page has it instead. */
  markup: string;
}

export interface States {
  blocks: Block[];
  numbers: Float64Array;
  controls: Positions[];
  readouts: Readout[];
  pictures: Picture[];
  sources: Source[];
  bindings: Binding[];
  drags: Drag[];
}

declare global {
  /** BokehJS, which is loaded only when a plot needs it. */
  const Bokeh: any;
}
