// One figure's life. Nothing is unpacked or drawn until it nears the viewport or is moved.
import { startPlots } from "./bokeh.js";
import { Controls } from "./controls.js";
import { all, once } from "./dom.js";
import { printFirstState } from "./paper.js";
import { Player } from "./play.js";
import { showPositions, showReadouts } from "./readouts.js";
import { readStates } from "./unpack.js";

/** @import { States } from "./types.js" */

/**
 * Each starts all the panels of its kind in one figure, and resolves once they are drawn.
 * @type {Record<string, (figure: HTMLElement, controls: Controls, states: States) => Promise<void>>}
 */
const PANEL_KINDS = { bokeh: startPlots };

/** @param {HTMLElement} figure */
export function animate(figure) {
  const controls = new Controls(figure);
  const start = once(() => draw(figure, controls));
  const player = new Player(controls, start);
  printFirstState(controls, player);

  figure.querySelector(".controls")?.addEventListener("input", () => {
    player.stop();
    controls.move();
    start();
  });

  const linked = linkedPositions(figure, controls);
  if (linked.size) {
    controls.move(linked);
    start();
  }

  const onApproach = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    if (entries.some((entry) => entry.isIntersecting)) start();
  };
  new IntersectionObserver(onApproach, { rootMargin: "800px" }).observe(figure);
}

/**
 * @param {HTMLElement} figure
 * @param {Controls} controls
 */
async function draw(figure, controls) {
  const states = await readStates(figure);
  controls.move(); // the browser may have restored a choice that decides a slider's row
  showPositions(controls, states);
  showReadouts(figure, controls, states);
  const kinds = new Set(all(".panel", figure).map((panel) => panel.dataset.kind ?? ""));
  await Promise.all([...kinds].map((kind) => PANEL_KINDS[kind](figure, controls, states)));
  figure.dataset.ready = "";
}

/**
 * The positions in a link such as `?my-model.cutoff=12`.
 * @param {HTMLElement} figure
 * @param {Controls} controls
 */
function linkedPositions(figure, controls) {
  const query = new URLSearchParams(location.search);
  /** @type {Map<string, number>} */
  const positions = new Map();
  for (const { name } of controls.list) {
    const written = query.get(`${figure.id}.${name}`) ?? "";
    if (/^\d+$/.test(written)) positions.set(name, Number(written));
  }
  return positions;
}
