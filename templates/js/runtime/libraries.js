// Loading libraries: each at most once, and only after the page has been painted.
import { all, once } from "./dom.js";
import { inflateText } from "./unpack.js";

// A frame that is out of sight is not painted, so the wait has an end.
const LONGEST_WAIT_MS = 2000;

const painted = once(async () => {
  await document.fonts.ready;
  await new Promise((resolve) => {
    setTimeout(resolve, LONGEST_WAIT_MS);
    new PerformanceObserver((list) => {
      if (list.getEntriesByName("first-contentful-paint").length) resolve(undefined);
    }).observe({ type: "paint", buffered: true });
  });
});

/**
 * A site's page names the bundle's URL; a single file holds the bundle itself.
 * @param {HTMLElement} stored
 */
async function runBundle(stored) {
  const script = document.createElement("script");
  if (!stored.dataset.url) {
    script.textContent = await inflateText(stored);
    document.head.append(script);
    return;
  }
  script.src = stored.dataset.url;
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`cutline: could not load ${script.src}`));
    document.head.append(script);
  });
}

/**
 * The figures' script and the charts' each have a copy of this module, so the element remembers.
 * @param {string[]} names In loading order.
 * @param {boolean} [atOnce] For a page that is only printed.
 */
export async function loadLibraries(names, atOnce) {
  if (!atOnce) await painted();
  for (const name of names) {
    /** @type {(HTMLElement & { run?: () => Promise<void> })[]} */
    const [stored] = all(`script[data-bundle="${name}"]`);
    if (stored) await (stored.run ??= once(() => runBundle(stored)))();
  }
}
