// What print.css cannot do: opens the proofs, fits what is too large, and numbers the contents.
import { fitLargeItems, unfit } from "./print/fitting.js";
import { linkFrames } from "./print/frames.js";
import { splitWideTables, unsplit } from "./print/tables.js";
import { sliceTallFormulas, unslice } from "./print/slicing.js";
import { numberContents } from "./print/contents.js";

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const details of closed) details.toggleAttribute("open", true);
  linkFrames();
  splitWideTables();
  fitLargeItems();
  sliceTallFormulas();
  const restore = () => {
    for (const details of closed) details.toggleAttribute("open", false);
    unslice();
    unsplit();
    unfit();
  };
  addEventListener("afterprint", restore, { once: true });
});

// Only now, and not in every browser, is the page laid out as it will be on paper. Chromium has
// already counted the pages, so nothing may grow here: the end would be lost.
matchMedia("print").addEventListener("change", ({ matches }) => {
  if (!matches) return;
  fitLargeItems();
  numberContents();
});
