// The theme switch, the language switch, the reader's place in the menus, and previews.
import { answerIfFramed } from "./references/excerpts.js";
import { startPreviews } from "./references/previews.js";
import { startTabs } from "./tabs.js";

const THEME_KEY = "cutline-theme";

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    if (dataset.theme === system) localStorage.removeItem(THEME_KEY);
    else localStorage.setItem(THEME_KEY, dataset.theme);
  } catch {
    // Storage is off; the choice lasts for this page.
  }
}

/** A translation that lacks the anchor opens at its top, as it would with none. */
function keepAnchorInTranslations() {
  for (const link of document.querySelectorAll(".languages a[data-translation]")) {
    if (link instanceof HTMLAnchorElement && link.hash !== location.hash) link.hash = location.hash;
  }
}

const contents = [...document.querySelectorAll(".toc a")];

function markCurrentSection() {
  const current = contents.findLast((link) => {
    const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
    return heading && heading.getBoundingClientRect().top < innerHeight / 3;
  });
  for (const link of contents) link.ariaCurrent = link === current ? "location" : null;
}

/** A long menu scrolls by itself, and should not hide the page that is open. */
function showCurrentPage() {
  const link = document.querySelector(".menu [aria-current]");
  for (const box of document.querySelectorAll(".sidebar, .menu")) {
    const hidden = (link?.getBoundingClientRect().bottom ?? 0) - box.getBoundingClientRect().bottom;
    if (hidden > 0) box.scrollTop += hidden + box.clientHeight / 2;
  }
}

document.querySelector(".theme")?.addEventListener("click", switchTheme);
addEventListener("scroll", markCurrentSection, { passive: true });
addEventListener("hashchange", keepAnchorInTranslations);
// Search changes the anchor without that event.
document.querySelector(".languages")?.addEventListener("click", keepAnchorInTranslations);
keepAnchorInTranslations();
requestAnimationFrame(showCurrentPage);
answerIfFramed();
startPreviews();
startTabs();
