// Light and dark, for what is drawn on a canvas and so cannot follow the style sheet.
import { once } from "./dom.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Each light colour's dark partner, which `palette.css` lists as `light=dark`. */
const darkColours = once(() => {
  const listed = getComputedStyle(root).getPropertyValue("--dark-colours");
  return new Map([...listed.matchAll(/([#\w]+)=(#\w+)/g)].map(([, light, dark]) => [light, dark]));
});

function isDark() {
  return root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
}

/**
 * A colour, a list of colours or Bokeh's `{ value }`, as the present theme shows it.
 * @param {any} colour
 * @returns {any}
 */
export function themed(colour) {
  if (!isDark()) return colour;
  if (Array.isArray(colour)) return colour.map(themed);
  if (colour?.value !== undefined) return { ...colour, value: themed(colour.value) };
  return darkColours().get(colour) ?? colour;
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  prefersDark.addEventListener("change", listener);
  new MutationObserver(listener).observe(root, { attributeFilter: ["data-theme"] });
}
