// What print.css cannot do: opens the proofs, fits what is too wide, and numbers the contents.
import { fitWideItems, unfit } from "./print/fitting.js";
import { numberContents } from "./print/contents.js";

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const details of closed) details.toggleAttribute("open", true);
  fitWideItems();
  const restore = () => {
    for (const details of closed) details.toggleAttribute("open", false);
    unfit();
  };
  addEventListener("afterprint", restore, { once: true });
});

// Only now, and not in every browser, is the page laid out as it will be on paper.
matchMedia("print").addEventListener("change", ({ matches }) => {
  if (!matches) return unfit();
  fitWideItems();
  return numberContents();
});
