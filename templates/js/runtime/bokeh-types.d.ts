// What `figures/bokeh/header.py` adds to a figure's states. A model is named by its number.
import type { Binding, States } from "./types.js";

export interface DataTable {
  title: string;
  plot: string;
  source: string;
  columns: { field: string; heading: string; renderers: string[]; isDate: boolean }[];
}

export interface PlotStates extends States {
  bindings: (Binding & { narrowValues?: any[] })[];
  /** Width over height, for each plot whose frame keeps its shape. */
  ratios: Record<string, number>;
  /** For each panel that holds such a frame, its width. */
  rigidWidths: { wide: number | null; narrow: number | null }[];
  /** The properties that differ in the layout for narrow screens. */
  narrow: { model: string; property: string; value: any }[];
  /** A font, in base64, whose glyphs are the formulas in the labels. */
  font: { family: string; data: string } | null;
  tables: DataTable[];
}
