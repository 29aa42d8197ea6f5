// The texts that follow the controls: their own positions, and the readouts.
import { all, plain, write } from "./dom.js";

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
 * Those under the figure, in the prose and in any figure's `alt`.
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {States} states
 */
export function showReadouts(figure, controls, states) {
  const inProse = all("output[data-figure]").filter((output) => output.dataset.figure === figure.id);
  const outputs = [...all(".readouts output", figure), ...inProse];
  for (const readout of states.readouts) {
    const alts = quoting(figure.id, readout.name);
    const own = outputs.filter((output) => output.getAttribute("name") === readout.name);
    controls.follow(() => {
      const state = controls.stateOf(readout);
      for (const output of own) {
        const text = write(output, readout.texts[state]);
        output.dataset.value = readout.values === null ? text : String(states.numbers[readout.values + state]);
      }
      for (const quote of alts) quote(plain(readout.texts[state]));
    });
  }
}

const ALT_PIECES = new Map(all("[data-alt]").map((panel) => {
  const lines = (panel.dataset.alt ?? "").split("\n").map((line) => line.split("\t"));
  return [panel, lines.map(([text, figure, readout]) => ({ text, figure, readout }))];
}));

/**
 * For each place where an `alt` quotes a readout, a function that puts a new text there.
 * @param {string} figure
 * @param {string} readout
 */
function quoting(figure, readout) {
  return [...ALT_PIECES].flatMap(([panel, pieces]) => pieces
    .filter((piece) => piece.figure === figure && piece.readout === readout)
    .map((piece) => (/** @type {string} */ text) => {
      piece.text = text;
      panel.setAttribute("aria-label", pieces.map((each) => each.text).join("").trim());
    }));
}
