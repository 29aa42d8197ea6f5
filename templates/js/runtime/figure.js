// One figure's life. Nothing is unpacked or drawn until it nears the viewport or is moved.
import { Announcer } from "./announcing.js";
import { foldTables } from "./bokeh-tables.js";
import { startPlots } from "./bokeh.js";
import { Controls } from "./controls.js";
import { all, once, one } from "./dom.js";
import { followShareLinks } from "./links.js";
import { followLooks } from "./looks.js";
import { keepPanes } from "./panes.js";
import { printFirstState } from "./paper.js";
import { startPictures } from "./pictures.js";
import { Player } from "./play.js";
import { showPositions, showReadouts } from "./readouts.js";
import { readStates } from "./unpack.js";
import { acceptValues, reportValues } from "./values.js";

/** @import { States } from "./types.js" */

/**
 * Each starts all the panels of its kind in one figure, and resolves once they are drawn.
 * @type {Record<string, (figure: HTMLElement, controls: Controls, states: States) => Promise<void>>}
 */
const PANEL_KINDS = { bokeh: startPlots, picture: startPictures };

/** @type {Map<Controls, Announcer>} */
const announcers = new Map();

/**
 * @param {HTMLElement} figure
 * @param {Controls} [shared] Those of an earlier figure, which move this one too.
 * @returns {Controls}
 */
export function animate(figure, shared) {
  const controls = shared ?? new Controls(figure);
  if (shared) figure.querySelector(".controls")?.remove();
  followLooks(figure, controls);
  keepPanes(figure);
  foldTables(figure);
  const unpack = once(() => showTexts(figure, controls));
  const start = starter(figure, controls, unpack);
  if (shared) {
    const { onUse } = shared;
    shared.onUse = () => {
      onUse();
      start();
    };
  } else {
    const player = new Player(controls, start);
    controls.onUse = () => {
      player.stop();
      start();
    };
    figure.querySelector(".controls")?.addEventListener("input", () => controls.set());
    printFirstState(controls, player);
    for (const region of all(".announced", figure)) announcers.set(controls, new Announcer(region, controls));
  }
  announcers.get(controls)?.figures.set(figure, unpack);
  offerReset(figure, controls);
  followShareLinks(figure, controls);
  acceptValues(figure, controls, unpack);

  const onApproach = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    if (entries.some((entry) => entry.isIntersecting)) start();
  };
  new IntersectionObserver(onApproach, { rootMargin: "800px" }).observe(figure);
  return controls;
}

/**
 * @param {HTMLElement} figure
 * @param {Controls} controls
 */
async function showTexts(figure, controls) {
  const states = await readStates(figure);
  controls.move(); // the browser may have restored a choice that decides a slider's row
  showPositions(controls, states);
  showReadouts(figure, controls, states);
  reportValues(figure, controls, states);
  return states;
}

/**
 * A function that draws the panels. If that fails it says so, and tries again when next called.
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {() => Promise<States>} unpack
 */
function starter(figure, controls, unpack) {
  const kinds = new Set(all(".panel", figure).map((panel) => panel.dataset.kind ?? ""));
  const starts = [...kinds].map((kind) => once(async () => PANEL_KINDS[kind](figure, controls, await unpack())));
  const failure = Object.assign(document.createElement("p"), { className: "failure", role: "alert" });
  failure.textContent = figure.dataset.failure ?? "";
  return async () => {
    if ("ready" in figure.dataset) return;
    try {
      await Promise.all([unpack(), ...starts.map((start) => start())]);
    } catch (error) {
      if (!failure.isConnected) one(".panels", figure).after(failure);
      console.error(error);
      return;
    }
    failure.remove();
    figure.dataset.ready = "";
  };
}

/**
 * @param {HTMLElement} figure
 * @param {Controls} controls
 */
function offerReset(figure, controls) {
  for (const button of all(".reset", figure)) {
    button.addEventListener("click", () => controls.set(controls.firstPositions()));
    controls.follow(() => button.toggleAttribute("hidden", !controls.moved().length));
  }
}
