// Brings figures to life. Every state was computed at build time; this only selects among them.
import { all } from "./runtime/dom.js";
import { animate } from "./runtime/figure.js";

for (const figure of all("figure[data-cutline]")) animate(figure);
