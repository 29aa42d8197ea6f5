// Paper cannot scroll, and a browser shrinks every page to fit the widest thing on any of them.
// A plot cannot break between pages, so one that is too tall is scaled down as well.

const SCROLLING = ".math, .math-inline, .scroll, .matrix, .cell-output:not(:has(.scroll, .math))";
/** The text's width on A4, less a little for what does not scale, in the root's ems. */
const PAPER_REMS = 51;
/** Pictures and images are fitted by print.css. */
const PLOTS = ".panel[data-kind=bokeh]";
/** In pixels. It leaves room on Letter for a heading, the controls and a caption. */
const TALLEST_PLOT = 800;

/** A second call only makes smaller what is still too large. */
export function fitLargeItems() {
  const scales = [
    ...[...document.querySelectorAll(SCROLLING)].map((box) => ({ box, scale: scaleFor(box) })),
    ...[...document.querySelectorAll(PLOTS)].map((box) => ({ box, scale: TALLEST_PLOT / box.getBoundingClientRect().height })),
  ];
  for (const { box, scale } of scales) {
    if (scale < 1 && box instanceof HTMLElement) {
      const earlier = box.matches(".fitted") ? Number(box.style.getPropertyValue("--fit")) : 1;
      box.classList.add("fitted");
      box.style.setProperty("--fit", String(earlier * scale));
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
  return roomOnPaper(box) / box.scrollWidth;
}

/** How wide a box can be on paper, in the pixels of the screen's type. @param {Element} box */
export function roomOnPaper(box) {
  const text = box.closest(".prose > *") ?? box;
  const indent = Math.max(0, text.clientWidth - box.clientWidth);
  const paper = PAPER_REMS * parseFloat(getComputedStyle(document.documentElement).fontSize);
  return paper - indent;
}
