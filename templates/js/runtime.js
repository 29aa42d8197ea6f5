// Brings figures to life. Every state was computed at build time; this only selects among them.
import { all } from "./runtime/dom.js";
import { animate } from "./runtime/figure.js";
import { followProseLinks } from "./runtime/links.js";
import { Tour } from "./runtime/tour.js";

/** @type {Map<HTMLElement, import("./runtime/controls.js").Controls>} */
const figures = new Map();
for (const figure of all("figure[data-cutline]")) {
  const { group } = figure.dataset;
  const first = group ? [...figures].find(([other]) => other.dataset.group === group) : undefined;
  figures.set(figure, animate(figure, first?.[1]));
}
followProseLinks(figures);
for (const [figure, controls] of figures) {
  if (figure.matches(".tour > *")) new Tour(figure, controls);
}
