// The reader's place in the menu, and in the list of the page's sections.

const sections = [...document.querySelectorAll(".toc a")];

/** @param {Element} link */
function topOf(link) {
  const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
  // One in a closed fold or tab is not being read.
  return heading?.checkVisibility() ? heading.getBoundingClientRect().top : Infinity;
}

/** A short section stays the current one for the reader who has just asked for it. */
function currentSection() {
  const target = document.querySelector(":target");
  const asked = sections.find((link) => link.getAttribute("href") === `#${target?.id}`);
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const line = isAtEnd ? innerHeight : innerHeight / 3;
  if (asked && topOf(asked) >= 0 && topOf(asked) < line) return asked;
  return sections.findLast((link) => topOf(link) < line);
}

/** site.css opens the section that holds the current link. */
function markCurrentSection() {
  const current = currentSection();
  if (current?.ariaCurrent) return;
  for (const link of sections) link.ariaCurrent = link === current ? "location" : null;
  if (!document.querySelector(".toc:hover, .toc :focus-visible")) showInList(current);
}

/**
 * Scrolls a long list, and never the page.
 * @param {Element | null | undefined} link
 */
function showInList(link) {
  const list = link?.closest("nav");
  if (!link || !list) return;
  const [inner, outer] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
  const isSeen = inner.top >= outer.top && inner.bottom + 2 * inner.height <= Math.min(outer.bottom, innerHeight);
  if (!isSeen) list.scrollTop += inner.top - outer.top - list.clientHeight / 3;
}

export function showPlace() {
  markCurrentSection();
  for (const link of document.querySelectorAll(".sidebar [aria-current]")) showInList(link);
}

export function followPlace() {
  addEventListener("scroll", markCurrentSection, { passive: true });
  addEventListener("hashchange", markCurrentSection);
  requestAnimationFrame(showPlace);
}
