// Loading BokehJS for figures.
import { once } from "./dom.js";
import { loadLibraries } from "./libraries.js";

// Tooltips live in shadow trees and have no colour properties, so their own sheet is extended.
const themeTooltips = once(() => (Bokeh.require("styles/tooltips.css").default += `
  :host { --tooltip-color: var(--paper); --tooltip-text: var(--ink); --tooltip-border: var(--faint); }
  .bk-tooltip-row-label { color: var(--muted); }`));

/** @param {string[]} names In loading order. */
export async function loadBokeh(names) {
  await loadLibraries(names.filter((name) => name.startsWith("bokeh")));
  themeTooltips();
}

/** @param {{ family: string, data: string }} font Its glyphs are the formulas in a figure's labels. */
export async function loadFormulas({ family, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  // Claiming every weight keeps a bold title from smearing its formula.
  const face = new FontFace(family, bytes, { unicodeRange: "U+F0000-FFFFD", weight: "100 900" });
  document.fonts.add(await face.load());
}
