// Page numbers for a handout's contents. No browser has CSS for them, but while Chromium prints,
// it lays the pages out one under another, so an element's position tells its page.

export function numberContents() {
  const cells = document.querySelectorAll(".cover .page-number");
  if (!cells.length) return;
  const height = pageHeight();
  /** @param {Element} element */
  const pagesAbove = (element) => (element.getBoundingClientRect().top + scrollY) / height;
  // Each chapter starts a page. Where one seems not to, the numbers would be wrong.
  const starts = [...document.querySelectorAll("article:not(.continued)")].map(pagesAbove);
  const isPaged = height > 0 && starts.every((start) => Math.abs(start - Math.round(start)) * height < 2);
  const numbers = [...cells].map((cell) => {
    const target = document.getElementById(cell.closest("a")?.getAttribute("href")?.slice(1) ?? "");
    return isPaged && target ? String(Math.floor(pagesAbove(target) + 2 / height) + 1) : "";
  });
  cells.forEach((cell, i) => (cell.textContent = numbers[i]));
}

/** How far apart the tops of two pages are; 0 where the layout has no pages. */
function pageHeight() {
  const probes = [document.createElement("div"), document.createElement("div")];
  for (const probe of probes) probe.style.cssText = "height: 1px; break-before: page";
  document.body.append(...probes);
  const [first, second] = probes.map((probe) => probe.getBoundingClientRect().top);
  for (const probe of probes) probe.remove();
  return second - first > 2 ? second - first : 0;
}
