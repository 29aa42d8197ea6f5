// The texts that follow the controls: their own positions, and the readouts.
import { all, write } from "./dom.js";

/** @import { Controls } from "./controls.js" */
/** @import { States } from "./types.js" */

/**
 * @param {Controls} controls
 * @param {States} states
 */
export function showPositions(controls, states) {
  controls.follow(() => controls.list.forEach((control, i) => {
    control.showText?.(states.controls[i].texts[controls.rowOf(control)][control.shown ?? control.index]);
  }));
}

/**
 * Both those under the figure and those in the prose.
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {States} states
 */
export function showReadouts(figure, controls, states) {
  const inProse = all("output[data-figure]").filter((output) => output.dataset.figure === figure.id);
  const outputs = [...all(".readouts output", figure), ...inProse];
  for (const readout of states.readouts) {
    const own = outputs.filter((output) => output.getAttribute("name") === readout.name);
    controls.follow(() => {
      const state = controls.stateOf(readout);
      for (const output of own) {
        const text = write(output, readout.texts[state]);
        output.dataset.value = readout.values === null ? text : String(states.numbers[readout.values + state]);
      }
    });
  }
}
