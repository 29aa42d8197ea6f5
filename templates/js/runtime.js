// Brings figures to life. Every state was computed at build time; this only selects among them.
import { all } from "./runtime/dom.js";
import { animate } from "./runtime/figure.js";
import { followProseLinks } from "./runtime/links.js";
import { Tour } from "./runtime/tour.js";

const figures = new Map(all("figure[data-cutline]").map((figure) => [figure, animate(figure)]));
followProseLinks(figures);
for (const [figure, controls] of figures) {
  if (figure.matches(".tour > *")) new Tour(figure, controls);
}
