// Loading BokehJS: each bundle at most once, and only after the page has been painted.
import { all, once } from "./dom.js";
import { inflateText } from "./unpack.js";

// A frame that is out of sight is not painted, so the wait has an end.
const LONGEST_WAIT_MS = 2000;

const painted = once(async () => {
  await document.fonts.ready;
  await new Promise((resolve) => {
    setTimeout(resolve, LONGEST_WAIT_MS);
    new PerformanceObserver((list) => {
      if (list.getEntriesByName("first-contentful-paint").length) resolve(undefined);
    }).observe({ type: "paint", buffered: true });
  });
});

/**
 * A site's page names the bundle's URL; a single file holds the bundle itself.
 * @param {HTMLElement} stored
 */
async function runBundle(stored) {
  const script = document.createElement("script");
  if (!stored.dataset.url) {
    script.textContent = await inflateText(stored);
    document.head.append(script);
    return;
  }
  script.src = stored.dataset.url;
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`cutline: could not load ${script.src}`));
    document.head.append(script);
  });
}

const bundles = new Map(all("script[data-bundle]").map((stored) => [stored.dataset.bundle, once(() => runBundle(stored))]));

// Tooltips live in shadow trees and have no colour properties, so their own sheet is extended.
const themeTooltips = once(() => (Bokeh.require("styles/tooltips.css").default += `
  :host { --tooltip-color: var(--paper); --tooltip-text: var(--ink); --tooltip-border: var(--faint); }
  .bk-tooltip-row-label { color: var(--muted); }`));

/** @param {string[]} names In loading order. */
export async function loadBokeh(names) {
  await painted();
  for (const name of names) await bundles.get(name)?.();
  themeTooltips();
}

/** @param {{ family: string, data: string }} font Its glyphs are the formulas in a figure's labels. */
export async function loadFormulas({ family, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  // Claiming every weight keeps a bold title from smearing its formula.
  const face = new FontFace(family, bytes, { unicodeRange: "U+F0000-FFFFD", weight: "100 900" });
  document.fonts.add(await face.load());
}
