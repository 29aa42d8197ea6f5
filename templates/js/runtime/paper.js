// Paper gets the poster, which shows the first state, so the numbers must show it too.

/** @import { Controls } from "./controls.js" */
/** @import { Player } from "./play.js" */

/**
 * @param {Controls} controls
 * @param {Player} player
 */
export function printFirstState(controls, player) {
  /** @type {Map<string, number> | null} */
  let onScreen = null;
  const before = () => {
    if (onScreen) return;
    player.stop();
    onScreen = controls.positions();
    controls.move(controls.firstPositions());
  };
  const after = () => {
    if (onScreen) controls.move(onScreen);
    onScreen = null;
  };
  addEventListener("beforeprint", before);
  addEventListener("afterprint", after);
  matchMedia("print").addEventListener("change", (query) => (query.matches ? before() : after()));
}
