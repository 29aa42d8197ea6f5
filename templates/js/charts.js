// Draws the charts of Plotly, Vega and Bokeh, each as it nears the screen.
import { Chart } from "./charts/chart.js";
import { drawForPrinter } from "./charts/printing.js";
import { guardScrolling } from "./charts/scrolling.js";
import { onPaper } from "./charts/settings.js";
import { all } from "./runtime/dom.js";

const CHARTS = "[data-chart]";
const LONGEST_WAIT_MS = 300_000;

/** @type {WeakMap<Element, Chart>} */
const charts = new WeakMap();
const onApproach = (/** @type {IntersectionObserverEntry[]} */ entries) => {
  for (const entry of entries) if (entry.isIntersecting) charts.get(entry.target)?.draw();
};
// One that had to give up its WebGL context while it was near gets it back when it is seen.
const observers = ["600px", "0px"].map((rootMargin) => new IntersectionObserver(onApproach, { rootMargin }));

/**
 * @param {HTMLElement} element
 * @param {Chart} chart
 */
function watch(element, chart) {
  charts.set(element, chart);
  for (const observer of onPaper ? [] : observers) observer.observe(element);
  return chart;
}

/**
 * A state's charts take over the drawings of the state before it, and so the reader's view.
 * @param {HTMLElement} picture
 */
function followStates(picture) {
  const parts = picture.querySelector('[data-part="chart-parts"]');
  /** @type {Map<string, Chart>} */
  const places = new Map();
  const update = () =>
    all(CHARTS, picture).map((element, i) => {
      const place = `${i} ${element.dataset.chart}`;
      const chart = places.get(place) ?? new Chart(element, parts);
      places.set(place, chart);
      if (chart.element !== element) {
        for (const observer of observers) observer.unobserve(chart.element);
        chart.moveTo(element);
      }
      return watch(element, chart);
    });
  if (parts) new MutationObserver(update).observe(picture.firstElementChild ?? picture, { childList: true });
  return update();
}

/**
 * A browser prints once the page has loaded, and a frame that is still being written delays that.
 * @param {Promise<unknown>} drawn
 */
async function delayLoad(drawn) {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  document.body.append(frame);
  frame.contentDocument?.open();
  await Promise.race([drawn, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
  frame.contentDocument?.close();
}

const found = [
  ...all(".picture").flatMap(followStates),
  ...all(`${CHARTS}:not(.picture *)`).map((element) => watch(element, new Chart(element, null))),
];
guardScrolling();
if (onPaper) delayLoad(Promise.all(found.map((chart) => chart.draw())));
else drawForPrinter(found);
