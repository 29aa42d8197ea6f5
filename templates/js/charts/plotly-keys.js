// Plotly's buttons, sliders, legend and 3-D scenes take only a pointer. This gives them the keyboard.
import { all } from "../runtime/dom.js";

const BUTTONS = ".updatemenu-button, .updatemenu-header, .updatemenu-dropdown-button, .rangeselector .button, .legend .traces";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const TURN = Math.PI / 18;

/**
 * Plotly keeps what an element stands for on the element.
 * @param {any} element
 */
const dataOf = (element) => element.__data__;

/** @param {any} graph */
export function giveKeyboard(graph) {
  for (const event of ["plotly_afterplot", "plotly_sliderchange"]) graph.on(event, () => label(graph));
  label(graph);
  graph.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches(BUTTONS) && ["Enter", " "].includes(event.key)) press(graph, target);
    else if (target.matches(".slider-group") && arrow) slide(graph, dataOf(target), arrow[0] + arrow[1]);
    else if (target.matches(".gl-container > div") && arrow) turn(graph, target.id, arrow);
    else return;
    event.preventDefault();
    event.stopPropagation(); // a deck would turn its page
    label(graph);
  };
}

/** @param {any} graph */
function label(graph) {
  const set = (/** @type {Element} */ element, /** @type {object} */ values) => {
    for (const [name, value] of Object.entries({ tabindex: 0, ...values })) element.setAttribute(name, String(value));
  };
  for (const button of all(BUTTONS, graph)) {
    if (!button.textContent?.trim()) continue;
    const isOn = button.matches(".traces") ? { "aria-pressed": button.style.opacity !== "0.5" } : {};
    set(button, { role: "button", ...isOn });
  }
  const name = graph.closest("[data-chart]")?.getAttribute("aria-label");
  for (const slider of all(".slider-group", graph)) {
    const { active, steps, currentvalue } = dataOf(slider);
    const values = { "aria-valuemin": 0, "aria-valuemax": steps.length - 1, "aria-valuenow": active, "aria-valuetext": steps[active]?.label };
    set(slider, { role: "slider", "aria-label": currentvalue.prefix || name, ...values });
  }
  for (const scene of all(".gl-container > div[id]", graph)) set(scene, { role: "img", "aria-label": name });
}

/**
 * @param {any} graph
 * @param {HTMLElement} button
 */
function press(graph, button) {
  const toggle = button.querySelector(".legendtoggle");
  for (const type of toggle ? ["mousedown", "mouseup"] : ["click"]) (toggle ?? button).dispatchEvent(new MouseEvent(type));
  if (!button.matches(".updatemenu-dropdown-button")) return;
  // The list closes, and the focus goes back to its head.
  const menu = Number(button.parentElement?.getAttribute("updatemenu-active-index"));
  all(".updatemenu-header", graph)[Math.max(0, menu)]?.focus();
}

/**
 * A step names the function of Plotly's that it calls, and the arguments.
 * @param {any} graph
 * @param {any} slider
 * @param {number} by
 */
async function slide(graph, { active, steps, _index }, by) {
  const step = steps[active + by];
  if (!step) return;
  await Plotly.relayout(graph, { [`sliders[${_index}].active`]: active + by });
  // An animation that the next key interrupts is rejected.
  if (step.method !== "skip") await Plotly[step.method](graph, ...step.args).catch(() => {});
}

/**
 * @param {any} graph
 * @param {string} scene
 * @param {[number, number]} arrow
 */
function turn(graph, scene, [right, up]) {
  const { x, y, z } = graph._fullLayout[scene]._scene.getCamera().eye;
  const [distance, around] = [Math.hypot(x, y, z), Math.atan2(y, x) - right * TURN];
  const above = Math.max(-1.5, Math.min(1.5, Math.asin(z / distance) + up * TURN));
  const flat = distance * Math.cos(above);
  Plotly.relayout(graph, { [`${scene}.camera.eye`]: { x: flat * Math.cos(around), y: flat * Math.sin(around), z: distance * Math.sin(above) } });
}
