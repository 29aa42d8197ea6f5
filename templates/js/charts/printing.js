// The browser's own Print, which takes the page as it stands once `beforeprint` has been handled.
// Promises that are already settled still run in time, but no fetch, timer or unpacking does.
import { all, one } from "../runtime/dom.js";
import { words } from "./settings.js";
import { inflated } from "./unpack.js";

/** @import { Chart } from "./chart.js" */

const UNPACK_AFTER_MS = 500; // the page is painted first
const LONGEST_WAIT_MS = 10_000;

/** @type {(HTMLElement & { run?: () => Promise<void> })[]} */
const [plotly] = all('script[data-bundle="plotly"]');

/** Paper cannot wait for the library, so a site's is fetched while the page stands still. */
export async function runPlotlyNow() {
  if (typeof Plotly !== "undefined") return;
  const script = document.createElement("script");
  if (plotly.dataset.url) {
    const request = new XMLHttpRequest();
    request.open("GET", plotly.dataset.url, false);
    request.send();
    script.textContent = request.responseText;
  } else script.textContent = await inflated(plotly);
  document.head.append(script);
  plotly.run = async () => {};
}

/**
 * As texts: nothing is fetched or run. A fault is met again when its chart is drawn.
 * @param {Chart[]} charts
 */
async function unpack(charts) {
  const stored = charts.filter((chart) => chart.drawing.still).map(({ parts, first }) => parts ?? one('[data-part="spec"]', first));
  await Promise.allSettled([...stored, ...(plotly.dataset.url ? [] : [plotly])].map(inflated));
  plotly.dataset.unpacked = "";
}

/** @param {Chart[]} charts Those of the page as it loads. A figure goes back to that state for print. */
export function drawForPrinter(charts) {
  if (plotly) setTimeout(() => unpack(charts), UNPACK_AFTER_MS);

  addEventListener("beforeprint", async () => {
    for (const line of charts.flatMap((chart) => all(".chart-line", chart.first))) line.textContent = words.unprinted ?? "";
    for (const chart of charts) await chart.drawStill();
    for (const chart of charts) if (!chart.hasStill()) chart.draw(); // for the next attempt
  });

  // The keys can be made to wait, for the charts that need data or more time.
  addEventListener("keydown", async (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const drawn = Promise.all(charts.map((chart) => chart.readyForPrinter()));
    await Promise.race([drawn, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
    print();
  });
}
