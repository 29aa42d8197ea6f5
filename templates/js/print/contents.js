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
  const isPaged = starts.every((start) => Math.abs(start - Math.round(start)) * height < 2);
  const numbers = [...cells].map((cell) => {
    const target = document.getElementById(cell.closest("a")?.getAttribute("href")?.slice(1) ?? "");
    return isPaged && target ? String(Math.floor(pagesAbove(target) + 2 / height) + 1) : "";
  });
  cells.forEach((cell, i) => (cell.textContent = numbers[i]));
}

function pageHeight() {
  const probe = document.createElement("div");
  probe.style.cssText = "position: fixed; inset: 0";
  document.body.append(probe);
  const { height } = probe.getBoundingClientRect();
  probe.remove();
  return height;
}
