// Paper cannot scroll, and a browser shrinks every page to fit the widest thing on any of them.

const SCROLLING = ".math, .math-inline, .scroll, .matrix, .cell-output:not(:has(.scroll, .math))";
/** The text's width on A4, less a little for what does not scale, in the root's ems. */
const PAPER_REMS = 51;

export function fitWideItems() {
  unfit();
  const scales = [...document.querySelectorAll(SCROLLING)].map((box) => ({ box, scale: scaleFor(box) }));
  for (const { box, scale } of scales) {
    if (scale < 1 && box instanceof HTMLElement) {
      box.classList.add("fitted");
      box.style.setProperty("--fit", String(scale));
    }
  }
}

export function unfit() {
  for (const box of document.querySelectorAll(".fitted")) box.classList.remove("fitted");
}

/** @param {Element} box */
function scaleFor(box) {
  if (box.scrollWidth <= box.clientWidth + 1) return 1;
  if (matchMedia("print").matches) return (0.99 * box.clientWidth) / box.scrollWidth;
  const text = box.closest(".prose > *") ?? box;
  const indent = Math.max(0, text.clientWidth - box.clientWidth);
  const paper = PAPER_REMS * parseFloat(getComputedStyle(document.documentElement).fontSize);
  return (paper - indent) / box.scrollWidth;
}
