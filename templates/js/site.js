// What surrounds a note on the site: its switches, its menus, and previews.
import { answerIfFramed } from "./references/excerpts.js";
import { startPreviews } from "./references/previews.js";
import { returnFocusOnBack } from "./references/returning.js";
import { followPlace } from "./site/contents.js";
import { holdMasthead, offerDrawer } from "./site/masthead.js";
import { startTabs } from "./tabs.js";

const THEME_KEY = "cutline-theme";
const NO_SHORTCUT_KEY = "cutline-no-shortcut";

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

/**
 * Someone who dictates can set off a shortcut of one key by chance.
 * @param {HTMLInputElement} box
 */
function letShortcutBeTurnedOff(box) {
  addEventListener("keydown", (event) => event.key === "/" && !box.checked && event.stopImmediatePropagation(), true);
  try {
    box.checked = !localStorage.getItem(NO_SHORTCUT_KEY);
    box.addEventListener("change", () => localStorage.setItem(NO_SHORTCUT_KEY, box.checked ? "" : "yes"));
  } catch {
    // As for the theme.
  }
}

document.querySelector(".theme")?.addEventListener("click", switchTheme);
addEventListener("hashchange", keepAnchorInTranslations);
// Search changes the anchor without that event.
document.querySelector(".languages")?.addEventListener("click", keepAnchorInTranslations);
keepAnchorInTranslations();
const [masthead, toMenus, menus, shortcut] = [".masthead", ".to-menu", "#_menus", ".shortcut input"].map((name) => document.querySelector(name));
if (masthead instanceof HTMLElement) holdMasthead(masthead);
if (toMenus instanceof HTMLElement && menus instanceof HTMLElement) offerDrawer(toMenus, menus);
if (shortcut instanceof HTMLInputElement) letShortcutBeTurnedOff(shortcut);
followPlace();
answerIfFramed();
startPreviews();
returnFocusOnBack();
startTabs();
